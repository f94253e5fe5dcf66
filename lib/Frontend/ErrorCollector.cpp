#include "ErrorCollector.h"
#include "cu2cl/Dialect/Reader.h"
#include "cu2cl/Dialect/ToolkitNames.h"
#include "cu2cl/Support/TranslationDiagnostics.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace cu2cl::frontend {
namespace {

constexpr size_t MostNotes = 8;
/// Positions in Clang's list of function targets.
constexpr int DeviceTarget = 0, HostTarget = 2, HostDeviceTarget = 3;

int64_t targetOf(const clang::Diagnostic &Info, unsigned Argument) {
  return Info.getArgKind(Argument) == DiagnosticsEngine::ak_sint
             ? Info.getArgSInt(Argument)
             : int64_t(Info.getArgUInt(Argument));
}

bool namesHostSide(const clang::Diagnostic &Info, unsigned Argument) {
  return targetOf(Info, Argument) == HostTarget;
}

const DiagnosticKind &classify(const clang::Diagnostic &Info) {
  switch (Info.getID()) {
  case clang::diag::err_pp_file_not_found:
  case clang::diag::err_pp_file_not_found_typo_not_fatal:
  case clang::diag::err_pp_file_not_found_angled_include_not_fatal:
    return diag::MissingHeader;
  case clang::diag::err_cuda_device_exceptions:
    return diag::DeviceExceptions;
  case clang::diag::err_ref_bad_target:
    if (namesHostSide(Info, 0))
      return diag::HostOnlyCode;
    return namesHostSide(Info, 3) ? diag::InvalidCuda : diag::DynamicParallelism;
  case clang::diag::err_cuda_device_kernel_launch_require_rdc:
  case clang::diag::err_cuda_device_kernel_launch_not_supported:
    return diag::DynamicParallelism;
  default:
    return isExpansionLimit(Info) ? diag::TranslationLimit : diag::InvalidCuda;
  }
}

/// The importer judges these where a kernel reaches them, and has the chain of calls to show.
bool isLeftToImporter(const clang::Diagnostic &Info) {
  if (Info.getID() == clang::diag::err_cuda_vla)
    return true;
  bool InLibrary =
      Info.hasSourceManager() && Info.getSourceManager().isInSystemHeader(Info.getLocation());
  return InLibrary && Info.getID() == clang::diag::err_ref_bad_target;
}

/// In host code Clang sets the __device__ overloads aside, and the rest may tie. The host pass
/// may well see the best one as a host function, and it has the last word.
bool isTieInHostCode(const clang::Diagnostic &Info, const CompilerInstance *Compiler) {
  if (!Compiler || !Compiler->hasSema() ||
      !llvm::is_contained({clang::diag::err_ovl_ambiguous_call,
                           clang::diag::err_ovl_ambiguous_oper_binary,
                           clang::diag::err_ovl_ambiguous_oper_unary},
                          Info.getID()))
    return false;
  const FunctionDecl *Caller = Compiler->getSema().getCurFunctionDecl(/*AllowLambda=*/true);
  return Caller && !Caller->hasAttr<CUDADeviceAttr>() && !Caller->hasAttr<CUDAGlobalAttr>();
}

void explainHostOnly(cu2cl::Diagnostic &Report) {
  Report.Kind = &diag::HostOnlyCode;
  if (StringRef(Report.Message).contains("std::type_info")) {
    Report.Kind = &diag::DeviceRtti;
    Report.Message = "device code has no run-time type information";
  } else if (StringRef(Report.Message).contains("'std::")) {
    Report.note({}, "this exists only on the host: device code can use __device__ and constexpr "
                    "functions, but not the standard containers, which allocate host memory");
  } else {
    Report.note({}, "this exists only on the host: device code can use only what is __device__, "
                    "__constant__ or constexpr");
  }
}

} // namespace

void ErrorCollector::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                      const clang::Diagnostic &Info) {
  DiagnosticConsumer::HandleDiagnostic(Level, Info);
  SmallString<128> Message;
  Info.FormatDiagnostic(Message);
  Position Where;
  if (Info.hasSourceManager())
    Where = positionOf(Info.getSourceManager(), Info.getLocation());
  if (Level == DiagnosticsEngine::Note)
    return addNote(Info, std::move(Where), Message.str().str());

  TakesNotes = Level >= DiagnosticsEngine::Error && !isLeftToImporter(Info);
  if (!TakesNotes)
    return;
  ParseError Error{Info.getLocation(),
                   {Severity::Error, &classify(Info), std::move(Where), Message.str().str()}};
  if (Error.Report.Kind == &diag::HostOnlyCode) {
    explainHostOnly(Error.Report);
    Error.OnlyOnDevice = targetOf(Info, 3) == HostDeviceTarget;
  }
  Error.CallsDeviceFromHost = Info.getID() == clang::diag::err_ref_bad_target &&
                              targetOf(Info, 0) == DeviceTarget && namesHostSide(Info, 3);
  if (Unit.Compiler && Unit.Compiler->hasSema())
    Error.InConstructor = dyn_cast_or_null<CXXConstructorDecl>(Unit.Compiler->getSema().CurContext);
  if (isTieInHostCode(Info, Unit.Compiler.get()))
    Error.CallsDeviceFromHost = Error.OnlyOnDevice = true;
  if (auto Gap = Unit.Compiler ? describeMissingCudaName(Info, *Unit.Compiler) : std::nullopt) {
    Error.Report.Kind = &diag::MissingCudaName;
    Error.Report.Message = std::move(*Gap);
  }
  if (Info.getID() == clang::diag::err_pp_file_not_found)
    Error.Report.Message += adviseOnMissingHeader(Info.getArgStdStr(0));
  if (const std::string *Name = instantiationAt(Info)) {
    Error = {{}, {Severity::Error, &diag::UnknownKernel, {}, *Name + ": " + Message.str().str()}};
  }
  Errors.push_back(std::move(Error));
}

void ErrorCollector::addNote(const clang::Diagnostic &Info, Position Where, std::string Message) {
  // The importer has its own chain of calls.
  if (!TakesNotes || (Info.getID() == clang::diag::note_called_by &&
                      Errors.back().Report.Kind == &diag::DeviceExceptions))
    return;
  ParseError &Error = Errors.back();
  cu2cl::Diagnostic &Report = Error.Report;
  if (Report.Kind == &diag::InvalidCuda &&
      Info.getID() == clang::diag::note_ovl_candidate_bad_target && namesHostSide(Info, 3)) {
    Report.Notes.clear();
    explainHostOnly(Report);
  }
  Error.CallsDeviceFromHost |= Info.getID() == clang::diag::note_ovl_candidate_bad_target &&
                               targetOf(Info, 3) == DeviceTarget && namesHostSide(Info, 4);
  if (Where.Line == 0 || instantiationAt(Info))
    return;
  const SourceManager &Sources = Info.getSourceManager();
  bool InLibrary = Sources.isInSystemHeader(Sources.getFileLoc(Info.getLocation()));
  if (!InLibrary && Error.At.isValid() && Sources.isInSystemHeader(Sources.getFileLoc(Error.At))) {
    // An error inside a library belongs at the user's line that led there.
    Report.note(std::exchange(Report.Where, std::move(Where)), "found here");
    Error.At = Info.getLocation();
  } else if (Report.Notes.size() < MostNotes &&
             !(InLibrary &&
               (Report.Kind == &diag::HostOnlyCode || Report.Kind == &diag::DeviceRtti))) {
    Report.note(std::move(Where), std::move(Message));
  }
}

const std::string *ErrorCollector::instantiationAt(const clang::Diagnostic &Info) const {
  if (!Info.hasSourceManager() || Info.getLocation().isInvalid())
    return nullptr;
  auto [File, Offset] = Info.getSourceManager().getDecomposedExpansionLoc(Info.getLocation());
  if (File == Info.getSourceManager().getMainFileID())
    for (const auto &[Start, Name] : llvm::reverse(Requests))
      if (Offset >= Start)
        return &Name;
  return nullptr;
}

ParseError missingHeader(const Preprocessor &PP, StringRef Name) {
  // The lexer has already read the end of the directive's line.
  auto *Reader = static_cast<Lexer *>(PP.getCurrentFileLexer());
  SourceLocation At = Reader->getSourceLocation(Reader->getBufferLocation()).getLocWithOffset(-1);
  Position Where = positionOf(PP.getSourceManager(), At);
  Where.Column = 1;
  return {At,
          {Severity::Error, &diag::MissingHeader, Where,
           "'" + Name.str() + "' file not found" + adviseOnMissingHeader(Name)}};
}

} // namespace cu2cl::frontend

#include "Parse.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace clang;

namespace cu2cl::host {
namespace {

/// GCC builds these, as it did under nvcc.
constexpr unsigned GnuExtensions[] = {clang::diag::err_typecheck_pointer_arith_void_type,
                                      clang::diag::err_variable_object_no_init,
                                      clang::diag::err_invalid_string_udl};

class ErrorCollector : public DiagnosticConsumer {
public:
  std::vector<Note> Errors;

  void HandleDiagnostic(DiagnosticsEngine::Level Level, const clang::Diagnostic &Info) override {
    if (Level < DiagnosticsEngine::Error || llvm::is_contained(GnuExtensions, Info.getID()))
      return;
    SmallString<128> Message;
    Info.FormatDiagnostic(Message);
    Position Where;
    if (Info.hasSourceManager() && Info.getLocation().isValid()) {
      const SourceManager &Sources = Info.getSourceManager();
      PresumedLoc Place = Sources.getPresumedLoc(Sources.getFileLoc(Info.getLocation()), false);
      Where = {Place.getFilename(), Place.getLine(), Place.getColumn()};
    }
    Errors.push_back({Where, Message.str().str()});
  }
};

} // namespace

std::vector<std::string> clangLeniencies(Language Kind) {
  if (Kind == Language::C)
    return {"-Wno-implicit-function-declaration", "-Wno-implicit-int", "-Wno-int-conversion",
            "-Wno-incompatible-pointer-types", "-Wno-return-type"};
  return {"-Wno-register", "-Wno-reserved-user-defined-literal", "-Wno-c++11-narrowing",
          "-Wno-non-pod-varargs"};
}

std::vector<std::string> plainFlags(Language Kind) {
  bool IsC = Kind == Language::C;
  std::vector<std::string> Flags = {"-x", IsC ? "c" : "c++", IsC ? "-std=gnu17" : "-std=gnu++17",
                                    "-resource-dir", CU2CL_CLANG_RESOURCE_DIR};
  llvm::append_range(Flags, clangLeniencies(Kind));
  return Flags;
}

std::vector<Note> runFrontend(std::unique_ptr<FrontendAction> Action, StringRef Path,
                              std::vector<std::string> Flags,
                              IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files) {
  // The driver finds the C++ library from where it believes it is installed.
  Flags.insert(Flags.begin(), "/usr/bin/clang");
  llvm::append_values(Flags, "-fsyntax-only", "-w", "-ferror-limit=0", "-fno-caret-diagnostics",
                      "-fno-spell-checking", Path.str());
  auto Manager = llvm::makeIntrusiveRefCnt<FileManager>(FileSystemOptions(), std::move(Files));
  ErrorCollector Collector;
  tooling::ToolInvocation Invocation(std::move(Flags), std::move(Action), Manager.get());
  Invocation.setDiagnosticConsumer(&Collector);
  Invocation.run();
  return std::move(Collector.Errors);
}

} // namespace cu2cl::host

#include "EmbeddingHeader.h"
#include "SplitFolder.h"
#include "TranslateRequest.h"
#include "cu2cl/Launchers/Launchers.h"
#include "cu2cl/Support/Files.h"
#include "cu2cl/Support/MakeRule.h"
#include "cu2cl/Validate/Spirv.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cu2cl {

namespace diag {
#include "cu2cl/Support/Diagnostics/Validation.def"
} // namespace diag

namespace {

bool isSameFile(StringRef A, StringRef B) {
  if (A.empty() || isStream(A))
    return false;
  return absolutePath(A) == absolutePath(B) || sys::fs::equivalent(A, B);
}

class TranslateCommand {
public:
  TranslateCommand(const Arguments &Args, Diagnostics &Diags)
      : Args(Args), Diags(Diags), Request(readTranslateRequest(Args, Diags)) {}

  void run() {
    const std::string &Input = Request.Translate.Input.Path;
    if (Diags.hasErrors() || !spares(Input))
      return;
    Result = translate(Request.Translate, Diags);
    if (!Result.Succeeded || !sparesAllInputs())
      return;
    if (Request.Translate.Split && Request.Kind == OutputKind::OpenCL)
      splitResult();
    std::optional<std::string> Contents = validated() ? render() : std::nullopt;
    if (!Contents)
      return keepRejected();
    if (!writeDependencies() || !writeOutput(*Contents))
      return;
    if (sys::fs::is_regular_file(Request.RejectedFile))
      (void)sys::fs::remove(Request.RejectedFile);
    if (Args.hasArg(OPT_Verbose))
      printSummary();
  }

private:
  /// Reports an output that would overwrite `Input`.
  bool spares(StringRef Input) {
    for (const std::string &Output : {Request.Output, Request.RejectedFile, Request.DependencyFile})
      if (isSameFile(Output, Input)) {
        Diags.error(diag::OutputIsInput, {},
                    formatv("the output '{0}' would overwrite the input '{1}'", Output, Input));
        return false;
      }
    return true;
  }

  bool sparesAllInputs() {
    if (isSameFile(Request.DependencyFile, Request.Output)) {
      Diags.error(diag::OutputIsInput, {},
                  "the Make rule would overwrite '" + Request.Output + "'");
      return false;
    }
    return all_of(Result.Dependencies, [&](StringRef Path) { return spares(Path); }) &&
           all_of(Request.Translate.Libraries,
                  [&](const SourceInput &Unit) { return spares(Unit.Path); });
  }

  /// The device then builds what the files say together.
  void splitResult() {
    Files = splitForFolder(std::move(Result.Parted), Request.Translate.Input.Path, Request.Output);
    PrintedText Whole = embedIncludes(Files, sys::path::filename(Request.Output).str());
    Result.OpenCL = std::move(Whole.Text);
    Result.LineOrigins = std::move(Whole.LineOrigins);
  }

  /// The file to build comes last, so that it never includes what is not there yet.
  bool writeOutput(StringRef Contents) {
    StringRef Folder = sys::path::parent_path(Request.Output),
              Name = sys::path::filename(Request.Output);
    for (const auto &[Path, File] : Files)
      if (Path == Name)
        Contents = File.Text;
      else if (!write((Folder + "/" + Path).str(), File.Text))
        return false;
    return write(Request.Output, Contents);
  }

  ValidationOptions validation() const {
    ValidationOptions Options = Request.Validate.value_or(ValidationOptions());
    Options.Macros = Request.BuildMacros;
    if (!Request.RejectedFile.empty())
      Options.FileName = Request.RejectedFile;
    return Options;
  }

  bool validated() {
    if (!Request.Validate || Result.Kernels.empty())
      return true;
    Validation Verdict = validate(Result, validation(), Diags);
    BuiltOn = Verdict.Devices;
    return Verdict.Succeeded;
  }

  std::optional<std::string> render() {
    switch (Request.Kind) {
    case OutputKind::Header:
      return embeddingHeader(sys::path::stem(Request.Translate.Input.Path), Result.OpenCL);
    case OutputKind::Manifest:
      return Result.Manifest;
    case OutputKind::Spirv:
      return compileToSpirv(Result, validation(), Diags);
    case OutputKind::Python:
    case OutputKind::Host:
      return writeLaunchers(Request.Kind == OutputKind::Python ? HostLanguage::Python
                                                               : HostLanguage::C,
                            {Request.Translate.Input.Path, Result.Manifest, Result.OpenCL}, Diags);
    default:
      return Result.OpenCL;
    }
  }

  void keepRejected() {
    Diagnostic &Last = Diags.all().back();
    if (is_contained({&diag::NoDevice, &diag::UnknownDevice, &diag::ToolFailed}, Last.Kind))
      return;
    for (const std::string &Macro : Request.BuildMacros)
      Last.note({}, "it was built with " + Macro + "; pass -D to try another value");
    if (Request.RejectedFile.empty())
      Last.note({}, "pass --no-validate to see the OpenCL C");
    else if (write(Request.RejectedFile, Result.OpenCL))
      Last.note({}, "the OpenCL C is in '" + Request.RejectedFile + "'");
  }

  bool writeDependencies() {
    if (Request.DependencyFile.empty())
      return true;
    const SourceInput &Input = Request.Translate.Input;
    std::vector<std::string> Files;
    if (Input.Files.empty())
      Files.push_back(Input.Path);
    for (const std::string &Path : Result.Dependencies)
      if (absolutePath(Path) != absolutePath(Input.Path))
        Files.push_back(Path);
    StringRef Target = Args.getLastArgValue(OPT_DependencyTarget, Request.Output);
    return write(Request.DependencyFile, makeRule(Target, Files, Args.hasArg(OPT_PhonyTargets)));
  }

  bool write(const std::string &Path, StringRef Contents) {
    std::error_code NoFolder =
        Request.MakesFolder ? sys::fs::create_directories(sys::path::parent_path(Request.Output))
                            : std::error_code();
    Error Failure = NoFolder ? errorCodeToError(NoFolder) : writeFileAtomically(Path, Contents);
    if (!Failure)
      return true;
    Diags.error(diag::UnwritableOutput, {},
                "cannot write '" + Path + "': " + toString(std::move(Failure)));
    return false;
  }

  void printSummary() const {
    for (const KernelSummary &Kernel : Result.Kernels)
      errs() << "translated " << Kernel.CudaName << " to kernel " << Kernel.Name << '\n';
    for (const std::string &Device : BuiltOn)
      errs() << "built on device '" << Device << "'\n";
  }

  const Arguments &Args;
  Diagnostics &Diags;
  TranslateRequest Request;
  Translation Result;
  SplitFiles Files;
  std::vector<std::string> BuiltOn;
};

} // namespace

void runTranslate(const Arguments &Args, raw_ostream &, Diagnostics &Diags) {
  TranslateCommand(Args, Diags).run();
}

} // namespace cu2cl

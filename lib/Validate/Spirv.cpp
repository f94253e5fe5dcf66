#include "cu2cl/Validate/Spirv.h"

#include "Build.h"
#include "BuildLog.h"
#include "SpirvFixes.h"
#include "cu2cl/Support/Files.h"
#include "cu2cl/Translate/Translate.h"

using namespace llvm;

namespace cu2cl {
namespace {

class SpirvCompiler {
public:
  SpirvCompiler(const ValidationOptions &Options, const ScratchDirectory &Scratch,
                Diagnostics &Diags)
      : Options(Options), Scratch(Scratch), Diags(Diags) {}

  std::optional<std::string> compile(StringRef Source, target::TargetSet Targets) {
    // A module has no preprocessor, so it gets the code that the most drivers run.
    const target::Target *Chosen = target::targetsIn(Targets).back();
    for (const target::Target *Each : target::targetsIn(Targets))
      Chosen = Each->IsPlain ? Each : Chosen;
    std::vector<std::string> Flags = {"-cl-std=CL1.2", "-emit-llvm", "-O2", "-fno-builtin"};
    append_range(Flags, target::optionsChoosing(*Chosen));
    // With built-ins, loops become `memmove`, which the back end copies as if nothing overlapped.
    std::optional<std::string> Code =
        runClang("source.cl", markSource(Source, Options.Macros), Flags);
    if (Code)
      Code = valueOrReport(prepareForSpirv(*Code), Diags);
    // The back end's own optimisations also give wrong results.
    if (Code)
      Code =
          runClang("source.bc", *Code, {"-O0", "-mllvm", "-spirv-ext=+" + PrintfExtension.str()});
    return Code ? std::optional(repairSpirv(*Code)) : std::nullopt;
  }

private:
  std::optional<std::string> runClang(StringRef Name, StringRef Contents,
                                      std::vector<std::string> Command) {
    std::string Input = Scratch.path(Name), Output = Input + ".out";
    Command.insert(Command.begin(), {CU2CL_LLVM_TOOLS_DIR "/clang", "--target=spirv64v1.0", "-w",
                                     "-fno-crash-diagnostics", "-c", Input, "-o", Output});
    Error Failure = writeFileAtomically(Input, Contents);
    std::optional<ProcessResult> Clang =
        valueOrReport(Failure ? Expected<ProcessResult>(std::move(Failure))
                              : runProcess(Command, timeLimit(Options.TimeLimit), Scratch),
                      Diags);
    if (!Clang)
      return std::nullopt;
    if (Clang->succeeded())
      return valueOrReport(errorOrToExpected(readFile(Output)), Diags);
    Diags
        .error(diag::BuildFailed, {},
               "Clang could not compile the OpenCL C to SPIR-V: " + Clang->describeEnd())
        .note({}, "the build log:\n" + nameSource(Clang->Output, Options.FileName));
    return std::nullopt;
  }

  const ValidationOptions &Options;
  const ScratchDirectory &Scratch;
  Diagnostics &Diags;
};

} // namespace

std::optional<std::string> compileToSpirv(const Translation &Result,
                                          const ValidationOptions &Options, Diagnostics &Diags) {
  std::optional<ScratchDirectory> Scratch = valueOrReport(ScratchDirectory::create(), Diags);
  return Scratch ? SpirvCompiler(Options, *Scratch, Diags)
                       .compile(Result.OpenCL, targetsOf(Result.Manifest))
                 : std::nullopt;
}

} // namespace cu2cl

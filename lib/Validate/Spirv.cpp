#include "cu2cl/Validate/Spirv.h"

#include "BuildLog.h"
#include "cu2cl/Support/Files.h"
#include "cu2cl/Translate/Translate.h"

using namespace llvm;

namespace cu2cl {
namespace {

Expected<ProcessResult> runClang(StringRef Source, const std::string &Module,
                                 const ValidationOptions &Options,
                                 const ScratchDirectory &Scratch) {
  std::string Path = Scratch.path("source.cl");
  if (Error Failure = writeFileAtomically(Path, markSource(Source, Options.Macros)))
    return Failure;
  return runProcess({CU2CL_LLVM_TOOLS_DIR "/clang", "--target=spirv64v1.0", "-cl-std=CL1.2", "-O2",
                     "-w", "-fno-crash-diagnostics", "-c", Path, "-o", Module},
                    timeLimit(Options.TimeLimit), Scratch);
}

} // namespace

std::optional<std::string> compileToSpirv(const Translation &Result,
                                          const ValidationOptions &Options, Diagnostics &Diags) {
  std::optional<ScratchDirectory> Scratch = valueOrReport(ScratchDirectory::create(), Diags);
  if (!Scratch)
    return std::nullopt;
  std::string Module = Scratch->path("module.spv");
  std::optional<ProcessResult> Clang =
      valueOrReport(runClang(Result.OpenCL, Module, Options, *Scratch), Diags);
  if (!Clang)
    return std::nullopt;
  if (Clang->succeeded())
    return valueOrReport(errorOrToExpected(readFile(Module)), Diags);
  Diags
      .error(diag::BuildFailed, {},
             "Clang could not compile the OpenCL C to SPIR-V: " + Clang->describeEnd())
      .note({}, "the build log:\n" + nameSource(Clang->Output, Options.FileName));
  return std::nullopt;
}

} // namespace cu2cl

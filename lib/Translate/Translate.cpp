#include "cu2cl/Translate/Translate.h"
#include "cu2cl/Emit/Emit.h"
#include "cu2cl/Frontend/Import.h"
#include "cu2cl/IR/Inspect.h"
#include "cu2cl/Transforms/Pipeline.h"
#include "llvm/Support/PrettyStackTrace.h"

namespace cu2cl {

Translation translate(const TranslationOptions &Options, Diagnostics &Diags) {
  Translation Result;
  ir::Module M;
  M.Options = Options;
  ImportedProgram Source = importProgram(Options, M, Diags);
  Result.Dependencies = std::move(Source.Files);
  Result.CallsIndirectly = Source.CallsIndirectly;
  Result.Succeeded = !Diags.hasErrors() && runPasses(M, {Options.DumpAfter}, Diags);
  for (const ir::Function *Kernel : M.Kernels)
    Result.Kernels.push_back({Result.Succeeded ? Kernel->Name : "", Kernel->CudaName,
                              Kernel->Symbol, Kernel->Loc.position()});
  if (!Result.Succeeded)
    return Result;
  if (!Options.DumpAfter.empty()) {
    Result.OpenCL = ir::dump(M);
    return Result;
  }

  llvm::PrettyStackTraceFormat Trace("%s: printing", M.SourceName.c_str());
  PrintedProgram Program = printOpenCL(M);
  Result.OpenCL = std::move(Program.Text);
  Result.LineOrigins = std::move(Program.LineOrigins);
  Result.FirstDoubleUse = std::move(Program.FirstDoubleUse);
  Result.Manifest = printManifest(M, Result.FirstDoubleUse.has_value());
  return Result;
}

} // namespace cu2cl

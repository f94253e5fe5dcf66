#include "cu2cl/Translate/Translate.h"
#include "cu2cl/Emit/Emit.h"
#include "cu2cl/Frontend/Import.h"
#include "cu2cl/IR/Inspect.h"
#include "cu2cl/Support/TranslationDiagnostics.h"
#include "cu2cl/Transforms/Pipeline.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/PrettyStackTrace.h"

namespace cu2cl {

static target::TargetSet chooseTargets(const TranslationOptions &Options, Diagnostics &Diags) {
  if (std::string Problem = target::problemWithQuirkSettings(); !Problem.empty())
    Diags.error(diag::UnknownQuirk, {}, Problem);
  target::TargetSet Chosen = 0;
  for (const std::string &Name : Options.Targets) {
    Chosen |= target::targetsOfOption(Name);
    if (!target::targetsOfOption(Name))
      Diags.error(diag::UnknownTarget, {},
                  "there is no target '" + Name + "'; --target takes all, or some of " +
                      llvm::join(target::optionsOf(target::everyTarget()), ", "));
  }
  return Chosen ? Chosen : target::everyTarget();
}

Translation translate(const TranslationOptions &Options, Diagnostics &Diags) {
  Translation Result;
  ir::Module M;
  M.Options = Options;
  M.Targets = chooseTargets(Options, Diags);
  M.Architecture = Options.Input.Architecture;
  if (Diags.hasErrors())
    return Result;
  ImportedProgram Source = importProgram(Options, M, Diags);
  Result.Dependencies = std::move(Source.Files);
  Result.CallsIndirectly = Source.CallsIndirectly;
  Result.NamedSymbols = std::move(Source.NamedSymbols);
  SourceTypes Types = Diags.hasErrors() ? SourceTypes() : SourceTypes(M);
  Result.Succeeded = !Diags.hasErrors() && runPasses(M, {Options.DumpAfter}, Diags);
  for (const ir::Function *Kernel : M.Kernels)
    if (!Kernel->IsStandIn)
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
  Result.Manifest = printManifest(M, Program, Types, Options.Input);
  Result.OpenCL = std::move(Program.Text);
  if (Options.Split)
    Result.Parted = std::move(Program.Parted);
  Result.LineOrigins = std::move(Program.LineOrigins);
  Result.FirstDoubleUse = std::move(Program.FirstDoubleUse);
  Result.FirstWideAtomic = std::move(Program.FirstWideAtomic);
  return Result;
}

} // namespace cu2cl

#include "cu2cl/Transforms/Pipeline.h"
#include "Passes.h"
#include "cu2cl/IR/Inspect.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/PrettyStackTrace.h"

namespace cu2cl {
namespace ir {
namespace {

struct Pass {
  const char *Name;
  void (*Run)(Module &, Reporter &);
  /// What holds afterwards.
  Stage Reached;
};

const Pass Pipeline[] = {
    {"import", nullptr, Stage::Imported},

    // These may make sequences, or remove the need for one.
    {"references-by-value", passReferencesByValue, Stage::Imported},
    {"protect-tail-padding", protectTailPadding, Stage::Imported},
    {"clamp-shifts", clampShifts, Stage::Imported},
    {"lower-printf", lowerPrintf, Stage::Imported},
    {"sequence-expressions", sequenceExpressions, Stage::Sequenced},

    // Inference needs a call graph without cycles, and no variables at file scope.
    {"lower-recursion", lowerRecursion, Stage::Sequenced},
    {"variables-as-parameters", passVariablesAsParameters, Stage::Sequenced},
    {"textures-by-value", passTexturesByValue, Stage::Sequenced},
    {"infer-address-spaces", inferAddressSpaces, Stage::Inferred},
    {"legalize-kernel-parameters", legalizeKernelParameters, Stage::Inferred},
    {"lower-inline-ptx", lowerInlinePtx, Stage::Inferred},
    {"lower-tagged-pointers", lowerTaggedPointers, Stage::Untagged},
    {"opencl-idioms", useOpenClIdioms, Stage::Untagged},
    {"address-vector-components", addressVectorComponents, Stage::Untagged},
    {"zero-unset-variables", zeroUnsetVariables, Stage::Untagged},
    {"demote-doubles", demoteDoubles, Stage::Untagged},

    // From here on, a function can have a second version for drivers other than NVIDIA's.
    {"synchronize-lockstep", synchronizeLockstepCode, Stage::Untagged},
    {"flatten-divergence", flattenDivergence, Stage::Untagged},
    {"scratch-as-parameter", passScratchAsParameter, Stage::Untagged},
    {"mark-uneven-loops", markUnevenLoops, Stage::Untagged},
    {"anchor-after-barriers", anchorAfterBarriers, Stage::Untagged},
    {"adapt-to-drivers", adaptToDrivers, Stage::Untagged},

    // These change only how the code reads.
    {"elide-implicit-casts", elideImplicitCasts, Stage::Untagged},
    {"tidy-up", tidyUp, Stage::Untagged},
    {"assign-names", assignNames, Stage::Untagged},
};

} // namespace

} // namespace ir

bool runPasses(ir::Module &M, const PipelineOptions &Options, Diagnostics &Diags) {
  auto Names =
      llvm::map_to_vector(ir::Pipeline, [](const ir::Pass &P) { return llvm::StringRef(P.Name); });
  if (!Options.StopAfter.empty() && !llvm::is_contained(Names, Options.StopAfter)) {
    Diags.error(diag::UnknownPass, {},
                "there is no pass '" + Options.StopAfter + "'; the passes are " +
                    llvm::join(Names, ", "));
    return false;
  }
  ir::Reporter Report(M, Diags);
  for (const ir::Pass &P : ir::Pipeline) {
    llvm::PrettyStackTraceFormat Trace("%s: running %s", M.SourceName.c_str(), P.Name);
    if (P.Run && (P.Run != ir::demoteDoubles || M.Options.DemoteFp64))
      P.Run(M, Report);
    if (Diags.hasErrors())
      return false;
    if (Options.StopAfter == P.Name)
      break;
    if (std::optional<ir::Violation> Fault = ir::verify(M, P.Reached)) {
      Diags
          .error(diag::InternalError, Fault->Loc.position(),
                 "after " + std::string(P.Name) + ", " + Fault->Message)
          .note({},
                "this is a fault in cu2cl; please report it with the command and the CUDA file");
      return false;
    }
  }
  return true;
}

} // namespace cu2cl

#include "cu2cl/Transforms/Pipeline.h"
#include "Passes.h"
#include "Versions.h"
#include "cu2cl/IR/Inspect.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/PrettyStackTrace.h"

namespace cu2cl {
namespace ir {
namespace {

using target::Quirk;

struct Pass {
  const char *Name;
  void (*Run)(Module &, Reporter &);
  /// What holds afterwards.
  Stage Reached = Stage::Untagged;
  /// It runs only if a target has one of these, and sees that target's code.
  std::vector<Quirk> Remedies = {};
};

const Pass ForAllTargets[] = {
    {"import", nullptr, Stage::Imported},

    // These may make sequences, or remove the need for one.
    {"references-by-value", passReferencesByValue, Stage::Imported},
    {"protect-tail-padding", protectTailPadding, Stage::Imported},
    {"clamp-shifts", clampShifts, Stage::Imported},
    {"lower-printf", lowerPrintf, Stage::Imported},
    {"demote-doubles", demoteDoubles, Stage::Imported},
    {"sequence-expressions", sequenceExpressions, Stage::Sequenced},

    // Inference needs a call graph without cycles, and no variables at file scope.
    {"lower-recursion", lowerRecursion, Stage::Sequenced},
    {"textures-as-images", passTexturesAsImages, Stage::Sequenced},
    {"variables-as-parameters", passVariablesAsParameters, Stage::Sequenced},
    {"textures-by-value", passTexturesByValue, Stage::Sequenced},
    {"add-stand-ins", addStandIns, Stage::Sequenced},
    {"infer-address-spaces", inferAddressSpaces, Stage::Inferred},
    {"legalize-kernel-parameters", legalizeKernelParameters, Stage::Inferred},
    {"lower-inline-ptx", lowerInlinePtx, Stage::Inferred},
    {"lower-tagged-pointers", lowerTaggedPointers},
    {"drop-decided-branches", dropDecidedBranches},
    {"drop-empty-objects", dropEmptyObjects},
    {"opencl-idioms", useOpenClIdioms},
    {"address-vector-components", addressVectorComponents},
    {"zero-unset-variables", zeroUnsetVariables},
    {"remove-irreducible-loops", removeIrreducibleLoops},
    {"relax-float-sums", relaxFloatSums},
    {"copy-kernel-arguments", copyKernelArguments},
    {"limit-restrict", limitRestrict},
    {"find-waits-for-blocks", findWaitsForBlocks},
    {"mask-guards", maskGuards},
};

/// These see only the kernels whose threads have to do with each other.
const Pass ForEachTarget[] = {
    {"synchronize-lockstep", synchronizeLockstepCode},
    {"resume-at-grid-syncs", resumeAtGridSyncs},
    {"run-waits-in-rounds", runWaitsInRounds},
    {"flatten-divergence", flattenDivergence, Stage::Converged},
};

/// From here on, a function can have several versions.
const Pass AfterMerging[] = {
    {"remove-copies-of-images", removeCopiesOfImages},
    {"scratch-as-parameter", passScratchAsParameter},
    {"mark-warp-kernels", markWarpKernels},

    // A remedy that needs no version of its own is a macro, or harmless elsewhere.
    {"mark-uneven-loops",
     markUnevenLoops,
     Stage::Untagged,
     {Quirk::SharedLoopVariable, Quirk::AddedBarriers}},
    {"anchor-after-barriers",
     anchorAfterBarriers,
     Stage::Untagged,
     {Quirk::CopiedBranch, Quirk::SharedPrivateArray}},
    {"inline-barriers", inlineBarriers, Stage::Untagged, {Quirk::UninlinedBarrier}},
    {"inline-image-functions", inlineImageFunctions, Stage::Untagged, {Quirk::UninlinedImage}},
    {"mark-exposed-addresses",
     markExposedAddresses,
     Stage::Untagged,
     {Quirk::ExposedPrivateAddress}},
    {"advise-settings",
     adviseSettings,
     Stage::Untagged,
     {Quirk::MaskAfterBarrier, Quirk::MaskedCodeMethod, Quirk::RepeatedLoads}},
    {"copy-struct-arguments",
     copyStructArguments,
     Stage::Untagged,
     {Quirk::BytewiseStructArgument}},
    {"copy-narrow-arguments", copyNarrowArguments, Stage::Untagged, {Quirk::NarrowStructArgument}},
    {"skip-address-zero", skipAddressZero, Stage::Untagged, {Quirk::AddressZero}},
    {"fill-unions", fillUnions, Stage::Untagged, {Quirk::PartialUnionCopy}},
    {"fill-packed-arguments", fillPackedArguments, Stage::Untagged, {Quirk::PackedArgument}},
    {"allow-large-blocks", allowLargeBlocks, Stage::Untagged, {Quirk::SmallDefaultBlock}},

    // These change only how the code reads.
    {"elide-implicit-casts", elideImplicitCasts},
    {"tidy-up", tidyUp},
    // Tidying would undo these.
    {"hide-constant-addresses",
     hideConstantAddresses,
     Stage::Untagged,
     {Quirk::AddressInInitializer}},
    {"hide-vector-constants", hideVectorConstants, Stage::Untagged, {Quirk::ConstantAsVector}},
    {"place-local-constants", placeLocalConstants},
    {"keep-anonymous-members", keepAnonymousMembers},
    {"assign-names", assignNames},
};

class Runner {
public:
  Runner(Module &M, const PipelineOptions &Options, Diagnostics &Diags)
      : M(M), Options(Options), Diags(Diags), Report(M, Diags) {}

  void run() {
    if (!run(ForAllTargets))
      return;
    Versions Copies(M);
    bool GoesOn = llvm::none_of(ForEachTarget, [&](const Pass &P) { return isLast(P); });
    for (TargetSet Left = M.Targets; Left && Copies.areNeeded() && !Diags.hasErrors();
         Left &= ~M.Alike) {
      M.Current = target::targetsIn(Left).front()->Bit;
      M.Alike = Left;
      Copies.fork();
      run(ForEachTarget);
      Copies.merge();
    }
    Copies.finish();
    if (GoesOn && !Diags.hasErrors())
      run(AfterMerging);
  }

private:
  bool isLast(const Pass &P) const { return Options.StopAfter == P.Name; }

  /// Returns whether more passes are to run.
  bool run(llvm::ArrayRef<Pass> Passes) {
    for (const Pass &P : Passes) {
      llvm::PrettyStackTraceFormat Trace("%s: running %s", M.SourceName.c_str(), P.Name);
      bool Runs = prepare(P);
      if (Runs && P.Run)
        P.Run(M, Report);
      if (Diags.hasErrors() || isLast(P))
        return false;
      // The remedies are small, and are checked together after the pass that follows them.
      if (Runs && P.Remedies.empty() && !holds(P))
        return false;
    }
    return true;
  }

  /// Returns whether the pass is wanted.
  bool prepare(const Pass &P) {
    if (P.Remedies.empty())
      return P.Run == passTexturesAsImages || P.Run == removeCopiesOfImages
                 ? M.Options.Images
                 : P.Run != demoteDoubles || M.Options.DemoteFp64;
    TargetSet Affected = 0;
    for (Quirk Each : P.Remedies)
      Affected |= target::targetsWithQuirk(Each) & M.Targets;
    if (Affected)
      followTarget(M, Affected);
    return Affected;
  }

  bool holds(const Pass &P) {
    std::optional<Violation> Fault = verify(M, P.Reached);
    if (Fault)
      Diags
          .error(diag::InternalError, Fault->Loc.position(),
                 "after " + std::string(P.Name) + ", " + Fault->Message)
          .note({},
                "this is a fault in cu2cl; please report it with the command and the CUDA file");
    return !Fault;
  }

  Module &M;
  const PipelineOptions &Options;
  Diagnostics &Diags;
  Reporter Report;
};

} // namespace

} // namespace ir

bool runPasses(ir::Module &M, const PipelineOptions &Options, Diagnostics &Diags) {
  std::vector<llvm::StringRef> Names;
  for (const ir::Pass &P :
       llvm::concat<const ir::Pass>(ir::ForAllTargets, ir::ForEachTarget, ir::AfterMerging))
    Names.emplace_back(P.Name);
  if (!Options.StopAfter.empty() && !llvm::is_contained(Names, Options.StopAfter))
    Diags.error(diag::UnknownPass, {},
                "there is no pass '" + Options.StopAfter + "'; the passes are " +
                    llvm::join(Names, ", "));
  else
    ir::Runner(M, Options, Diags).run();
  return !Diags.hasErrors();
}

} // namespace cu2cl

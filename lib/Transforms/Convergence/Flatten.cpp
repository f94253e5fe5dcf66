// OpenCL needs every work-item of a group to reach the same barriers; CUDA does not. Divergent
// control flow around a barrier becomes masks, so that no branch is left around one. On a target
// without warps, a warp operation has barriers in it too.
//
//     if (i >= n) return;           bool active = true;
//     tile[t] = in[i];              if (i >= n) active = false;
//     __syncthreads();         ->   if (active) tile[t] = in[i];
//     out[i] = tile[u];             barrier(...);
//                                   if (active) out[i] = tile[u];
//
// A function that is called under a mask gets a second version that takes the mask.
//
// One driver needs masks even for a branch that the whole block takes alike. If that is all that
// sets its code apart, every target gets those masks, and the kernel is printed once.

#include "BarrierLoops.h"
#include "Lower/Sequencer.h"
#include "Masks.h"
#include "Spins.h"
#include "Versions.h"
#include "cu2cl/IR/WholeWarp.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cu2cl::ir {
namespace {

bool differsByTarget(const Expr *E) {
  return E->has(AwaitsWarp | Fences) || E->calls(BuiltinKind::GridSync) ||
         E->calls(BuiltinKind::TileBarrier) || (E->Ty->Volatile && E->isPlace());
}

class Flattener {
public:
  Flattener(Module &M, Reporter &Report)
      : M(M), Analysis(M, traitsWithBarriers(M)),
        Context{M, Report, Analysis, findCrowdedFunctions(M, Analysis),
                [this](Function *F) { return maskedVersion(F); }},
        Uniform(M, Analysis) {}

  /// For a function that every work-item enters.
  void prepare(Function *F) {
    if (!Analysis.of(F).Collective || !Prepared.insert(F).second)
      return;
    // A barrier can stay the condition of a plain loop, as in a kernel that runs in rounds.
    const Stmt *Last = F->Body.back();
    if (Last->is(StmtKind::Do) && Last->Value->calls(BuiltinKind::Barrier))
      if (Function *Code = isolatedCopy(F, /*KeepsLast=*/true);
          needsNoMasks(F, Code, Uniform.of(F, Code)))
        return prepareCallees(Code);
    Function *Code = isolatedCopy(F);
    if (Divergence Divergent = Uniform.of(F, Code); !needsNoMasks(F, Code, Divergent)) {
      addMasks(Context, F, Code, std::move(Divergent));
      // A mask that some work-items clear later hides that it was uniform before.
      if (!isProvablyUniform(Code, Uniform.of(F, Code)))
        Code = flattenWithoutTrust(F);
      Versions.emplace_back(F, Code);
    }
    prepareCallees(Code);
  }

  /// Whether its masks would stand only for its own branches that the whole block takes alike, and
  /// would cost a GPU next to nothing.
  bool hasOnlyGuards(Function *Kernel) {
    return Analysis.of(Kernel).Collective && !Context.Crowded.contains(Kernel) &&
           llvm::all_of(reachableFunctions(Kernel), [&](Function *F) {
             if (containsStmt(F->Body, StmtKind::ByTarget) || contains(F->Body, differsByTarget))
               return false;
             if (!Analysis.of(F).Collective)
               return true;
             Function *Code = isolatedCopy(F);
             Divergence Divergent = Uniform.of(F, Code);
             auto NeedsVote = [&](Stmt *S) {
               return S->isLoop() && Analysis.waits(S) && !hasFixedRounds(S);
             };
             return isProvablyUniform(Code, Divergent) &&
                    (F == Kernel || !containsStmt(Code->Body, NeedsVote)) &&
                    isPlain(Context, F, Code, Divergent, /*MayGuard=*/F == Kernel);
           });
  }

  void commit() {
    for (auto [F, Code] : Versions)
      *F = *Code;
    M.Flattened |= !Versions.empty();
  }

private:
  Function *maskedVersion(Function *F) {
    if (Function *Known = Masked.lookup(F))
      return Known;
    Function *Code = isolatedCopy(F);
    Code->Name += "_masked";
    Code->Parameters.push_back(M.variable("active", M.boolType()));
    addMasks(Context, F, Code, {}, Code->Parameters.back());
    Prepared.insert(Code);
    return Masked[F] = Code;
  }

  Function *isolatedCopy(Function *F, bool KeepsLast = false) {
    Function *Code = Cloner(M).clone(F);
    keepCurrentTarget(M, Code->Body);
    const Expr *Kept = KeepsLast ? Code->Body.back()->Value : nullptr;
    sequence(M, Analysis, Code->Body,
             [&](const Expr *E) { return E != Kept && Analysis.isCollective(E); });
    return Code;
  }

  bool isProvablyUniform(Function *Code, const Divergence &Divergent) const {
    return !containsStmt(Code->Body, [&](Stmt *S) { return Divergent.isPartial(S, Analysis); });
  }

  bool needsNoMasks(Function *F, Function *Code, const Divergence &Divergent) {
    return isProvablyUniform(Code, Divergent) && isPlain(Context, F, Code, Divergent);
  }

  Function *flattenWithoutTrust(Function *F) {
    Function *Code = isolatedCopy(F);
    Divergence Divergent = Uniform.of(F, Code);
    forEachStmt(Code->Body, [&](Stmt *S) {
      Divergent.Statements.insert(S);
      Divergent.Bypassed.insert(S);
    });
    addMasks(Context, F, Code, std::move(Divergent));
    return Code;
  }

  void prepareCallees(Function *Code) {
    forEachExpr(Code->Body, [&](Expr *&E) {
      if (E->Callee)
        prepare(E->Callee);
    });
  }

  Module &M;
  EffectAnalysis Analysis;
  MaskContext Context;
  Uniformity Uniform;
  llvm::DenseSet<Function *> Prepared;
  llvm::DenseMap<Function *, Function *> Masked;
  std::vector<std::pair<Function *, Function *>> Versions;
};

} // namespace

void maskGuards(Module &M, Reporter &Report) {
  TargetSet Affected = M.Targets & target::targetsWithQuirk(target::Quirk::BranchAroundBarrier);
  if (!Affected || Affected == M.Targets)
    return;
  llvm::SaveAndRestore Current(M.Current, target::targetsIn(Affected).front()->Bit);
  Flattener Whole(M, Report);
  for (Function *Kernel : M.Kernels)
    if (Whole.hasOnlyGuards(Kernel) && findSpins(Kernel).empty())
      Whole.prepare(Kernel);
  Whole.commit();
}

void flattenDivergence(Module &M, Reporter &Report) {
  if (M.targetHas(target::Feature::IndependentThreads))
    return;
  Flattener Whole(M, Report);
  for (Function *Kernel : M.Kernels)
    Whole.prepare(Kernel);
  Whole.commit();
  // The helpers of these operations have masked code of their own.
  if (contains(functionsOf(M), [](const Expr *E) { return E->has(AwaitsWholeWarp); }))
    M.Flattened |= !M.targetHas(target::Feature::Warps);
}

} // namespace cu2cl::ir

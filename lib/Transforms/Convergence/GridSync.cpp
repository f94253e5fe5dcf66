// OpenCL does not promise that the blocks of a grid run at once, but it orders launches. So a
// kernel that syncs its grid can stop there and be launched again, with its variables kept in
// `parking`. Where fences reach the whole device, the blocks first try to meet without that.
//
//     int x = in[i];        int resume = resume_point(parking), x;
//     grid.sync();          if (!resume) x = in[i];
//     out[i] = x;      ->   if (resume == 1) { x = parked(parking, 1); resume = 0; }
//                           else if (!resume && !grid_meets(parking)) {
//                             park(parking, 1, x); stop_at(parking, 1); return;
//                           }
//                           if (!resume) out[i] = x;

#include "Inlining.h"
#include "Passes.h"
#include "Reaching.h"
#include "Resumption.h"
#include "Spins.h"
#include "cu2cl/IR/Uniformity.h"

namespace cu2cl::ir {
namespace {

bool concernsGrid(const Expr *E) { return isGridSync(E) || E->calls(BuiltinKind::GridIsValid); }

bool pollsGlobalMemory(const Expr *E) {
  return E->has(Polls) ? E->operand()->Ty->Spaces == GlobalSpace
                       : E->Ty->Volatile && E->isPlace() && spaceOf(E) == GlobalSpace;
}

/// Whether the threads of a block all stop at the same sync.
bool syncsAlike(const Module &M, Function *Kernel) {
  Divergence Divergent = Uniformity(M, EffectAnalysis(M)).of(Kernel, Kernel);
  return !containsStmt(Kernel->Body, [&](const Stmt *S) {
    return S->Value && isGridSync(S->Value) && Divergent.Bypassed.contains(S);
  });
}

} // namespace

void findWaitsForBlocks(Module &M, Reporter &) {
  std::vector<Function *> Functions = functionsOf(M);
  FunctionSet Syncing = functionsThatReach(Functions, isGridSync);
  FunctionSet Polling = functionsThatReach(Functions, pollsGlobalMemory);
  for (Function *Kernel : M.Kernels) {
    Kernel->WaitsForBlocks = Polling.contains(Kernel) && !findSpins(Kernel).empty();
    Kernel->SyncsGrid = Syncing.contains(Kernel);
    if (!Kernel->SyncsGrid)
      continue;
    Variable *Parking = M.variable("parking", M.pointerTo(M.uintType(), GlobalSpace));
    Parking->Delivers = M.variable("parking", M.arrayOf(M.uintType(), 1));
    Parking->Delivers->Kind = Storage::Parking;
    Kernel->Parameters.push_back(Parking);
  }
}

void resumeAtGridSyncs(Module &M, Reporter &Report) {
  for (Function *Kernel : M.Kernels) {
    if (!Kernel->SyncsGrid)
      continue;
    EffectAnalysis Analysis(M);
    FunctionSet Callees = functionsThatReach(reachableFunctions(Kernel), concernsGrid);
    if (!inlineCalls(M, Analysis, Kernel->Body, {Callees.begin(), Callees.end()}, isGridSync)) {
      Report.error(diag::TranslationLimit, Kernel, Kernel->Loc,
                   "kernel '" + Kernel->CudaName + "' syncs its grid in too many calls");
      continue;
    }
    Variable *Parking = *llvm::find_if(
        Kernel->Parameters, [](const Variable *P) { return P->delivers(Storage::Parking); });
    forEachExpr(Kernel->Body, [&](Expr *&E) {
      if (E->calls(BuiltinKind::GridIsValid))
        E = M.builtin(BuiltinKind::Pure, "cu2cl_is_cooperative($0)", E->Ty, M.ref(Parking));
    });
    ParkedState State(M, Report, Kernel, Parking, syncsAlike(M, Kernel));
    makeResumable(M, Report, Analysis, Kernel, State);
  }
}

} // namespace cu2cl::ir

#include "Versions.h"
#include "Reaching.h"

namespace cu2cl::ir {
namespace {

bool involvesOtherThreads(const Expr *E) {
  return E->has(AwaitsBlock | AwaitsWarp | Polls | Fences) || (E->Ty->Volatile && E->isPlace());
}

} // namespace

void replaceCallees(Function *F, const llvm::DenseMap<const Function *, Function *> &Others) {
  forEachExpr(F->Body, [&](Expr *&E) {
    if (Function *Other = E->Callee ? Others.lookup(E->Callee) : nullptr)
      E->Callee = Other;
  });
}

Versions::Versions(Module &M) : M(M), Kernels(M.Kernels) {
  llvm::append_range(Copied, functionsThatReach(functionsOf(M), involvesOtherThreads));
}

void Versions::fork() {
  llvm::DenseMap<const Function *, Function *> Copies;
  M.Kernels.clear();
  for (const Function *F : Copied) {
    Function *Copy = Copies[F] = Cloner(M).clone(F);
    Copy->Origin = F;
    replaceCallees(Copy, Copies);
    if (F->IsKernel)
      M.Kernels.push_back(Copy);
  }
}

void Versions::merge() {
  llvm::DenseMap<const Function *, Function *> Equals;
  for (Function *F : functionsOf(M)) {
    if (!F->Origin)
      continue;
    std::vector<Function *> &Known = Kept[{F->Origin, F->Name}];
    auto Equal = llvm::find_if(Known, [&](const Function *Other) { return sameCode(Other, F); });
    if (Equal != Known.end()) {
      (Equals[F] = *Equal)->Targets |= M.Alike;
      continue;
    }
    replaceCallees(F, Equals);
    F->Targets = M.Alike;
    Known.push_back(F);
  }
}

void Versions::finish() {
  for (auto &[Name, Ring] : Kept)
    for (size_t I = 0; Ring.size() > 1 && I < Ring.size(); ++I)
      Ring[I]->Twin = Ring[(I + 1) % Ring.size()];
  M.Kernels = Kernels;
  for (Function *&Kernel : M.Kernels)
    if (auto Ring = Kept.find({Kernel, Kernel->Name}); Ring != Kept.end())
      Kernel = Ring->second.front();
}

void keepCurrentTarget(const Module &M, Block &Body) {
  rewriteStatements(Body, [&](Stmt *S, Block &Out) {
    if (!S->is(StmtKind::ByTarget))
      return Out.push_back(S);
    append(Out, M.targetHas(target::Feature::InlinePtx) ? S->Body : S->Else);
  });
}

void followTarget(Module &M, TargetSet Targets) {
  M.Current = target::targetsIn(Targets).front()->Bit;
  llvm::DenseSet<const Function *> Seen;
  auto Follow = [&](Function *&F, auto &Again) -> void {
    while (!(F->Targets & M.Current))
      F = F->Twin;
    if (F->Origin && Seen.insert(F).second)
      forEachExpr(F->Body, [&](Expr *&E) {
        if (E->Callee)
          Again(E->Callee, Again);
      });
  };
  for (Function *&Kernel : M.Kernels)
    Follow(Kernel, Follow);
}

} // namespace cu2cl::ir

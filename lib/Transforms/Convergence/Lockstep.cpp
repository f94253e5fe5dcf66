// Older CUDA code counts on a warp running in lockstep, over volatile memory or between fences.
// Where a target does not give that, each statement that touches such memory waits for the lanes
// that are there with it.
//
//     s[t] += s[t + 16];   ->   syncwarp(); int value = s[t + 16]; syncwarp();
//                               s[t] += value; syncwarp();

#include "Passes.h"
#include "cu2cl/IR/Uniformity.h"

namespace cu2cl::ir {
namespace {

/// Visits the places that `E` reads or writes.
void forEachAccess(const Expr *E, llvm::function_ref<void(const Expr *, bool Writes)> Visit) {
  bool IsPlace = E->isPlace();
  const Expr *Place = IsPlace ? E : E->takesPlace() ? E->operand() : nullptr;
  if (Place && !Place->Ty->isArray() && !E->is(Op::AddressOf)) {
    if (!E->is(Op::Assign))
      Visit(Place, false);
    if (E->isStore())
      Visit(Place, true);
  }
  while (Place && Place->is(Op::Member) && Place->isPlace())
    Place = Place->operand();
  if (Place)
    for (const Expr *Part : Place->Operands)
      forEachAccess(Part, Visit);
  if (!IsPlace)
    for (const Expr *Part : llvm::drop_begin(E->Operands, Place != nullptr))
      forEachAccess(Part, Visit);
}

bool isFence(const Stmt *S) { return S->is(StmtKind::Evaluate) && S->Value->has(Fences); }

/// The accesses of a function through which the lanes of a warp may pass values.
struct Exchanges {
  Exchanges(Function *F, const Uniformity &Uniform) {
    bool InGlobal = contains(F->Body, [](const Expr *E) {
      return E->Ty->Volatile && E->isPlace() && spaceOf(E) == GlobalSpace;
    });
    if (InGlobal)
      Divergent = Uniform.atMost(F);
    find(F->Body);
  }

  void find(Statements Body) {
    bool Fenced = llvm::any_of(Body, isFence);
    for (Stmt *S : Body) {
      forEachRoot(S, [&](Expr *&Root) {
        forEachAccess(Root, [&](const Expr *Place, bool Writes) { note(Place, Writes, Fenced); });
      });
      for (const Block *Nested : {&S->Init, &S->Body, &S->Else})
        find(*Nested);
    }
  }

  void note(const Expr *Place, bool Writes, bool Fenced) {
    if (spaceOf(Place) == LocalSpace && (Place->Ty->Volatile || (Fenced && isOwn(Place, true)))) {
      Local.insert(Place);
    } else if (spaceOf(Place) == GlobalSpace && Place->Ty->Volatile && isOwn(Place, false)) {
      Global.insert(Place);
      (Writes ? WritesGlobal : ReadsGlobal) = true;
    }
  }

  /// A place that all threads share is a flag or a count.
  bool isOwn(const Expr *Place, bool ByAnyVariable) const {
    return contains(Place, [&](const Expr *E) {
      return E->has(PerThread) || E->Callee || Divergent.Variables.contains(E->Var) ||
             (ByAnyVariable && E->Var && E->Var->Kind == Storage::Private);
    });
  }

  Divergence Divergent;
  llvm::DenseSet<const Expr *> Local, Global;
  bool ReadsGlobal = false, WritesGlobal = false;
};

class Inserter {
public:
  Inserter(Module &M, const llvm::DenseSet<const Expr *> &Places) : M(M), Places(Places) {}

  void rewrite(Stmt *S, Block &Out) {
    // Lockstep says nothing about a loop that waits for another warp.
    if (!S->Value || S->isLoop() || !accesses(S->Value))
      return Out.push_back(S);
    Block Code;
    if (Out.empty() || !isWait(Out.back()))
      Code.push_back(wait());
    Expr *Store = S->Value;
    while (Store->is(Op::Cast) || (Store->is(Op::Assign) && !stores(Store)))
      Store = Store->Operands.back();
    if (stores(Store) && !Store->isStep() && accesses(Store->operand(1))) {
      Store->Operands[1] = M.temporary("value", Store->operand(1), Code);
      Code.push_back(wait());
    }
    Code.push_back(S);
    if (S->is(StmtKind::Evaluate) || S->is(StmtKind::Declare))
      Code.push_back(wait());
    inheritNotes(S, Code);
    append(Out, Code);
  }

private:
  bool accesses(const Expr *E) const {
    return contains(E, [&](const Expr *Part) { return Places.contains(Part); });
  }
  bool stores(const Expr *E) const { return E->isStore() && Places.contains(E->operand()); }

  Stmt *wait() {
    // Having no mask, it never meets a __syncwarp of the user's.
    return M.evaluate(M.builtin(BuiltinKind::Warp, "cu2cl_syncwarp(~0u)", M.voidType(), {}));
  }
  static bool isWait(const Stmt *S) {
    return S->is(StmtKind::Evaluate) && S->Value->has(AwaitsBlock | AwaitsWarp) &&
           S->Value->Ty->isVoid();
  }

  Module &M;
  const llvm::DenseSet<const Expr *> &Places;
};

} // namespace

void synchronizeLockstepCode(Module &M, Reporter &) {
  std::vector<Function *> Functions = functionsOf(M);
  if (M.targetHas(target::Feature::IndependentThreads) || !contains(Functions, [](const Expr *E) {
        return E->Ty->Volatile && E->isPlace() ? !E->Ty->isArray() : E->has(Fences);
      }))
    return;
  Uniformity Uniform(M, EffectAnalysis(M));
  llvm::DenseMap<const Function *, Exchanges> Found;
  for (Function *F : Functions)
    Found.try_emplace(F, F, Uniform);
  llvm::DenseSet<const Expr *> Places;
  for (Function *Kernel : M.Kernels) {
    std::vector<Function *> Reached = reachableFunctions(Kernel);
    if (!contains(Reached, [](const Expr *E) { return E->has(PerThread); }))
      continue;
    auto Some = [&](bool Exchanges::*Does) {
      return llvm::any_of(Reached, [&](const Function *F) { return Found.at(F).*Does; });
    };
    bool ThroughGlobal = Some(&Exchanges::ReadsGlobal) && Some(&Exchanges::WritesGlobal);
    for (const Function *F : Reached) {
      Places.insert_range(Found.at(F).Local);
      if (ThroughGlobal)
        Places.insert_range(Found.at(F).Global);
    }
  }
  for (Function *F : Functions)
    rewriteStatements(F->Body, [&](Stmt *S, Block &Out) { Inserter(M, Places).rewrite(S, Out); });
}

} // namespace cu2cl::ir

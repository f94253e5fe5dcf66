// Older CUDA code counts on a warp running in lockstep over volatile memory. For other
// drivers, each statement that touches such memory is made to wait for the rest of its warp.
//
//     s[t] += s[t + 16];   ->   syncwarp(); int value = s[t + 16]; syncwarp();
//                               s[t] += value; syncwarp();

#include "Passes.h"
#include "llvm/ADT/DenseSet.h"

namespace cu2cl::ir {
namespace {

bool isVolatileIn(const Expr *E, SpaceSet Spaces) {
  return E->isPlace() && E->Ty->Volatile && !E->Ty->isArray() && (spaceOf(E) & Spaces);
}

bool storesVolatile(const Expr *E, SpaceSet Spaces) {
  return E->isStore() && isVolatileIn(E->operand(), Spaces);
}

bool accesses(const Expr *E, SpaceSet Spaces) {
  if (E->is(Op::AddressOf))
    return llvm::any_of(E->operand()->Operands, [&](const Expr *Part) {
      return !Part->isPlace() && accesses(Part, Spaces);
    });
  return isVolatileIn(E, Spaces) ||
         llvm::any_of(E->Operands, [&](const Expr *Part) { return accesses(Part, Spaces); });
}

/// Most volatile global memory holds flags between blocks. Only `a[i] += a[j]` looks like lockstep.
bool combinesGlobalElements(const Expr *E) {
  if (!storesVolatile(E, GlobalSpace) || E->isStep() || !E->operand()->is(Op::Subscript))
    return false;
  const Variable *Array = E->operand()->operand()->Var;
  return Array && contains(E->operand(1), [&](const Expr *Part) {
           return Part->is(Op::Subscript) && Part->operand()->Var == Array;
         });
}

bool countsOnLockstep(const Expr *E) {
  return storesVolatile(E, LocalSpace) || combinesGlobalElements(E);
}

bool tellsThreadsApart(const Expr *E) { return E->Row && E->Row->Kind >= BuiltinKind::Lane; }

bool isAtomic(const Expr *E) { return E->Row && llvm::StringRef(E->Row->Pattern).contains("atom"); }

/// The address spaces in which the statement must keep step with its warp.
SpaceSet lockstepSpaces(const Stmt *S) {
  // Lockstep says nothing about a loop that waits for another warp.
  if (!S->Value || S->isLoop())
    return 0;
  if (contains(S->Value, combinesGlobalElements))
    return GlobalSpace | LocalSpace;
  return accesses(S->Value, LocalSpace) ? LocalSpace : 0;
}

/// What runs between taking a lock and the next atomic, which is taken to release it. A wait there
/// would never end, since the rest of the warp is still waiting for the lock.
llvm::DenseSet<const Stmt *> criticalStatements(Function *F) {
  llvm::DenseSet<const Stmt *> Critical;
  bool Holding = false;
  auto Track = [&](Stmt *S) {
    if (S->Value && contains(S->Value, isAtomic))
      Holding = S->isLoop();
  };
  forEachStmt(F->Body, [&](Stmt *S) {
    if (Holding)
      Critical.insert(S);
    Track(S);
    if (S->Value && S->Value->Callee)
      for (Function *Callee : reachableFunctions(S->Value->Callee, Target::Nvidia))
        forEachStmt(Callee->Body, Track);
  });
  return Critical;
}

class Inserter {
public:
  explicit Inserter(Module &M) : M(M) {}

  void rewrite(Stmt *S, Block &Out) {
    SpaceSet Spaces = lockstepSpaces(S);
    if (!Spaces)
      return Out.push_back(S);
    Block Code;
    if (Out.empty() || !isWait(Out.back()))
      Code.push_back(wait());
    Expr *Store = S->Value;
    while (Store->is(Op::Cast) || (Store->is(Op::Assign) && !storesVolatile(Store, Spaces)))
      Store = Store->Operands.back();
    if (storesVolatile(Store, Spaces) && !Store->isStep() && accesses(Store->operand(1), Spaces)) {
      Store->Operands[1] = M.temporary("value", Store->operand(1), Code);
      Code.push_back(wait());
    }
    Code.push_back(S);
    if ((S->is(StmtKind::Evaluate) || S->is(StmtKind::Declare)) && !isInert(S->Value))
      Code.push_back(wait());
    inheritNotes(S, Code);
    append(Out, Code);
  }

private:
  Stmt *wait() {
    return M.evaluate(M.builtin(BuiltinKind::Warp, "cu2cl_syncwarp($0)", M.voidType(),
                                M.hexadecimal(0xffffffff, M.uintType())));
  }
  static bool isWait(const Stmt *S) {
    const Builtin *Row = S->is(StmtKind::Evaluate) ? S->Value->Row : nullptr;
    return Row && Row->isCollective();
  }

  Module &M;
};

} // namespace

void synchronizeLockstepCode(Module &M, Reporter &) {
  llvm::DenseSet<Function *> Done;
  for (Function *Kernel : M.Kernels) {
    std::vector<Function *> Reached = reachableFunctions(Kernel, Target::Nvidia);
    auto Reaches = [&](ExprPredicate Matches) {
      return llvm::any_of(Reached, [&](Function *F) { return contains(F->Body, Matches); });
    };
    if (!Reaches(countsOnLockstep) || !Reaches(tellsThreadsApart))
      continue;
    for (Function *F : Reached) {
      bool Accesses = false;
      forEachStmt(F->Body, [&](Stmt *S) { Accesses |= lockstepSpaces(S) != 0; });
      if (!Accesses || !Done.insert(F).second)
        continue;
      F->Portable = Cloner(M).clone(F);
      llvm::DenseSet<const Stmt *> Critical = criticalStatements(F->Portable);
      rewriteStatements(F->Portable->Body, [&](Stmt *S, Block &Out) {
        Critical.contains(S) ? Out.push_back(S) : Inserter(M).rewrite(S, Out);
      });
    }
  }
}

} // namespace cu2cl::ir

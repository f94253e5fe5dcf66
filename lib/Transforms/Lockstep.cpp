// Older CUDA code counts on a warp running in lockstep over volatile shared memory. For other
// drivers, each statement that touches such memory is made to wait for the rest of its warp.
//
//     s[t] += s[t + 16];   ->   syncwarp(); int value = s[t + 16]; syncwarp();
//                               s[t] += value; syncwarp();

#include "Passes.h"
#include "llvm/ADT/DenseSet.h"

namespace cu2cl::ir {
namespace {

bool isVolatileShared(const Expr *E) {
  return E->isPlace() && E->Ty->Volatile && !E->Ty->isArray() && spaceOf(E) == LocalSpace;
}
bool storesVolatileShared(const Expr *E) { return E->isStore() && isVolatileShared(E->operand()); }

bool accesses(const Expr *E) {
  if (E->is(Op::AddressOf))
    return llvm::any_of(E->operand()->Operands,
                        [](const Expr *Part) { return !Part->isPlace() && accesses(Part); });
  return isVolatileShared(E) || llvm::any_of(E->Operands, accesses);
}

class Inserter {
public:
  explicit Inserter(Module &M) : M(M) {}

  void rewrite(Stmt *S, Block &Out) {
    // Lockstep says nothing about a loop that waits for another warp.
    if (!S->Value || S->isLoop() || !accesses(S->Value))
      return Out.push_back(S);
    Block Code;
    if (Out.empty() || !isWait(Out.back()))
      Code.push_back(wait());
    Expr *Store = S->Value;
    while (Store->is(Op::Cast) || (Store->is(Op::Assign) && !storesVolatileShared(Store)))
      Store = Store->Operands.back();
    if (storesVolatileShared(Store) && !Store->isStep() && accesses(Store->operand(1))) {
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
    if (llvm::none_of(Reached, [](Function *F) { return contains(F->Body, storesVolatileShared); }))
      continue;
    for (Function *F : Reached) {
      bool Accesses = false;
      forEachStmt(F->Body,
                  [&](Stmt *S) { Accesses |= S->Value && !S->isLoop() && accesses(S->Value); });
      if (!Accesses || !Done.insert(F).second)
        continue;
      F->Portable = Cloner(M).clone(F);
      rewriteStatements(F->Portable->Body,
                        [&](Stmt *S, Block &Out) { Inserter(M).rewrite(S, Out); });
    }
  }
}

} // namespace cu2cl::ir

// Without an instruction for it, adding a float atomically takes a loop that crawls when many
// threads share the address. Where a kernel never looks at such a sum while it grows, they can hand
// their shares to each other instead.
//
//     atomicAdd(&grid[cell], charge);   ->   cu2cl_accumulate_global(&grid[cell], charge);

#include "Passes.h"
#include "Reaching.h"
#include "llvm/ADT/DenseSet.h"

namespace cu2cl::ir {
namespace {

bool addsFloat(const Expr *E) {
  return E->calls(BuiltinKind::Accumulate) && E->Ty->isFloat() && !E->Ty->isDouble();
}

/// Whether the function can see a float that another thread is adding to. A plain load would be a
/// race.
bool observes(const Function *F) {
  llvm::DenseSet<const Expr *> Discarded;
  forEachStmt(F->Body,
              [&](Stmt *S) { Discarded.insert(S->is(StmtKind::Evaluate) ? S->Value : nullptr); });
  return containsStmt(F->Body, StmtKind::Asm) || contains(F->Body, [&](const Expr *E) {
           if (E->calls(BuiltinKind::Accumulate))
             return !E->Ty->isInteger() && !Discarded.contains(E);
           return E->has(Polls | Fences) || (E->isPlace() && E->Ty->Volatile);
         });
}

} // namespace

void relaxFloatSums(Module &M, Reporter &) {
  if (!(M.Targets & ~target::targetsWith(target::Feature::InlinePtx)) ||
      !contains(functionsOf(M), addsFloat))
    return;
  FunctionSet Observing = functionsAndCallers(functionsOf(M), observes);
  auto Strict = llvm::filter_to_vector(
      M.Kernels, [&](Function *Kernel) { return Observing.contains(Kernel); });
  Observing.insert_range(reachableFunctions(Strict));
  for (Function *F : functionsOf(M))
    forEachStmt(F->Body, [&](Stmt *S) {
      if (S->is(StmtKind::Evaluate) && addsFloat(S->Value) && !Observing.contains(F))
        S->Value = M.builtin(BuiltinKind::Accumulate, "cu2cl_accumulate_$s0($0, $1)", M.voidType(),
                             S->Value->Operands);
    });
}

} // namespace cu2cl::ir

// The remedy for drivers whose work-items share a struct argument: the kernel changes a copy.
//
//     kernel void k(Weights w) {   ->   kernel void k(Weights w) {
//       w.of[i] += 1;                     Weights own_w = w;
//                                         own_w.of[i] += 1;

#include "Passes.h"
#include "llvm/ADT/DenseSet.h"

namespace cu2cl::ir {
namespace {

bool writesThroughPrivatePointers(Function *Kernel) {
  return contains(reachableFunctions(Kernel), [](const Expr *E) {
    if (E->has(WritesMemory))
      return llvm::any_of(E->Operands,
                          [](const Expr *Part) { return Part->Ty->Spaces == PrivateSpace; });
    return E->isStore() && rootPointer(E->operand()) && spaceOf(E->operand()) == PrivateSpace;
  });
}

bool mayChange(Function *Kernel, const Variable *Parameter) {
  llvm::DenseSet<const Expr *> OnlyRead;
  forEachExpr(Kernel->Body, [&](Expr *&E) {
    if (E->is(Op::Subscript) || E->is(Op::Deref))
      OnlyRead.insert(E->operand());
  });
  auto TakesItsPlace = [&](const Expr *E) {
    return E->takesPlace() && !OnlyRead.contains(E) && rootVariable(E->operand()) == Parameter;
  };
  return contains(Kernel->Body, [&](const Expr *E) { return E->isStore() && TakesItsPlace(E); }) ||
         (contains(Kernel->Body, TakesItsPlace) && writesThroughPrivatePointers(Kernel));
}

} // namespace

void copyKernelArguments(Module &M, Reporter &) {
  if (!M.anyTargetHas(target::Quirk::SharedArgument))
    return;
  for (Function *Kernel : M.Kernels)
    for (Variable *Parameter : llvm::reverse(Kernel->Parameters)) {
      if (!Parameter->Ty->isRecord() || Parameter->Ty->Const || Parameter->Delivers ||
          !mayChange(Kernel, Parameter))
        continue;
      Variable *Own = M.variable("own_" + Parameter->Name, Parameter->Ty);
      forEachExpr(Kernel->Body, [&](Expr *&E) { E->Var = E->Var == Parameter ? Own : E->Var; });
      Kernel->Body.insert(Kernel->Body.begin(), M.declare(Own, M.ref(Parameter)));
    }
}

} // namespace cu2cl::ir

// OpenCL C cannot take the address of a vector's component, and drivers store one by rewriting the
// whole vector, which loses what another work-item wrote beside it. Both go through a scalar
// pointer.
//
//     out[i].y = v;   ->   ((__global float *)&out[i])[1] = v;

#include "Passes.h"

namespace cu2cl::ir {
namespace {

bool isComponent(const Expr *E) {
  return E->is(Op::Member) && E->isPlace() && E->operand()->Ty->isVector();
}

Expr *asScalar(Module &M, Expr *Component) {
  const Type *Ty = Component->Ty;
  const Expr *Through = rootPointer(Component);
  const Typedef *Name = Through ? Through->Ty->Element->leaf()->Sugar : nullptr;
  if (Name && Name->MayAlias)
    Ty = M.mayAlias(Ty);
  Expr *First = M.cast(M.addressOf(Component->operand()), M.pointerTo(Ty, spaceOf(Component)));
  return M.subscript(First, M.integer(Component->Index));
}

} // namespace

void addressVectorComponents(Module &M, Reporter &) {
  for (Function *F : functionsOf(M)) {
    forEachExpr(F->Body, [&](Expr *&E) {
      if (E->takesPlace() && isComponent(E->operand()) &&
          (!E->isStore() || spaceOf(E->operand()) != PrivateSpace))
        E->Operands[0] = asScalar(M, E->operand());
    });
    forEachStmt(F->Body, [&](Stmt *S) {
      for (Expr *&Operand : S->Operands)
        if (isComponent(Operand))
          Operand = asScalar(M, Operand);
    });
  }
}

} // namespace cu2cl::ir

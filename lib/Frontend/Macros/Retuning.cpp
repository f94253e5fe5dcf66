#include "Retuning.h"
#include "cu2cl/IR/Declarations.h"
#include "cu2cl/IR/Walk.h"
#include "llvm/ADT/DenseSet.h"

namespace cu2cl::frontend {
namespace {

void fixConstants(ir::Expr *Root, ir::Location At, llvm::DenseSet<const ir::Constant *> &Seen) {
  ir::forEachExpr(Root, [&](ir::Expr *&E) {
    if (E->Measured)
      fixSizes(E->Measured);
    if (!E->Const || !E->Const->Value || !Seen.insert(E->Const).second)
      return;
    if (!E->Const->FixedAt)
      E->Const->FixedAt = At ? At : E->Const->Loc;
    fixConstants(E->Const->Value, At, Seen);
  });
}

bool isSameExpression(const ir::Expr *A, const ir::Expr *B) {
  if (!A || !B)
    return A == B;
  return A->Kind == B->Kind && A->Const == B->Const && A->IntegerValue == B->IntegerValue &&
         llvm::equal(A->Operands, B->Operands, isSameExpression);
}

void requireSameSizes(const ir::Type *A, const ir::Type *B) {
  for (; A->Element && A->Kind == B->Kind; A = A->Element, B = B->Element)
    if (!isSameExpression(A->CountExpr, B->CountExpr)) {
      fixSizes(A);
      fixSizes(B);
    }
}

} // namespace

void fixConstants(ir::Expr *Root) {
  llvm::DenseSet<const ir::Constant *> Seen;
  fixConstants(Root, Root->Loc, Seen);
}

void fixSizes(const ir::Type *Ty) {
  for (; Ty; Ty = Ty->Element)
    if (Ty->CountExpr)
      fixConstants(Ty->CountExpr);
}

void fixSizesThatMustAgree(ir::Module &M) {
  for (ir::Function *F : ir::functionsOf(M)) {
    ir::forEachStmt(F->Body, [&](ir::Stmt *S) {
      if (S->Value && (S->Var || S->is(ir::StmtKind::Return)) && S->Value->Ty->isPointer())
        requireSameSizes(S->Value->Ty, S->Var ? S->Var->Ty : F->Result);
    });
    ir::forEachExpr(F->Body, [&](ir::Expr *&E) {
      if (E->Callee)
        for (auto [Argument, Parameter] : llvm::zip(E->Operands, E->Callee->Parameters))
          requireSameSizes(Argument->Ty, Parameter->Ty);
      else if (E->is(ir::Op::Assign) || E->is(ir::Op::Conditional))
        requireSameSizes(E->Operands.back()->Ty, E->Operands.end()[-2]->Ty);
      else if (E->is(ir::Op::List) && E->Ty->isRecord())
        for (ir::Expr *Element : E->Operands)
          fixSizes(Element->Ty);
    });
  }
}

void forgetRetunableValues(ir::Module &M) {
  llvm::DenseSet<const ir::Constant *> Retunable;
  auto CanChange = [&](const ir::Expr *E) {
    return Retunable.contains(E->Const) || (E->Measured && E->Measured->isArray());
  };
  for (const ir::Declaration &D : ir::declarationsOf(M)) {
    auto *const *Const = std::get_if<ir::Constant *>(&D);
    if (Const && (*Const)->Value && !(*Const)->FixedAt &&
        ((*Const)->Overridable || ir::contains((*Const)->Value, CanChange))) {
      Retunable.insert(*Const);
      (*Const)->IntegerValue.reset();
    }
  }
}

} // namespace cu2cl::frontend

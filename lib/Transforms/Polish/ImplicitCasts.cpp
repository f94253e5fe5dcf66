// The tree spells out every conversion. This hides those that C performs by itself.
//
//     float y = (float)i * (float)2;   ->   float y = (float)i * 2;

#include "Passes.h"
#include "cu2cl/IR/Declarations.h"

namespace cu2cl::ir {
namespace {

bool isImplicit(const Expr *E) { return E->is(Op::Cast) && E->Implicit; }

class Elider {
public:
  explicit Elider(Module &M) : M(M) {}

  void function(Function *F) {
    forEachStmt(F->Body, [&](Stmt *S) {
      forEachRoot(S, [&](Expr *&Root) { expression(Root); });
      if (S->is(StmtKind::Switch))
        asPromotion(S->Value);
      else if (S->Value)
        asAssigned(S->Value);
      forEachRoot(S, [&](Expr *&Root) { foldLiterals(Root); });
    });
  }

  void constant(Expr *&Value) {
    expression(Value);
    foldLiterals(Value);
  }

private:
  void expression(Expr *&Root) {
    forEachExpr(Root, [&](Expr *&E) {
      if (E->is(Op::Cast))
        simplifyCast(E);
      operands(E);
    });
  }

  void simplifyCast(Expr *&E) {
    Expr *From = E->operand();
    // Two conversions that only drop bits are one.
    if (isImplicit(From) && E->Ty->isInteger() && From->Ty->isInteger() &&
        From->operand()->Ty->isInteger() && E->Ty->Bits <= From->Ty->Bits)
      From = E->Operands[0] = From->operand();
    // So are two between pointers, as on the way to a distant base class.
    if (From->is(Op::Cast) && E->Ty->isPointer() && From->Ty->isPointer() &&
        From->operand()->Ty->isPointer() && From->operand()->Ty->Spaces == E->Ty->Spaces)
      From = E->Operands[0] = From->operand();
    if (E->Ty->isBool() && From->Ty->isFloat())
      E = M.binary(Op::NotEqual, From, M.integer(0)); // OpenCL C takes no float as a condition.
    else if (!E->Ty->isPointer() && sameType(E->Ty, From->Ty) &&
             !(From->Const && From->Const->Required))
      replace(E, From);
  }

  void operands(Expr *E) {
    if (E->is(Op::Assign) || E->is(Op::Call) || E->is(Op::List) || E->is(Op::Not) ||
        E->isLogical()) {
      llvm::for_each(E->Operands, asAssigned);
    } else if (E->is(Op::Conditional)) {
      asAssigned(E->operand());
      asBalanced(E->operand(1), E->operand(2));
    } else if (E->is(Op::CompoundAssign) && E->Operation != Op::Shl && E->Operation != Op::Shr &&
               E->Ty->isArithmetic()) {
      Expr *Operand = E->operand(1);
      if (isImplicit(Operand) && Operand->operand()->Ty->isArithmetic())
        Operand->Elided =
            sameType(M.commonType(E->Ty, Operand->operand()->Ty), M.commonType(E->Ty, Operand->Ty));
    } else if (E->isBinary() && !E->isShift() && E->operand()->Ty->isArithmetic()) {
      asBalanced(E->operand(), E->operand(1));
    } else if (!E->is(Op::BuiltinCall) && !E->is(Op::Cast)) {
      for (Expr *Operand : E->Operands)
        asPromotion(Operand);
    }
  }

  /// Where C converts to the type that is needed.
  static void asAssigned(Expr *E) {
    if (!isImplicit(E))
      return;
    const Type *From = E->operand()->Ty, *To = E->Ty;
    if (!From->isPointer() || !To->isPointer()) {
      E->Elided = To->isBool() || (From->isArithmetic() && To->isArithmetic());
      return;
    }
    const Type *Source = From->Element->leaf(), *Target = To->Element->leaf();
    E->Elided = From->Spaces == To->Spaces && Source->Const <= Target->Const &&
                Source->Volatile <= Target->Volatile &&
                (Target->isVoid() || sameType(From->Element, To->Element));
  }

  void asPromotion(Expr *E) {
    if (isImplicit(E) && E->operand()->Ty->isIntegral())
      E->Elided = sameType(M.promoted(E->operand()->Ty), E->Ty);
  }

  /// Where C applies the usual arithmetic conversions.
  void asBalanced(Expr *A, Expr *B) {
    if (!A->Ty->isArithmetic())
      return;
    auto TypeOf = [](Expr *E, bool Bare) {
      return Bare && isImplicit(E) && E->operand()->Ty->isArithmetic() ? E->operand()->Ty : E->Ty;
    };
    for (auto [BareA, BareB] : {std::pair(true, true), {false, true}, {true, false}})
      if (sameType(M.commonType(TypeOf(A, BareA), TypeOf(B, BareB)), A->Ty)) {
        A->Elided = TypeOf(A, BareA) != A->Ty;
        B->Elided = TypeOf(B, BareB) != B->Ty;
        return;
      }
  }

  /// `(float)2` reads better as `2.0f`.
  void foldLiterals(Expr *&Root) {
    forEachExpr(Root, [&](Expr *&E) {
      if (!isImplicit(E) || E->Elided || !E->operand()->is(Op::Integer) ||
          E->operand()->IntegerValue < 0 || E->operand()->Parameter)
        return;
      Expr *Literal = E->operand();
      const Type *Wanted = E->Ty;
      if (E->Ty->isFloat() && Literal->IntegerValue < (1 << 24)) {
        E = Literal;
        replace(E, M.floating(double(Literal->IntegerValue), Wanted));
      } else if (E->Ty->isInteger() && E->Ty->Bits >= 32 &&
                 integerValue(E) == Literal->IntegerValue && Literal->Text != "'") {
        Literal->Ty = E->Ty;
        E = Literal;
      }
    });
  }

  Module &M;
};

} // namespace

void elideImplicitCasts(Module &M, Reporter &) {
  Elider Casts(M);
  for (Function *F : functionsOf(M))
    Casts.function(F);
  for (const Declaration &D : declarationsOf(M)) {
    if (auto *const *Const = std::get_if<Constant *>(&D); Const && (*Const)->Value)
      Casts.constant((*Const)->Value);
    else if (auto *const *Var = std::get_if<Variable *>(&D); Var && (*Var)->Written)
      Casts.constant((*Var)->Written);
  }
  for (Expr *Count : M.arraySizes())
    Casts.constant(Count);
}

} // namespace cu2cl::ir

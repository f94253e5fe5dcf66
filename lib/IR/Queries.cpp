// Questions that one expression can answer.

#include "cu2cl/IR/Walk.h"
#include "llvm/Support/MathExtras.h"

namespace cu2cl::ir {
namespace {

/// The variable, string or dereference that a place is part of.
const Expr *wholeObject(const Expr *Place) {
  while (true) {
    bool ThroughPointer = Place->is(Op::Subscript) || Place->is(Op::Deref);
    if (Place->is(Op::Member))
      Place = Place->operand();
    else if (ThroughPointer && Place->operand()->is(Op::Decay))
      Place = Place->operand()->operand();
    else
      return Place;
  }
}

int64_t wrap(uint64_t Value, const Type *Ty) {
  if (Ty->isBool())
    return Value != 0;
  return Ty->Signed ? llvm::SignExtend64(Value, Ty->Bits)
                    : int64_t(Value & llvm::maskTrailingOnes<uint64_t>(Ty->Bits));
}

std::optional<int64_t> foldBinary(const Expr *E, uint64_t A, uint64_t B) {
  bool NonNegative = int64_t(A) >= 0 && int64_t(B) >= 0;
  switch (E->Kind) {
  case Op::Add:
    return wrap(A + B, E->Ty);
  case Op::Sub:
    return wrap(A - B, E->Ty);
  case Op::Mul:
    return wrap(A * B, E->Ty);
  case Op::Div:
    return NonNegative && B ? std::optional(int64_t(A / B)) : std::nullopt;
  case Op::Rem:
    return NonNegative && B ? std::optional(int64_t(A % B)) : std::nullopt;
  case Op::Shl:
    return B < E->Ty->Bits ? std::optional(wrap(A << B, E->Ty)) : std::nullopt;
  case Op::Shr:
    return NonNegative && B < E->Ty->Bits ? std::optional(int64_t(A >> B)) : std::nullopt;
  case Op::BitAnd:
    return wrap(A & B, E->Ty);
  case Op::Equal:
  case Op::NotEqual:
    return (A == B) == E->is(Op::Equal);
  case Op::Less:
  case Op::GreaterEqual:
    return NonNegative ? std::optional<int64_t>((A < B) == E->is(Op::Less)) : std::nullopt;
  case Op::Greater:
  case Op::LessEqual:
    return NonNegative ? std::optional<int64_t>((A > B) == E->is(Op::Greater)) : std::nullopt;
  default:
    return std::nullopt;
  }
}

} // namespace

bool Expr::isPlace() const {
  return is(Op::VariableRef) || is(Op::Deref) || is(Op::Subscript) || is(Op::String) ||
         (is(Op::Member) && operand()->isPlace());
}

Expr *ignoreImplicit(Expr *E) {
  while (E->is(Op::Cast) && E->Implicit)
    E = E->operand();
  return E;
}

Variable *rootVariable(const Expr *Place) { return wholeObject(Place)->Var; }

Expr *rootPointer(const Expr *Place) {
  const Expr *Whole = wholeObject(Place);
  return Whole->is(Op::Deref) || Whole->is(Op::Subscript) ? Whole->operand() : nullptr;
}

SpaceSet spaceOf(const Expr *Place) {
  if (Expr *Pointer = rootPointer(Place))
    return Pointer->Ty->Spaces;
  if (Variable *Var = rootVariable(Place))
    return Var->space();
  return wholeObject(Place)->is(Op::String) ? ConstantSpace : PrivateSpace;
}

bool isInert(const Expr *E) {
  return !contains(E, [](const Expr *Part) {
    return Part->isStore() || Part->Callee || Part->is(Op::Printf) || Part->is(Op::Sequence) ||
           Part->has(Ordered) || (Part->isPlace() && Part->Ty->Volatile);
  });
}

bool isConstantExpression(const Expr *E) {
  if (E->Kind <= Op::ConstantRef || E->is(Op::SizeOf))
    return true;
  bool Folds = E->isBinary() || E->is(Op::Cast) || E->is(Op::Negate) || E->is(Op::Not) ||
               E->is(Op::Complement) || E->is(Op::Conditional) || E->is(Op::List);
  return Folds && llvm::all_of(E->Operands, isConstantExpression);
}

std::optional<int64_t> integerValue(const Expr *E) {
  if (!E->Ty->isIntegral())
    return std::nullopt;
  if (E->is(Op::Integer))
    return E->IntegerValue;
  if (E->is(Op::ConstantRef))
    return E->Const->IntegerValue;
  if (E->is(Op::SizeOf))
    return E->Measured->size();
  if (!E->is(Op::Cast) && !E->is(Op::Negate) && !E->is(Op::Complement) && !E->isBinary())
    return std::nullopt;
  std::optional<int64_t> First = integerValue(E->operand());
  if (!First)
    return std::nullopt;
  if (E->is(Op::Complement))
    return wrap(~uint64_t(*First), E->Ty);
  if (!E->isBinary())
    return wrap(E->is(Op::Negate) ? -uint64_t(*First) : uint64_t(*First), E->Ty);
  std::optional<int64_t> Second = integerValue(E->operand(1));
  return Second ? foldBinary(E, *First, *Second) : std::nullopt;
}

} // namespace cu2cl::ir

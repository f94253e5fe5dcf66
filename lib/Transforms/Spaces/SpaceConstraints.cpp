#include "SpaceConstraints.h"
#include "cu2cl/IR/Walk.h"

namespace cu2cl::ir {
namespace {

bool isPointerAsInteger(const Expr *E) {
  return E->is(Op::Cast) && E->Ty->isInteger() && E->operand()->Ty->isPointer();
}

/// The one pointer that an address is computed from, as in `((ulong)p + 15) & ~15`.
const Expr *basePointerCast(const Expr *Address) {
  if (isPointerAsInteger(Address))
    return Address;
  if (Address->is(Op::Cast) || Address->is(Op::Sub))
    return basePointerCast(Address->operand());
  if (!Address->is(Op::Add) && !Address->is(Op::BitAnd) && !Address->is(Op::BitOr))
    return nullptr;
  const Expr *Left = basePointerCast(Address->operand()),
             *Right = basePointerCast(Address->operand(1));
  return Left && Right ? nullptr : Left ? Left : Right;
}

/// The pointer before a detour through bytes, as in `(float *)((char *)rows + pitch)`.
const Expr *originOf(const Expr *Pointer) {
  while ((Pointer->is(Op::Cast) || Pointer->is(Op::Add) || Pointer->is(Op::Sub)) &&
         Pointer->operand()->Ty->isPointer())
    Pointer = Pointer->operand();
  return Pointer;
}

/// Whether a C compiler assumes that an access as `To` cannot touch an object of type `From`.
bool defeatsAliasAnalysis(const Type *From, const Type *To) {
  auto Scalar = [](const Type *Ty) { return Ty->isVector() ? Ty->Element : Ty; };
  From = Scalar(From->leaf());
  To = Scalar(To->leaf());
  if (To->isVoid() || (To->isInteger() && To->Bits == 8))
    return false;
  return !sameType(From, To) && !(From->isInteger() && To->isInteger() && From->Bits == To->Bits);
}

/// C lets code pun through a union only while it names the union.
bool isNumberInUnion(const Expr *Place) {
  const Type *Leaf = Place->Ty->leaf();
  if (Leaf->isRecord() || Leaf->isPointer() || (Leaf->isInteger() && Leaf->Bits == 8))
    return false;
  for (; Place->is(Op::Member); Place = Place->operand())
    if (const Type *Owner = Place->operand()->Ty; Owner->isRecord() && Owner->Rec->IsUnion)
      return true;
  return false;
}

class Builder {
public:
  Builder(SlotLayout &Slots, ConstraintsByFunction &All, SpaceConstraints &Out)
      : Slots(Slots), All(All), Out(Out) {}

  void function(Function *F) {
    forEachVariable(F, [&](Variable *Var) { Out.Variables[Var] = fresh(Var->Ty); });
    for (Variable *Parameter : F->Parameters)
      Out.Interface.append(Out.Variables[Parameter]);
    Out.Result = fresh(F->Result);
    Out.Interface.append(Out.Result);
    forEachExpr(F->Body, [&](Expr *&E) {
      noteHarmlessCasts(E);
      Shape Own = expression(E);
      if (!Own.empty())
        Out.Expressions[E] = std::move(Own);
    });
    forEachStmt(F->Body, [&](Stmt *S) {
      if (S->Value && (S->Var || S->is(StmtKind::Return)))
        flow(S->Value, S->Var ? Out.Variables[S->Var] : Out.Result);
    });
    for (const Expr *Cast : AsIntegers)
      if (!Harmless.contains(Cast))
        escape(shape(Cast->operand()));
    Out.summarize();
  }

private:
  unsigned node(SlotValue Seed = 0) {
    Out.Seeds.push_back(Seed);
    Out.Equal.grow(Out.Seeds.size());
    return Out.Seeds.size() - 1;
  }

  Shape fresh(const Type *Ty) {
    Shape Nodes;
    for (Slot S : Slots.of(Ty)) {
      Nodes.push_back(node());
      if (S.Punned)
        pun(Nodes.back());
    }
    return Nodes;
  }

  void pun(llvm::ArrayRef<unsigned> Nodes) {
    for (unsigned Node : Nodes) {
      Out.Seeds[Node] |= AsEscaped;
      Out.Escaping.push_back(Node);
    }
  }

  /// The pointer itself keeps its spaces; what it points to may now be read as anything.
  void escape(llvm::ArrayRef<unsigned> Pointer) {
    Out.Escaping.push_back(Pointer[0]);
    pun(Pointer.drop_front());
  }

  Shape shape(const Expr *E) const { return Out.Expressions.lookup(E); }

  void flow(const Expr *Value, llvm::ArrayRef<unsigned> Target) {
    for (auto [S, From, To] : llvm::zip(Slots.of(Value->Ty), shape(Value), Target))
      if (S.Direct)
        Out.Flows.emplace_back(From, To);
      else
        Out.Equal.join(From, To);
  }

  Shape field(const Type *Owner, llvm::ArrayRef<unsigned> Whole, unsigned Index) {
    if (Whole.empty())
      return {};
    return llvm::map_to_vector<2>(Slots.ofField(Owner->Rec, Index),
                                  [&](unsigned I) { return Whole[I]; });
  }

  /// Too little of an address is left to turn it back into a pointer.
  void noteHarmlessCasts(const Expr *E) {
    constexpr int64_t LargestAlignment = 4096;
    std::optional<int64_t> Mask = E->is(Op::BitAnd) ? integerValue(E->operand(1)) : std::nullopt;
    if (E->is(Op::Rem) || (Mask && *Mask >= 0 && *Mask < LargestAlignment))
      Harmless.insert(basePointerCast(E->operand()));
    if (E->is(Op::Printf))
      Harmless.insert_range(E->Operands);
    if (isPointerAsInteger(E) && E->Ty->Bits == 64)
      AsIntegers.push_back(E);
  }

  Shape expression(const Expr *E) {
    if (E->Callee)
      return call(E);
    if (E->is(Op::Assign))
      flow(E->operand(1), shape(E->operand()));
    if (Slots.of(E->Ty).empty())
      return {};
    switch (E->Kind) {
    case Op::VariableRef:
      return Out.Variables[E->Var];
    case Op::Member:
      return field(E->operand()->Ty, shape(E->operand()), E->Index);
    case Op::Deref:
    case Op::Subscript:
      return Shape(llvm::drop_begin(shape(E->operand())));
    case Op::AddressOf:
    case Op::Decay: {
      const Expr *Through = rootPointer(E->operand());
      Shape Pointer = {Through ? shape(Through)[0] : node(spaceOf(E->operand()))};
      if (isNumberInUnion(E->operand())) {
        Out.Flows.emplace_back(Pointer[0], node(Aliased));
        Pointer[0] = Out.Flows.back().second;
      }
      Pointer.append(shape(E->operand()));
      return Pointer;
    }
    case Op::Cast:
      return cast(E);
    case Op::Comma:
      return shape(E->operand(1));
    case Op::Null:
    case Op::BuiltinCall:
    case Op::Conditional:
    case Op::List:
      return newValue(E);
    default:
      return shape(E->operand());
    }
  }

  Shape newValue(const Expr *E) {
    Shape Own = fresh(E->Ty);
    if (E->is(Op::BuiltinCall))
      Out.Seeds[Own[0]] = GlobalSpace;
    else
      for (auto [Index, Part] : llvm::enumerate(E->Operands))
        if (E->is(Op::List) && E->Ty->isRecord())
          flow(Part, field(E->Ty, Own, E->Ty->Rec->IsUnion ? E->Index : Index));
        else
          flow(Part, Own);
    return Own;
  }

  Shape cast(const Expr *E) {
    Shape Own = fresh(E->Ty);
    llvm::ArrayRef<unsigned> Behind = llvm::ArrayRef(Own).drop_front();
    const Expr *From = E->operand();
    if (!From->Ty->isPointer()) {
      const Expr *Base = basePointerCast(From);
      if (!Base) {
        Out.Seeds[Own[0]] = AsEscaped;
        pun(Behind);
        return Own;
      }
      Harmless.insert(Base);
      From = Base->operand();
    }
    Shape Source = shape(From);
    Out.Flows.emplace_back(Source[0], Own[0]);
    if (sameType(From->Ty->Element->leaf(), E->Ty->Element->leaf())) {
      for (auto [A, B] : llvm::zip(llvm::drop_begin(Source), Behind))
        Out.Equal.join(A, B);
    } else if (!E->Related) {
      pun(llvm::ArrayRef(Source).drop_front());
      pun(Behind);
      // Fresh heap memory has no type yet.
      const Expr *Origin = originOf(From);
      if (!Origin->is(Op::BuiltinCall) && defeatsAliasAnalysis(Origin->Ty->Element, E->Ty->Element))
        Out.Seeds[Own[0]] |= Aliased;
    }
    return Own;
  }

  Shape call(const Expr *E) {
    Shape Interface;
    const SpaceConstraints &Callee = All.at(E->Callee);
    for (const SpaceConstraints::InterfaceSlot &S : Callee.Summary)
      Interface.push_back(node(S.Seed));
    for (auto [Node, S] : llvm::zip(Interface, Callee.Summary)) {
      Out.Equal.join(Node, Interface[S.Leader]);
      for (unsigned Source : S.Sources)
        Out.Flows.emplace_back(Interface[Source], Node);
    }
    llvm::ArrayRef<unsigned> Rest = Interface;
    for (const Expr *Argument : E->Operands) {
      flow(Argument, Rest);
      Rest = Rest.drop_front(Slots.of(Argument->Ty).size());
    }
    Out.Calls.emplace_back(E, Interface);
    return Shape(Rest);
  }

  SlotLayout &Slots;
  ConstraintsByFunction &All;
  SpaceConstraints &Out;
  std::vector<const Expr *> AsIntegers;
  llvm::DenseSet<const Expr *> Harmless;
};

} // namespace

void constrainSpaces(Function *F, SlotLayout &Slots, ConstraintsByFunction &All) {
  Builder(Slots, All, All[F]).function(F);
}

} // namespace cu2cl::ir

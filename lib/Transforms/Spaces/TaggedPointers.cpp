// A pointer that can be in several address spaces becomes an integer with the space in its top four
// bits, as a number that no address has there. A global pointer looks the same either way.
//
//     int *p = c ? tile : spill;   ->   tagged_pointer p = c ? cu2cl_tag_local(tile) :
//     (ulong)spill; sum += p[i];                      sum += load_int(p + i * 4);

#include "Conversions.h"
#include "Lower/Sequencer.h"
#include "Passes.h"
#include "llvm/ADT/DenseSet.h"

namespace cu2cl::ir {
namespace {

bool isTaggedPointer(const Type *Ty) { return Ty->isPointer() && isTagged(Ty->Spaces); }
bool isTaggedPlace(const Expr *E) { return E->isPlace() && isTagged(spaceOf(E)); }

class Lowering {
public:
  explicit Lowering(Module &M) : M(M) {
    Typedef *Name = M.create<Typedef>();
    Name->Name = TaggedPointerName;
    Name->Notes.Leading = {"// A global address, or another with its space in the top four bits."};
    Name->Underlying = M.ulongType();
    Tagged = M.withSugar(M.ulongType(), Name);
  }

  bool MadeSequences = false;

  void rewrite(Statements Body) {
    forEachStmt(Body, [&](Stmt *S) { forEachRoot(S, [&](Expr *&Root) { Root = value(Root); }); });
  }

  const Type *lowered(const Type *Ty) {
    if (isTaggedPointer(Ty))
      return M.withQualifiers(Tagged, Ty->Const, Ty->Volatile);
    if (Ty->Sugar && Seen.insert(Ty->Sugar).second)
      Ty->Sugar->Underlying = lowered(Ty->Sugar->Underlying);
    if (Ty->Rec && Seen.insert(Ty->Rec).second)
      for (Field &F : Ty->Rec->Fields)
        F.Ty = lowered(F.Ty);
    return Ty->Element ? M.withElement(Ty, lowered(Ty->Element)) : Ty;
  }

private:
  /// Between a tagged pointer and its integer, which will be one type.
  Expr *retyped(Expr *E, const Type *Ty) { return M.convert(E, Ty); }
  Expr *bits(Expr *Pointer) { return retyped(value(Pointer), Tagged); }

  Expr *sizeOf(const Type *Element) {
    if (Element->CountExpr && !Element->holds(TypeKind::Pointer))
      return M.cast(M.sizeOf(Element), M.longType());
    return M.integer(int64_t(Element->size()), M.longType());
  }
  Expr *bytes(Expr *Count, const Type *Element) {
    return M.binary(Op::Mul, Count, sizeOf(Element));
  }

  Expr *address(Expr *Place) {
    if (Place->is(Op::Deref))
      return bits(Place->operand());
    if (Place->is(Op::Subscript))
      return M.binary(Op::Add, bits(Place->operand()), bytes(value(Place->operand(1)), Place->Ty));
    const Type *Owner = Place->operand()->Ty;
    uint64_t Offset = Owner->isVector() ? Place->Index * Place->Ty->size()
                                        : Owner->Rec->Fields[Place->Index].Offset;
    Expr *Base = address(Place->operand());
    return Offset ? M.binary(Op::Add, Base, M.integer(int64_t(Offset))) : Base;
  }

  Expr *value(Expr *E) {
    if (Done.contains(E))
      return E;
    Expr *Result = lower(E);
    Done.insert(Result);
    return Result;
  }

  Expr *lower(Expr *E) {
    if (isTaggedPlace(E))
      return M.call(accessor(E, /*Stores=*/false), address(E));
    if (E->takesPlace() && isTaggedPlace(E->operand()))
      return E->isStore() ? store(E) : retyped(address(E->operand()), E->Ty);
    for (Expr *&Operand : E->Operands)
      Operand = value(Operand);
    if (E->is(Op::Cast))
      return cast(E);
    if (E->is(Op::Null) && isTaggedPointer(E->Ty))
      return retyped(M.integer(0), E->Ty);
    if (E->Row &&
        llvm::any_of(E->Operands, [](Expr *Operand) { return isTaggedPointer(Operand->Ty); }))
      return M.call(builtinWrapper(E), E->Operands);
    return !E->Operands.empty() && isTaggedPointer(E->operand()->Ty) ? arithmetic(E) : E;
  }

  Expr *arithmetic(Expr *E) {
    const Type *Element = E->operand()->Ty->Element;
    if (E->is(Op::Sub) && E->operand(1)->Ty->isPointer()) {
      Expr *Bytes =
          M.cast(M.binary(Op::Sub, bits(E->operand()), bits(E->operand(1))), M.longType());
      return M.binary(Op::Div, Bytes, sizeOf(Element));
    }
    if (E->is(Op::Add) || E->is(Op::Sub))
      return retyped(M.binary(E->Kind, bits(E->operand()), bytes(E->operand(1), Element)), E->Ty);
    if (!E->isStep() && !E->is(Op::CompoundAssign))
      return E;
    bool Up =
        E->isStep() ? E->is(Op::PreIncrement) || E->is(Op::PostIncrement) : E->Operation == Op::Add;
    Expr *Bytes = E->isStep() ? sizeOf(Element) : bytes(E->operand(1), Element);
    Expr *Update = M.expr(Op::CompoundAssign, E->Ty, {E->operand(), Bytes});
    Update->Operation = Up ? Op::Add : Op::Sub;
    if (!E->is(Op::PostIncrement) && !E->is(Op::PostDecrement))
      return Update;
    return retyped(M.binary(Up ? Op::Sub : Op::Add, retyped(Update, Tagged), copy(M, Bytes)),
                   E->Ty);
  }

  Expr *store(Expr *E) {
    Expr *Target = E->operand();
    Function *Store = accessor(Target, /*Stores=*/true);
    if (E->is(Op::Assign))
      return M.call(Store, {address(Target), value(E->operand(1))});
    // The update runs on a copy, which is then stored back.
    Block Code;
    if (E->is(Op::CompoundAssign) && !isInert(E->operand(1)))
      E->Operands[1] = M.temporary("operand", value(E->operand(1)), Code);
    Expr *Address = M.temporary("address", address(Target), Code);
    Expr *Held =
        M.temporary("held", M.call(accessor(Target, /*Stores=*/false), copy(M, Address)), Code);
    E->Operands[0] = copy(M, Held);
    Expr *Result = M.temporary("result", lower(E), Code);
    Code.push_back(M.evaluate(M.call(Store, {Address, Held})));
    forEachExpr(Code, [&](Expr *&Part) { Done.insert(Part); });
    MadeSequences = true;
    return M.sequence(std::move(Code), Result);
  }

  Expr *tag(Expr *Pointer) {
    if (Pointer->Ty->Spaces == GlobalSpace)
      return M.cast(Pointer, Tagged);
    return M.builtin(BuiltinKind::Tag, "cu2cl_tag_$s0($0)", Tagged, Pointer);
  }

  Expr *untag(Expr *Address, const Type *Pointer) {
    if (Pointer->Spaces != GlobalSpace)
      Address = M.builtin(BuiltinKind::Pure, "cu2cl_untag($0)", M.ulongType(),
                          M.convert(Address, Tagged));
    return M.cast(Address, Pointer);
  }

  Expr *cast(Expr *E) {
    Expr *From = E->operand();
    SpaceSet Source = From->Ty->Spaces, Target = E->Ty->Spaces;
    if (Source == Target || E->Ty->isBool())
      return E;
    if (Source && !isTagged(Source) && (Target || Source != GlobalSpace))
      From = tag(From);
    if (Target == GlobalSpace)
      return untag(From, E->Ty);
    // Outside global memory, null need not be the address 0.
    if (Target && !isTagged(Target))
      return M.cast(M.builtin(BuiltinKind::Pure,
                              std::string("cu2cl_untag_") + spaceName(Target) + "($0)",
                              M.pointerTo(M.voidType(), Target), M.convert(From, Tagged)),
                    E->Ty);
    E->Operands[0] = From;
    return E;
  }

  /// Appends, for each space, a branch that returns what `Use` makes of the untagged pointer.
  void switchOnTag(Variable *Pointer, SpaceSet Spaces, const Type *Pointee,
                   llvm::function_ref<Block(Expr *)> Use, Block &Out) {
    for (SpaceSet Space : {ConstantSpace, PrivateSpace, LocalSpace, GlobalSpace}) {
      if (!(Spaces & Space))
        continue;
      Spaces &= ~Space;
      Block Arm = Use(untag(M.ref(Pointer), M.pointerTo(Pointee, Space)));
      if (!Spaces)
        return append(Out, Arm);
      Expr *Test =
          M.builtin(BuiltinKind::Pure, std::string("cu2cl_is_") + spaceName(Space) + "($0)",
                    M.boolType(), retyped(M.ref(Pointer), Tagged));
      Out.push_back(M.ifThen(Test, std::move(Arm)));
    }
  }

  Block returning(Expr *Result) {
    if (Result->Ty->isVoid())
      return {M.evaluate(Result), M.stmt(StmtKind::Return)};
    return {M.stmt(StmtKind::Return, Result)};
  }

  Function *accessor(const Expr *Place, bool Stores) {
    SpaceSet Spaces = spaceOf(Place) & (Stores ? ~ConstantSpace : AnySpace);
    const Type *Ty = M.withSugar(M.valueType(Place->Ty), nullptr);
    Function *&F = Accessors[{Ty, Spaces, Stores, Place->Ty->Volatile}];
    if (F)
      return F;
    Variable *Pointer = M.variable("pointer", Tagged), *Value = M.variable("value", Ty);
    F = M.helperFunction((Stores ? "store_" : "load_") + typeWord(Ty), Ty, {Pointer});
    if (Stores)
      F->Parameters.push_back(Value);
    const Type *Accessed = M.withQualifiers(M.mayAlias(Ty), false, Place->Ty->Volatile);
    switchOnTag(
        Pointer, Spaces, Accessed,
        [&](Expr *Typed) {
          return returning(Stores ? M.assign(M.deref(Typed), M.ref(Value)) : M.deref(Typed));
        },
        F->Body);
    return F;
  }

  Function *builtinWrapper(const Expr *Call) {
    std::vector<const Type *> Types;
    for (const Expr *Operand : Call->Operands)
      Types.push_back(M.valueType(Operand->Ty));
    Function *&F = Wrappers[{Call->Row, Types}];
    if (F)
      return F;
    F = M.helperFunction(Call->Row->label() + "_tagged", Call->Ty, {});
    Expr *Inner = M.create(*Call);
    for (auto [Index, Ty] : llvm::enumerate(Types)) {
      F->Parameters.push_back(M.variable("argument" + std::to_string(Index + 1), Ty));
      Inner->Operands[Index] = M.ref(F->Parameters.back());
    }
    size_t First = llvm::find_if(Types, isTaggedPointer) - Types.begin();
    SpaceSet Spaces = Types[First]->Spaces & Call->Row->Spaces;
    switchOnTag(
        F->Parameters[First], Spaces ? Spaces : GlobalSpace, Types[First]->Element,
        [&](Expr *Typed) {
          Expr *Arm = copy(M, Inner);
          Arm->Operands[First] = Typed;
          Done.insert(Typed);
          return returning(lower(Arm));
        },
        F->Body);
    return F;
  }

  Module &M;
  const Type *Tagged;
  llvm::DenseSet<const Expr *> Done;
  llvm::DenseSet<const void *> Seen;
  std::map<std::tuple<const Type *, SpaceSet, bool, bool>, Function *> Accessors;
  std::map<std::pair<const Builtin *, std::vector<const Type *>>, Function *> Wrappers;
};

} // namespace

void lowerTaggedPointers(Module &M, Reporter &Report) {
  Lowering L(M);
  for (Function *F : functionsOf(M)) {
    forEachExpr(F->Body, [&](Expr *&E) {
      if (E->isStore() && spaceOf(E->operand()) == ConstantSpace)
        Report.error(diag::UnsupportedPointer, F, E->Loc, "this writes to constant memory");
    });
    L.rewrite(F->Body);
  }
  for (Function *F : functionsOf(M))
    mapTypes(F, [&](const Type *Ty) { return L.lowered(Ty); });
  if (L.MadeSequences)
    sequenceExpressions(M, Report);
}

} // namespace cu2cl::ir

// Makes expressions, statements and declarations.

#include "cu2cl/IR/Walk.h"
#include "cu2cl/IR/WholeWarp.h"
#include "cu2cl/Support/Replace.h"
#include "llvm/ADT/StringExtras.h"

namespace cu2cl::ir {
namespace {

/// A pointer to `Pointee` in the address space of `Place`, if that is known yet.
const Type *pointerInto(Module &M, const Expr *Place, const Type *Pointee) {
  return M.pointerTo(Pointee, M.SpacesInferred ? spaceOf(Place) : 0);
}

} // namespace

Expr *Module::expr(Op Kind, const Type *Ty, llvm::ArrayRef<Expr *> Operands) {
  Expr *E = create(Expr{Kind});
  E->Ty = Ty;
  E->Operands.assign(Operands.begin(), Operands.end());
  if (!Operands.empty())
    E->Loc = Operands[0]->Loc;
  return E;
}

Expr *Module::integer(int64_t Value, const Type *Ty) {
  Expr *E = expr(Op::Integer, Ty ? valueType(Ty) : intType());
  E->IntegerValue = Value;
  return E;
}

Expr *Module::hexadecimal(uint64_t Value, const Type *Ty) {
  Expr *E = integer(int64_t(Value), Ty);
  E->Text = "0x" + llvm::utohexstr(Value, /*LowerCase=*/true);
  return E;
}

Expr *Module::floating(double Value, const Type *Ty) {
  Expr *E = expr(Op::Float, valueType(Ty));
  E->FloatValue = Value;
  return E;
}

Expr *Module::string(llvm::StringRef Bytes) {
  Expr *E = expr(Op::String, arrayOf(withQualifiers(charType(), true, false), Bytes.size() + 1));
  E->Text = Bytes.str();
  return E;
}

Expr *Module::zero(const Type *Ty) {
  if (Ty->isIntegral())
    return integer(0, Ty);
  if (Ty->isFloat())
    return floating(0, Ty);
  return expr(Ty->isPointer() ? Op::Null : Op::List, valueType(Ty));
}

Expr *Module::ref(Variable *Var) {
  Expr *E = expr(Op::VariableRef, Var->Ty);
  E->Var = Var;
  return E;
}

Expr *Module::ref(Constant *Const) {
  Expr *E = expr(Op::ConstantRef, Const->Ty);
  E->Const = Const;
  return E;
}

Expr *Module::sizeOf(const Type *Ty) {
  Expr *E = expr(Op::SizeOf, ulongType());
  E->Measured = valueType(Ty);
  return E;
}

Expr *Module::countOf(const Type *Array) {
  return Array->CountExpr ? copy(*this, Array->CountExpr) : integer(int64_t(Array->Count));
}

Expr *Module::member(Expr *Object, unsigned Index) {
  const Type *Owner = Object->Ty;
  const Type *Ty = Owner->isVector() ? Owner->Element : Owner->Rec->Fields[Index].Ty;
  Ty = withQualifiers(Ty, Owner->Const, Owner->Volatile || Ty->leaf()->Volatile);
  Expr *E = expr(Op::Member, Ty, Object);
  E->Index = Index;
  return E;
}

Expr *Module::subscript(Expr *Base, Expr *Index) {
  if (Base->Ty->isArray())
    Base = decay(Base);
  return expr(Op::Subscript, Base->Ty->Element, {Base, Index});
}

Expr *Module::deref(Expr *Pointer) {
  if (Pointer->is(Op::AddressOf))
    return Pointer->operand();
  return expr(Op::Deref, Pointer->Ty->Element, Pointer);
}

Expr *Module::addressOf(Expr *Place) {
  if (Place->is(Op::Deref))
    return Place->operand();
  return expr(Op::AddressOf, pointerInto(*this, Place, Place->Ty), Place);
}

Expr *Module::decay(Expr *Array) {
  return expr(Op::Decay, pointerInto(*this, Array, Array->Ty->Element), Array);
}

Expr *Module::cast(Expr *Value, const Type *Ty) { return expr(Op::Cast, valueType(Ty), Value); }

Expr *Module::convert(Expr *Value, const Type *Ty) {
  if (Value->is(Op::Null) && Ty->isPointer())
    return zero(Ty);
  bool SameTarget = Ty->isPointer() && Value->Ty->isPointer() && Ty->Spaces == Value->Ty->Spaces &&
                    sameType(Ty->Element, Value->Ty->Element);
  if (SameTarget) {
    const Type *From = Value->Ty->Element->leaf(), *To = Ty->Element->leaf();
    // Adding volatile changes what an access means, and C never drops a qualifier by itself.
    if (From->Volatile == To->Volatile && From->Const <= To->Const)
      return Value;
  } else if (sameType(Value->Ty, Ty)) {
    return Value;
  }
  Expr *E = cast(Value, Ty);
  E->Implicit = true;
  return E;
}

Expr *Module::logicalNot(Expr *Value) {
  if (Value->is(Op::Not))
    return Value->operand();
  return expr(Op::Not, boolType(), convert(Value, boolType()));
}

Expr *Module::binary(Op Kind, Expr *Left, Expr *Right) {
  Expr *E = expr(Kind, valueType(Left->Ty), {Left, Right});
  if (E->isLogical()) {
    E->Operands = {convert(Left, boolType()), convert(Right, boolType())};
  } else if (E->isShift()) {
    E->Ty = promoted(Left->Ty);
    E->Operands[0] = convert(Left, E->Ty);
  } else if (Left->Ty->isArithmetic() && Right->Ty->isArithmetic()) {
    E->Ty = commonType(Left->Ty, Right->Ty);
    E->Operands = {convert(Left, E->Ty), convert(Right, E->Ty)};
  } else if (Right->Ty->isPointer()) {
    E->Ty = Left->Ty->isPointer() ? longType() : valueType(Right->Ty);
  }
  if (E->isLogical() || E->isComparison())
    E->Ty = boolType();
  return E;
}

Expr *Module::conditional(Expr *Condition, Expr *Then, Expr *Else) {
  const Type *Ty = valueType(Then->is(Op::Null) ? Else->Ty : Then->Ty);
  if (Ty->isPointer() && Else->Ty->Element->leaf()->Const)
    Ty = valueType(Else->Ty);
  return expr(Op::Conditional, Ty, {convert(Condition, boolType()), Then, Else});
}

Expr *Module::assign(Expr *Place, Expr *Value) {
  return expr(Op::Assign, valueType(Place->Ty), {Place, convert(Value, Place->Ty)});
}

Expr *Module::call(Function *Callee, llvm::ArrayRef<Expr *> Arguments) {
  Expr *E = expr(Op::Call, Callee->Result, Arguments);
  E->Callee = Callee;
  for (auto [Argument, Parameter] : llvm::zip(E->Operands, Callee->Parameters))
    Argument = convert(Argument, Parameter->Ty);
  return E;
}

Expr *Module::builtin(BuiltinKind Kind, llvm::StringRef Pattern, const Type *Ty,
                      llvm::ArrayRef<Expr *> Arguments) {
  Expr *E = expr(Op::BuiltinCall, valueType(Ty), Arguments);
  Builtin Row(Kind, Pattern.str());
  auto Fill = [&](llvm::StringRef Placeholder, llvm::StringRef Text) {
    bool Found = llvm::StringRef(Row.Pattern).contains(Placeholder);
    if (Found)
      Row.Pattern = replaced(Row.Pattern, Placeholder, Text);
    return Found;
  };
  if (Fill("$whole ", ""))
    Row.Traits |= AwaitsWholeWarp;
  if (!emulatesWarps())
    Fill("$lanes, ", "");
  Fill("$lanes", emulatesWarps() ? "$scratch, $active" : "");
  if (size_t Mask = Row.Pattern.find("$m"); Mask != std::string::npos) {
    Row.Pattern.erase(Mask + 1, 1);
    Row.MaskOperand = Row.Pattern[Mask + 1] - '0';
  }
  auto Takes = [&](llvm::StringRef Placeholder) {
    return Fill(Placeholder, "$" + std::to_string(E->Operands.size()));
  };
  if (Takes("$active")) {
    Row.ActiveOperand = E->Operands.size();
    E->Operands.push_back(boolean(true));
  }
  for (auto [Placeholder, Which] : {std::pair{"$scratch", Storage::Scratch},
                                    {"$heap", Storage::Heap},
                                    {"$status", Storage::Status},
                                    {"$launches", Storage::LaunchQueue},
                                    {"$error", Storage::LastError}})
    if (Takes(Placeholder)) {
      Expr *Object = ref(implicitVariable(Which));
      E->Operands.push_back(Object->Ty->isArray() ? decay(Object) : addressOf(Object));
      Row.UsesHeap |= Which == Storage::Heap;
    }
  E->Row = &Builtins.try_emplace({Kind, Row.Pattern}, Row).first->second;
  return E;
}

Expr *Module::sequence(Block Body, Expr *Result) {
  if (Body.empty() && Result)
    return Result;
  if (!Result && Body.size() == 1 && Body[0]->is(StmtKind::Evaluate) &&
      Body[0]->Value->Ty->isVoid())
    return Body[0]->Value;
  Expr *E =
      Result ? expr(Op::Sequence, valueType(Result->Ty), Result) : expr(Op::Sequence, voidType());
  E->Body = std::move(Body);
  return E;
}

Expr *Module::fail(Failure Code) {
  return builtin(BuiltinKind::Effect, "cu2cl_fail($status, $0)", voidType(),
                 integer(int(Code), uintType()));
}

Stmt *Module::stmt(StmtKind Kind, Expr *Value, Block Body, Block Else) {
  Stmt *S = create(Stmt{Kind});
  S->Value = Value;
  S->Body = std::move(Body);
  S->Else = std::move(Else);
  if (Value)
    S->Loc = Value->Loc;
  return S;
}

Stmt *Module::declare(Variable *Var, Expr *Initializer) {
  if (Initializer && !Var->Ty->isArray())
    Initializer = convert(Initializer, Var->Ty);
  Stmt *S = stmt(StmtKind::Declare, Initializer);
  S->Var = Var;
  return S;
}

Stmt *Module::ifThen(Expr *Condition, Block Then, Block Else) {
  if (Then.empty() && !Else.empty())
    return stmt(StmtKind::If, logicalNot(Condition), std::move(Else));
  return stmt(StmtKind::If, convert(Condition, boolType()), std::move(Then), std::move(Else));
}

Stmt *Module::blockBarrier() {
  return evaluate(builtin(BuiltinKind::Barrier,
                          "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)", voidType(), {}));
}

Stmt *Module::jump(StmtKind Kind, Label *Target) {
  Stmt *S = stmt(Kind);
  S->Target = Target;
  return S;
}

Stmt *Module::countingLoop(Variable *Counter, Expr *From, Expr *To, Block Body) {
  Stmt *Loop = stmt(StmtKind::For, binary(Op::Less, ref(Counter), To), std::move(Body));
  Loop->Init = {declare(Counter, From)};
  Loop->Step = expr(Op::PreIncrement, Counter->Ty, ref(Counter));
  return Loop;
}

void Module::initialize(Expr *Place, Expr *Value, Block &Out) {
  const Type *Ty = Place->Ty;
  if (!Ty->isArray()) {
    Out.push_back(store(Place, Value));
    return;
  }
  auto Element = [&](Expr *Index) { return subscript(copy(*this, Place), Index); };
  int64_t Done = 0;
  if (Value->is(Op::String))
    for (char Byte : llvm::StringRef(Value->Text).take_front(Ty->Count))
      initialize(Element(integer(Done++)), integer(Byte), Out);
  if (Value->is(Op::List))
    for (Expr *Operand : Value->Operands)
      initialize(Element(integer(Done++)), Operand, Out);
  if (uint64_t(Done) == Ty->Count && !Ty->CountExpr)
    return;
  Variable *Counter = variable("i", intType());
  bool IsCopy = !Value->is(Op::List) && !Value->is(Op::String);
  Block Body;
  initialize(Element(ref(Counter)), IsCopy ? subscript(Value, ref(Counter)) : zero(Ty->Element),
             Body);
  Out.push_back(countingLoop(Counter, integer(Done), countOf(Ty), std::move(Body)));
}

Variable *Module::variable(std::string Name, const Type *Ty) {
  Variable *Var = create<Variable>();
  Var->Name = std::move(Name);
  Var->Ty = Ty;
  return Var;
}

Expr *Module::temporary(std::string Name, Expr *Value, Block &Out) {
  Variable *Var = variable(std::move(Name), valueType(Value->Ty));
  Out.push_back(declare(Var, Value));
  return ref(Var);
}

Function *Module::helperFunction(std::string Name, const Type *Result,
                                 std::vector<Variable *> Params) {
  Function *F = create<Function>();
  F->Name = std::move(Name);
  F->Result = valueType(Result);
  F->Parameters = std::move(Params);
  F->IsLibrary = true;
  return F;
}

Variable *Module::implicitVariable(Storage Kind) {
  Variable *&Var = ImplicitVariables[Kind];
  if (Var)
    return Var;
  if (Kind == Storage::Scratch) {
    Constant *Words = create<Constant>();
    Words->Name = "CU2CL_SCRATCH_WORDS";
    Words->Ty = intType();
    Words->Predefined = true;
    Var = variable("scratch", arrayOf(withQualifiers(uintType(), false, true), 1, ref(Words)));
  } else if (Kind == Storage::Heap) {
    Var = variable("heap", arrayOf(ulongType(), 1));
  } else if (Kind == Storage::LastError) {
    Var = variable("last_error", intType());
  } else {
    Var = variable(Kind == Storage::Status ? "status" : "launches", arrayOf(uintType(), 1));
  }
  Var->Kind = Kind;
  return Var;
}

} // namespace cu2cl::ir

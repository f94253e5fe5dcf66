// With --demote-fp64, computes in float where the source computes in double. A double in memory
// keeps its 8 bytes, so no layout changes and the host sees doubles. The front end has already
// chosen the float form of each built-in function that has one.
//
//     y[i] = x * 0.5;   ->   y[i] = cu2cl_store_double(x * 0.5f);

#include "Passes.h"
#include "cu2cl/IR/Effects.h"
#include "llvm/ADT/SetVector.h"

namespace cu2cl::ir {
namespace {

bool isDoubles(const Type *Ty) { return (Ty->isVector() ? Ty->Element : Ty)->isDouble(); }

class Demoter {
public:
  Demoter(Module &M, Reporter &Report) : M(M), Report(Report) {
    StoredName = M.create<Typedef>();
    StoredName->Name = "stored_double";
    StoredName->Notes.Leading = {"// The bits of a double in memory."};
    StoredName->Underlying = M.ulongType();
  }

  void run() {
    Globals.insert_range(M.DeviceVariables);
    std::vector<Function *> Functions = functionsOf(M);
    for (Function *F : Functions)
      function(F);
    for (Function *F : Functions)
      mapTypes(F, [&](const Type *Ty) { return computed(Ty); });
    for (size_t I = 0; I < Globals.size(); ++I)
      global(Globals[I]);
    for (Record *Rec : M.records())
      for (Field &Member : Rec->Fields)
        Member.Ty = stored(Member.Ty);
  }

private:
  /// The type of an object in memory.
  const Type *stored(const Type *Ty) {
    Type Result = *Ty;
    if (Ty->isDouble()) {
      Result.Kind = TypeKind::Integer;
      Result.Sugar = StoredName;
    } else if (Ty->Element && stored(Ty->Element) != Ty->Element) {
      Result.Element = Ty->isVector() ? M.ulongType() : stored(Ty->Element);
      Result.Sugar = nullptr;
    }
    return M.type(Result);
  }

  /// The type of a value.
  const Type *computed(const Type *Ty) {
    if (!isDoubles(Ty))
      return stored(Ty);
    const Type *Float = M.floatType(32);
    return M.withQualifiers(Ty->isVector() ? M.vectorOf(Float, Ty->Count) : Float, Ty->Const,
                            Ty->Volatile);
  }

  Expr *conversion(llvm::StringRef Name, const Type *To, Expr *Value) {
    return M.builtin(BuiltinKind::Pure,
                     ("cu2cl_" + Name + (To->isVector() ? "2($0)" : "($0)")).str(), To, Value);
  }

  Expr *load(Expr *Bits, const Type *Doubles) {
    Expr *Value = conversion("load_double", computed(Doubles), Bits);
    Loads.insert(Value);
    return Value;
  }

  /// A copy keeps every bit, and so does a constant.
  Expr *store(Expr *Value, const Type *Doubles) {
    if (Loads.contains(Value))
      return Value->operand();
    if (Value->is(Op::Float))
      return M.hexadecimal(llvm::bit_cast<uint64_t>(Value->FloatValue),
                           stored(M.valueType(Doubles)));
    return conversion("store_double", stored(Doubles), M.convert(Value, computed(Doubles)));
  }

  /// Whether it is in memory, or part of a struct.
  bool isStored(const Expr *E) const {
    if (E->is(Op::Member))
      return E->operand()->Ty->isRecord() || isStored(E->operand());
    return E->Var ? E->Var->Kind != Storage::Private || InMemory.contains(E->Var) : E->isPlace();
  }

  void function(Function *F) {
    Current = F;
    forEachAddressTaken(F->Body, [&](Variable *Var, Expr *) { InMemory.insert(Var); });
    Block Opening = openParameters(F);
    statements(F->Body);
    F->Body.insert(F->Body.begin(), Opening.begin(), Opening.end());
    forEachVariable(F, [&](Variable *Var) {
      if (Var->Kind != Storage::Private || InMemory.contains(Var))
        Var->Ty = stored(Var->Ty);
    });
  }

  /// A kernel is given stored doubles, and a function computed ones.
  Block openParameters(Function *F) {
    Block Opening;
    for (Variable *&Parameter : F->Parameters) {
      const Type *Ty = Parameter->Ty;
      if (!isDoubles(Ty) || F->IsKernel == InMemory.contains(Parameter))
        continue;
      Variable *Own = std::exchange(Parameter, M.create(*Parameter));
      Parameter->Name += "_arg";
      Parameter->Ty = F->IsKernel ? stored(Ty) : computed(Ty);
      Opening.push_back(M.declare(Own));
      Opening.back()->Value =
          F->IsKernel ? load(M.ref(Parameter), Ty) : store(M.ref(Parameter), Ty);
    }
    return Opening;
  }

  void statements(Statements Body) {
    for (Stmt *S : Body) {
      statements(S->Init);
      if (S->Asm && llvm::any_of(S->Operands, [](const Expr *E) { return isDoubles(E->Ty); }))
        refuse(S->Loc);
      forEachRoot(S, [&](Expr *&Root) { Root = value(Root); });
      if (S->Var && S->Value && isDoubles(S->Var->Ty) && InMemory.contains(S->Var))
        S->Value = store(S->Value, S->Var->Ty);
      if (S->is(StmtKind::Evaluate) && Loads.contains(S->Value))
        S->Value = S->Value->operand();
      statements(S->Body);
      statements(S->Else);
    }
  }

  void refuse(Location At) {
    Report.error(diag::HostVisibleDouble, Current, At, "this depends on the 64 bits of a double");
  }

  /// Lowers the operands of a place, and gives it the type that it has in memory.
  Expr *place(Expr *E) {
    if (E->Var && E->Var->Kind != Storage::Private)
      Globals.insert(E->Var);
    bool Stored = isStored(E);
    for (Expr *&Operand : E->Operands)
      Operand = E->is(Op::Member) && (Operand->isPlace() || isStored(Operand)) ? place(Operand)
                                                                               : value(Operand);
    if (Stored)
      E->Ty = stored(E->Ty);
    return E;
  }

  Expr *value(Expr *E) {
    const Type *Ty = E->Ty;
    if (E->isPlace() || E->is(Op::Member))
      return isStored(E) && isDoubles(Ty) ? load(place(E), Ty) : place(E);
    if (E->isStore() && isDoubles(Ty) && isStored(E->operand()))
      return update(E);
    bool WasWide = llvm::any_of(E->Operands, [](const Expr *Part) { return isDoubles(Part->Ty); });
    auto Pointers = llvm::map_to_vector(E->Operands, [](const Expr *Part) {
      return Part->Ty->isPointer() && isDoubles(Part->Ty->Element) ? Part->Ty->Element : nullptr;
    });
    statements(E->Body);
    for (auto [Index, Operand] : llvm::enumerate(E->Operands)) {
      const Type *Given = Operand->Ty;
      Operand = Index == 0 && E->takesPlace() ? place(Operand) : value(Operand);
      if (E->is(Op::List) && !Ty->isVector() && isDoubles(Given))
        Operand = store(Operand, Given);
    }
    if (E->Measured)
      E->Measured = stored(E->Measured);
    if (E->Const)
      constant(E->Const);
    if (E->Row && (WasWide || isDoubles(Ty)))
      refuse(E->Loc);
    return E->Row && llvm::any_of(Pointers, [](const Type *To) { return To; })
               ? throughPointers(E, Pointers)
               : E;
  }

  Expr *update(Expr *E) {
    const Type *Ty = E->Ty;
    if (E->is(Op::Assign))
      return load(M.assign(place(E->operand()), store(value(E->operand(1)), Ty)), Ty);
    Block Code;
    if (!E->isStep())
      E->Operands[1] = value(E->operand(1));
    Expr *Target = place(E->operand());
    if (!isInert(Target) || (!E->isStep() && !isInert(E->operand(1)))) {
      if (!E->isStep())
        E->Operands[1] = M.temporary("operand", E->operand(1), Code);
      Target = M.deref(M.temporary("address", M.addressOf(Target), Code));
    }
    Expr *Old = load(copy(M, Target), Ty);
    bool GivesOld = E->is(Op::PostIncrement) || E->is(Op::PostDecrement);
    if (GivesOld)
      Old = M.temporary("old", Old, Code);
    Op Operation = !E->isStep()                                          ? E->Operation
                   : E->is(Op::PreIncrement) || E->is(Op::PostIncrement) ? Op::Add
                                                                         : Op::Sub;
    Expr *Store = M.assign(
        Target, store(M.binary(Operation, Old, E->isStep() ? M.integer(1) : E->operand(1)), Ty));
    if (GivesOld)
      Code.push_back(M.evaluate(Store));
    return M.sequence(std::move(Code), GivesOld ? copy(M, Old) : load(Store, Ty));
  }

  /// A built-in function for floats that was given the address of a double.
  Expr *throughPointers(Expr *Call, llvm::ArrayRef<const Type *> Pointees) {
    auto Object = [&](Expr *Pointer, const Type *Pointee) {
      Pointer->Ty = M.pointerTo(stored(Pointee));
      return M.expr(Op::Deref, Pointer->Ty->Element, Pointer);
    };
    if (Call->calls(BuiltinKind::Accumulate))
      return M.builtin(BuiltinKind::Accumulate, "cu2cl_atomic_add_stored_$s0($0, $1)", Call->Ty,
                       Call->Operands);
    if (Call->calls(BuiltinKind::Load))
      return load(Object(Call->operand(), Pointees[0]), Pointees[0]);
    if (Call->calls(BuiltinKind::Reload)) {
      const Type *Fresh = M.withQualifiers(Pointees[0], true, true);
      return load(Object(M.cast(Call->operand(), M.pointerTo(Fresh)), Fresh), Pointees[0]);
    }
    Block Code, After;
    for (auto [Operand, Pointee] : llvm::zip(Call->Operands, Pointees)) {
      if (!Pointee || !Call->has(WritesMemory))
        continue;
      Expr *Result = M.temporary("part", M.zero(computed(Pointee)), Code);
      After.push_back(M.store(Object(Operand, Pointee), store(copy(M, Result), Pointee)));
      Operand = M.addressOf(Result);
    }
    Expr *Result = Call->Ty->isVoid() ? (Code.push_back(M.evaluate(Call)), nullptr)
                                      : M.temporary("value", Call, Code);
    append(Code, After);
    return M.sequence(std::move(Code), Result);
  }

  void constant(Constant *Const) {
    if (!Const->Ty || !Constants.insert(Const).second)
      return;
    if (llvm::StringRef Name = Const->Name; Const->Predefined && Const->Ty->isDouble())
      Const->Name = Name.consume_front("DBL_") ? "FLT_" + Name.str()
                    : Name == "HUGE_VAL"       ? "HUGE_VALF"
                    : Name.starts_with("M_")   ? Name.str() + "_F"
                                               : Name.str();
    Const->Ty = computed(Const->Ty);
    if (Const->Value)
      forEachExpr(Const->Value, [&](Expr *&E) {
        E->Ty = computed(E->Ty);
        if (E->Measured)
          E->Measured = stored(E->Measured);
        if (E->Const)
          constant(E->Const);
      });
  }

  void global(Variable *Var) {
    if (Var->Ty->holds(TypeKind::Float) || Var->Ty->holds(TypeKind::Vector)) {
      bool HasDoubles = false;
      if (Var->Initializer)
        forEachExpr(Var->Initializer, [&](Expr *&E) {
          HasDoubles |= E->Ty->isDouble();
          if (E->is(Op::Float) && E->Ty->isDouble())
            E = store(E, E->Ty);
        });
      if (HasDoubles ||
          (Var->Written && contains(Var->Written, [](const Expr *E) { return E->Ty->isDouble(); })))
        Var->Written = nullptr;
    }
    for (Expr *Value : {Var->Initializer, Var->Written})
      if (Value)
        forEachExpr(Value, [&](Expr *&E) {
          E->Ty = stored(E->Ty);
          if (E->Var)
            Globals.insert(E->Var);
        });
    Var->Ty = stored(Var->Ty);
  }

  Module &M;
  Reporter &Report;
  Typedef *StoredName;
  const Function *Current = nullptr;
  /// The private variables whose address is taken.
  llvm::DenseSet<const Variable *> InMemory;
  llvm::SetVector<Variable *> Globals;
  llvm::DenseSet<const Expr *> Loads;
  llvm::DenseSet<const Constant *> Constants;
};

} // namespace

void demoteDoubles(Module &M, Reporter &Report) { Demoter(M, Report).run(); }

} // namespace cu2cl::ir

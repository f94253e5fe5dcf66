// Each number in a thread's variables has a slot of 64 bits. Shared memory is copied by bytes.

#include "ParkedState.h"
#include "llvm/ADT/StringExtras.h"

namespace cu2cl::ir {
namespace {

bool isKeptAsBytes(const Type *Ty) {
  return Ty->Rec && (Ty->Rec->IsUnion || Ty->Rec->hasOverlappingFields());
}

bool hidesMovingPointer(const Type *Ty) {
  Ty = Ty->leaf();
  if (isKeptAsBytes(Ty))
    return movingSpacesIn(Ty);
  return Ty->Rec &&
         llvm::any_of(Ty->Rec->Fields, [](const Field &F) { return hidesMovingPointer(F.Ty); });
}

} // namespace

ParkedState::Amount ParkedState::Amount::operator+(const Amount &Other) const {
  Amount Sum = {Fixed + Other.Fixed, Terms};
  llvm::append_range(Sum.Terms, Other.Terms);
  return Sum;
}

ParkedState::ParkedState(Module &M, Reporter &Report, Function *Kernel, Variable *Parking,
                         bool Alike)
    : M(M), Report(Report), Kernel(Kernel), Parking(Parking),
      ParkedShared(M.variable("parked_shared", M.pointerTo(M.integerType(8, false), GlobalSpace))),
      Alike(Alike), Hidden(Kernel) {
  forEachVariable(Kernel, [&](Variable *Var) {
    if (Var->Kind == Storage::Shared || Var->delivers(Storage::DynamicShared))
      Shared.push_back(Var);
  });
  if (Hidden.Store)
    Report.error(diag::UnsupportedPointer, Hidden.Storer, Hidden.Store->Loc,
                 "this stores an address in shared or private memory, which can move at a "
                 "grid-wide sync");
}

Expr *ParkedState::spell(const Amount &Value) {
  Expr *Sum = Value.Fixed || Value.Terms.empty() ? M.integer(Value.Fixed) : nullptr;
  for (const Expr *Term : Value.Terms)
    Sum = Sum ? M.binary(Op::Add, Sum, copy(M, Term)) : copy(M, Term);
  return M.convert(Sum, M.intType());
}

ParkedState::Amount ParkedState::slotsOf(const Type *Ty) {
  if (isKeptAsBytes(Ty))
    return {0, {M.cast(M.sizeOf(Ty), M.intType())}};
  Amount Sum;
  if (Ty->Rec) {
    for (const Field &F : Ty->Rec->Fields)
      Sum = Sum + slotsOf(F.Ty);
    return Sum;
  }
  if (!Ty->isArray())
    return {Ty->isVector() ? int64_t(Ty->Count) : 1, {}};
  Amount Each = slotsOf(Ty->Element);
  if (Each.Terms.empty() && !Ty->CountExpr)
    return {Each.Fixed * int64_t(Ty->Count), {}};
  Expr *Count = M.convert(M.countOf(Ty), M.intType());
  return {0, {Ty->Element->isScalar() ? Count : M.binary(Op::Mul, Count, spell(Each))}};
}

ParkedState::Amount ParkedState::firstSlotOf(Variable *Var) {
  if (!FirstSlots.try_emplace(Var, Slots).second)
    return FirstSlots[Var];
  if (Hidden.areIn(Var) || hidesMovingPointer(Var->Ty))
    Report.error(diag::UnsupportedPointer, Kernel, Var->Loc,
                 "'" + Var->Name +
                     "' keeps an address in shared or private memory over a grid-wide sync, and is "
                     "not a pointer");
  Var->Ty = M.withoutConst(Var->Ty);
  return std::exchange(Slots, Slots + slotsOf(Var->Ty));
}

void ParkedState::forEachNumber(Expr *Place, const Amount &Slot, NumberVisitor Visit, Block &Out) {
  const Type *Ty = Place->Ty;
  if (Ty->isScalar())
    return Out.push_back(Visit(Place, spell(Slot)));
  if (!Ty->isArray() && !isKeptAsBytes(Ty)) {
    Amount Next = Slot;
    for (unsigned I = 0; I < (Ty->Rec ? Ty->Rec->Fields.size() : Ty->Count); ++I) {
      Expr *Part = M.member(copy(M, Place), I);
      forEachNumber(Part, Next, Visit, Out);
      Next = Next + slotsOf(Part->Ty);
    }
    return;
  }
  Variable *Index = M.variable("i", M.intType());
  Expr *Base = Ty->isArray()
                   ? Place
                   : M.cast(M.addressOf(Place), M.pointerTo(M.integerType(8, false), PrivateSpace));
  Expr *Element = M.subscript(Base, M.ref(Index)), *Offset = M.ref(Index);
  if (!Element->Ty->isScalar())
    Offset = M.binary(Op::Mul, Offset, spell(slotsOf(Element->Ty)));
  Block Body;
  forEachNumber(Element, Slot + Amount{0, {Offset}}, Visit, Body);
  if (!Body.empty())
    Out.push_back(M.countingLoop(Index, M.integer(0),
                                 Ty->isArray() ? M.countOf(Ty) : spell(slotsOf(Ty)), Body));
}

Expr *ParkedState::call(BuiltinKind Kind, llvm::StringRef Name, const Type *Ty,
                        llvm::ArrayRef<Expr *> Arguments) {
  std::string Pattern = Name.str() + "($0";
  llvm::SmallVector<Expr *> Operands = {M.ref(Parking)};
  for (Expr *Argument : Arguments) {
    Pattern += ", $" + std::to_string(Operands.size());
    Operands.push_back(Argument);
  }
  return M.builtin(Kind, Pattern + ")", Ty, Operands);
}

Expr *ParkedState::pure(llvm::StringRef Pattern, const Type *Ty, llvm::ArrayRef<Expr *> Arguments) {
  return M.builtin(BuiltinKind::Pure, Pattern, Ty, Arguments);
}

std::vector<Variable *> ParkedState::targetsOf(const Type *Pointer, Variables Addressed) const {
  std::vector<Variable *> Targets;
  if (movingSpacesIn(Pointer) & LocalSpace)
    Targets = Shared;
  if (movingSpacesIn(Pointer) & PrivateSpace)
    llvm::append_range(Targets, Addressed);
  return Targets;
}

Expr *ParkedState::startOf(Variable *Object) {
  if (Object->delivers(Storage::DynamicShared))
    return M.ref(Object);
  return Object->Ty->isArray() ? M.decay(M.ref(Object)) : M.addressOf(M.ref(Object));
}

Expr *ParkedState::sizeOf(Variable *Object) {
  if (Object->delivers(Storage::DynamicShared))
    return M.cast(call(BuiltinKind::Pure, "cu2cl_dynamic_bytes", M.uintType()), M.intType());
  return M.cast(M.sizeOf(Object->Ty), M.intType());
}

Expr *ParkedState::tagged(Expr *Pointer) {
  if (!Pointer->Ty->isPointer() || Pointer->Ty->Spaces == GlobalSpace)
    return M.cast(Pointer, M.ulongType());
  return M.builtin(BuiltinKind::Tag, "cu2cl_tag_$s0($0)", M.ulongType(), Pointer);
}

Expr *ParkedState::toBits(Expr *Value, Variables Addressed) {
  const Type *Ty = Value->Ty;
  if (Ty->isFloat()) {
    const Type *Bits = M.integerType(Ty->Bits, false);
    Value = pure("as_" + builtinTypeName(Bits) + "($0)", Bits, Value);
  }
  Expr *Best = nullptr;
  for (auto [Index, Object] : llvm::enumerate(targetsOf(Ty, Addressed))) {
    Expr *Offset =
        pure("cu2cl_relative($0, $1, $2, $3)", M.longType(),
             {tagged(copy(M, Value)), M.integer(Index), tagged(startOf(Object)), sizeOf(Object)});
    Best = Best ? pure("max($0, $1)", M.longType(), {Best, Offset}) : Offset;
  }
  return M.convert(Best ? Best : Ty->isPointer() ? tagged(Value) : Value, M.ulongType());
}

Expr *ParkedState::fromBits(Expr *Bits, const Type *Ty, Variables Addressed) {
  for (auto [Index, Object] : llvm::enumerate(targetsOf(Ty, Addressed)))
    Bits = pure("cu2cl_absolute($0, $1, $2)", M.ulongType(),
                {Bits, M.integer(Index), tagged(startOf(Object))});
  if (Ty->isFloat())
    return pure("as_" + builtinTypeName(Ty) + "($0)", Ty,
                M.cast(Bits, M.integerType(Ty->Bits, false)));
  if (Ty->isPointer() && Ty->Spaces != GlobalSpace)
    Bits = pure(std::string("cu2cl_untag_") + spaceName(Ty->Spaces) + "($0)",
                M.pointerTo(M.voidType(), Ty->Spaces), Bits);
  return Ty->isPointer() ? M.cast(Bits, Ty) : Bits;
}

/// Returns the number of bytes.
ParkedState::Amount ParkedState::copyShared(bool Saves, Expr *First, Expr *Stride, Block &Out) {
  Amount Offset;
  for (Variable *Object : Shared) {
    Variable *Index = M.variable("i", M.intType());
    Expr *From = M.subscript(M.ref(ParkedShared), spell(Offset + Amount{0, {M.ref(Index)}}));
    Expr *To = M.subscript(
        M.cast(startOf(Object), M.pointerTo(M.integerType(8, false), LocalSpace)), M.ref(Index));
    if (Saves)
      std::swap(From, To);
    Stmt *Loop = M.countingLoop(Index, copy(M, First), sizeOf(Object), {M.store(To, From)});
    Loop->Step = M.expr(Op::CompoundAssign, Index->Ty, {M.ref(Index), copy(M, Stride)});
    Out.push_back(Loop);
    Offset.Terms.push_back(sizeOf(Object));
  }
  return Offset;
}

static Expr *ownNumber(Module &M) {
  return M.builtin(BuiltinKind::Lane, "(int)cu2cl_thread_in_block()", M.intType(), {});
}

static Expr *blockSize(Module &M) {
  return M.builtin(BuiltinKind::Pure, "(int)cu2cl_threads_in_block()", M.intType(), {});
}

void ParkedState::saveShared(Block &Out) {
  if (Alike) {
    copyShared(/*Saves=*/true, ownNumber(M), blockSize(M), Out);
    return;
  }
  // Those that have left the kernel cannot help.
  Expr *Count =
      M.temporary("stopping",
                  M.builtin(BuiltinKind::Barrier, "cu2cl_syncthreads_count($scratch, $active, $0)",
                            M.intType(), M.boolean(true)),
                  Out);
  Expr *Turn =
      M.builtin(BuiltinKind::Effect, "(int)cu2cl_turn($0)", M.intType(), M.ref(ParkedShared));
  copyShared(/*Saves=*/true, M.temporary("turn", M.binary(Op::Rem, Turn, copy(M, Count)), Out),
             Count, Out);
}

Stmt *ParkedState::waitOrStop(Expr *Arrives, int64_t Point, Variables Live, Variables Addressed) {
  Block Stop;
  if (M.targetHas(target::Feature::Warps))
    Arrives = M.binary(
        Op::And, Arrives,
        M.logicalNot(M.builtin(BuiltinKind::Barrier, "cu2cl_grid_meets($scratch, $active, $0)",
                               M.boolType(), M.ref(Parking))));
  else if (!Shared.empty() && Alike)
    Stop.push_back(M.blockBarrier());
  if (!Shared.empty())
    saveShared(Stop);
  auto Save = [&](Expr *Place, Expr *Slot) {
    return M.evaluate(
        call(BuiltinKind::Effect, "cu2cl_park", M.voidType(), {Slot, toBits(Place, Addressed)}));
  };
  for (Variable *Var : Live)
    forEachNumber(M.ref(Var), firstSlotOf(Var), Save, Stop);
  append(Stop,
         {M.evaluate(call(BuiltinKind::Effect, "cu2cl_stop_at", M.voidType(), M.integer(Point))),
          M.stmt(StmtKind::Return)});
  return M.ifThen(Arrives, std::move(Stop));
}

Block ParkedState::restore(Variables Live, Variables Addressed) {
  Block Out;
  // What the block had alike it gets back alike, and the rest varies by its other assignments.
  auto Load = [&](Expr *Place, Expr *Slot) {
    Expr *Bits = call(BuiltinKind::Load, "cu2cl_parked", M.ulongType(), Slot);
    return M.store(Place, fromBits(Bits, Place->Ty, Addressed));
  };
  for (Variable *Var : Live) {
    Amount First = firstSlotOf(Var);
    forEachNumber(M.ref(Var), First, Load, Out);
  }
  return Out;
}

void ParkedState::open(Variable *Resume, Block &Out) {
  Block Copies;
  Amount Bytes = copyShared(/*Saves=*/false, ownNumber(M), blockSize(M), Copies);
  auto WithSizes = [&](BuiltinKind Kind, const char *Name, const Type *Ty) {
    return call(Kind, Name, Ty, {spell(Slots), spell(Bytes)});
  };
  Out.push_back(M.declare(Resume, WithSizes(Alike ? BuiltinKind::Load : BuiltinKind::Lane,
                                            "cu2cl_resume_point", M.intType())));
  Out.back()->Notes.Leading = {
      "// A launch that goes on after a grid-wide sync skips the code until `resume` is 0 again."};
  Out.push_back(M.evaluate(WithSizes(BuiltinKind::Effect, "cu2cl_begin_phase", M.voidType())));
  if (Shared.empty())
    return;
  append(Out, {M.declare(ParkedShared,
                         WithSizes(BuiltinKind::Pure, "cu2cl_parked_shared", ParkedShared->Ty)),
               M.ifThen(call(BuiltinKind::Pure, "cu2cl_resumes", M.boolType()), std::move(Copies)),
               M.blockBarrier()});
}

} // namespace cu2cl::ir

// A kernel's parameter cannot be a bool, a pointer to a pointer, or a struct that holds a pointer
// or a bool. Such a parameter arrives as integers of the same layout, and the kernel converts it.
//
//     kernel void k(View view)   ->   kernel void k(View_arg view_arg) {
//                                       View view = to_View(view_arg);

#include "Passes.h"
#include "Spaces/Conversions.h"
#include "cu2cl/IR/FirstUses.h"
#include "llvm/ADT/DenseSet.h"

namespace cu2cl::ir {
namespace {

constexpr uint64_t WordBytes = 8;

bool isRefused(const Type *Ty) { return Ty->holds(TypeKind::Pointer) || Ty->holds(TypeKind::Bool); }

/// Has an `aligned` attribute that the quirk `over-aligned-argument` concerns.
bool isOverAligned(const Type *Ty) {
  const Record *Rec = Ty->leaf()->Rec;
  return Rec && Rec->Alignment > WordBytes && llvm::all_of(Rec->Fields, [&](const Field &F) {
           return F.Ty->alignment() < Rec->Alignment || isOverAligned(F.Ty);
         });
}

void markHostVisible(const Type *Ty) {
  if (Ty->Element)
    markHostVisible(Ty->Element);
  else if (Ty->Rec && !std::exchange(Ty->Rec->HostVisible, true))
    for (const Field &F : Ty->Rec->Fields)
      markHostVisible(F.Ty);
}

bool followsStoredPointer(const Expr *E) {
  if (E->is(Op::Cast))
    return (E->Ty->Spaces & GlobalSpace) && !E->operand()->Ty->isPointer() &&
           !isConstantExpression(E->operand());
  return E->isPlace() && E->Ty->isPointer() && (spaceOf(E) & (GlobalSpace | ConstantSpace));
}

/// Whether it loads a whole struct that holds a pointer.
bool copiesStoredPointers(Function *F) {
  llvm::DenseSet<const Expr *> OnlyLocated;
  forEachExpr(F->Body, [&](Expr *&E) {
    if (E->is(Op::Member) || E->takesPlace())
      OnlyLocated.insert(E->operand());
  });
  return contains(F->Body, [&](const Expr *E) {
    return E->isPlace() && E->Ty->isRecord() && E->Ty->holds(TypeKind::Pointer) &&
           !OnlyLocated.contains(E) && (spaceOf(E) & (GlobalSpace | ConstantSpace));
  });
}

class Legalizer {
public:
  explicit Legalizer(Module &M) : M(M), Convert(M) {
    for (Function *F : functionsOf(M))
      F->UsesStoredPointers =
          copiesStoredPointers(F) || contains(F->Body, [](const Expr *E) {
            return followsStoredPointer(E) || (E->Callee && E->Callee->UsesStoredPointers);
          });
    if (llvm::any_of(M.Kernels, [](const Function *F) { return F->UsesStoredPointers; }))
      Follows =
          firstUses(M, [](const Type *, const Expr *E) { return E && followsStoredPointer(E); });
  }

  void run(Function *Kernel) {
    Block Opening;
    bool FollowsRecord = false;
    Kernel->StoredPointersAt = Follows.lookup(Kernel);
    for (Variable *&Parameter : Kernel->Parameters) {
      // The host hands the pointers in the queue to other kernels.
      bool Launches = Parameter->delivers(Storage::LaunchQueue);
      if ((Launches || (Parameter->Ty->isRecord() && Parameter->Ty->holds(TypeKind::Pointer))) &&
          !std::exchange(Kernel->UsesStoredPointers, true))
        Kernel->StoredPointersAt = Parameter->Loc;
      const Type *Passed = passedType(Parameter, FollowsRecord);
      // A kernel has one signature, whichever targets are chosen.
      FollowsRecord |=
          Parameter->Ty->isRecord() && target::targetsWithQuirk(target::Quirk::OverAlignedArgument);
      if (!sameType(Passed, Parameter->Ty)) {
        Variable *Argument = M.create(*Parameter);
        Argument->Name += "_arg";
        Argument->Ty = Passed;
        Parameter->Restrict = false;
        Opening.push_back(M.declare(Parameter, Convert.convert(M.ref(Argument), Parameter->Ty)));
        Parameter = Argument;
      }
      markHostVisible(Parameter->Ty);
    }
    Kernel->Body.insert(Kernel->Body.begin(), Opening.begin(), Opening.end());
  }

private:
  const Type *passedType(const Variable *Parameter, bool FollowsRecord) {
    const Type *Ty = Parameter->Ty;
    if (!Ty->isPointer())
      return isRefused(Ty) || (FollowsRecord && isOverAligned(Ty)) ? asIntegers(Ty) : Ty;
    SpaceSet Space = Parameter->Delivers ? Parameter->Delivers->space() : GlobalSpace;
    return M.pointerTo(Ty->Element->leaf()->isPointer() ? M.ulongType() : Ty->Element, Space);
  }

  const Type *asIntegers(const Type *Ty) {
    if (!isRefused(Ty) && !isOverAligned(Ty))
      return Ty;
    if (Ty->isArray())
      return M.withElement(Ty, asIntegers(Ty->Element));
    if (!Ty->isRecord())
      return M.integerType(8 * Ty->size(), false);
    if (!Passed.contains(Ty->Rec)) {
      Record *Rec = M.create(*Ty->Rec);
      Rec->Name += "_arg";
      Rec->Notes = {{"// " + Ty->Rec->Name + " as a kernel's argument, which can hold no " +
                     (isRefused(Ty) ? "pointer or bool." : "alignment of its own.")}};
      Rec->Alignment = std::min(Rec->Alignment, WordBytes);
      for (Field &F : Rec->Fields) {
        F.Ty = asIntegers(F.Ty);
        if (F.Ty->alignment() <= Ty->alignment())
          Rec->Alignment = std::max(Rec->Alignment, F.Ty->alignment());
        F.Notes = {};
      }
      Passed[Ty->Rec] = Rec;
    }
    return M.recordType(Passed[Ty->Rec]);
  }

  Module &M;
  Conversions Convert;
  llvm::DenseMap<const Record *, Record *> Passed;
  llvm::MapVector<const Function *, Location> Follows;
};

} // namespace

void legalizeKernelParameters(Module &M, Reporter &) {
  Legalizer L(M);
  for (Function *Kernel : M.Kernels)
    L.run(Kernel);
}

} // namespace cu2cl::ir

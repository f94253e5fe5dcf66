// The remedies for drivers that copy a struct or a union badly. Quirks.def gives the faults.

#include "Lower/Sequencer.h"
#include "Passes.h"

namespace cu2cl::ir {
namespace {

bool hidesAlignment(const Expr *E) {
  return E->is(Op::Cast) && E->Ty->isPointer() && E->Ty->Spaces != PrivateSpace && !E->Related &&
         E->Ty->Element->leaf()->isRecord() &&
         !(E->operand()->Ty->isPointer() && sameType(E->operand()->Ty->Element, E->Ty->Element));
}

bool hasUnprovedAlignment(const Expr *Argument) { return Argument->Ty->alignment() > 1; }

bool isNarrowMember(const Expr *Argument) {
  return Argument->is(Op::Member) && Argument->Ty->alignment() < 4;
}

/// The compiler trusts the type's alignment when it initialises a variable.
void copyArguments(Module &M, Function *F, const EffectAnalysis &Analysis,
                   bool (*NeedsCopy)(const Expr *)) {
  llvm::DenseSet<const Expr *> Arguments;
  forEachExpr(F->Body, [&](Expr *&E) {
    if (E->Callee)
      for (const Expr *Argument : E->Operands)
        if (Argument->Ty->isRecord() && Argument->isPlace() && spaceOf(Argument) != PrivateSpace &&
            rootPointer(Argument) && NeedsCopy(Argument))
          Arguments.insert(Argument);
  });
  if (!Arguments.empty())
    sequence(M, Analysis, F->Body, [&](const Expr *E) { return Arguments.contains(E); });
}

bool hasHoles(const Type *Ty) {
  const Record *Rec = Ty->leaf()->Rec;
  if (!Rec || Rec->IsUnion || Rec->hasOverlappingFields())
    return Ty->leaf()->isBool();
  uint64_t Used = 0;
  for (const Field &F : Rec->Fields)
    Used += hasHoles(F.Ty) ? 0 : F.Ty->size();
  return Used < Rec->Size;
}

void fillIfPacked(const Type *Ty) {
  Record *Rec = Ty->leaf()->Rec;
  if (!Rec)
    return;
  for (const Field &F : Rec->Fields) {
    Rec->CopiedAsWords |= F.Offset % F.Ty->alignment() || F.Ty->alignment() > Rec->Alignment;
    fillIfPacked(F.Ty);
  }
}

} // namespace

void fillPackedArguments(Module &M, Reporter &) {
  for (const Function *Kernel : M.Kernels)
    for (const Variable *Parameter : Kernel->Parameters)
      fillIfPacked(Parameter->Ty);
}

void copyStructArguments(Module &M, Reporter &) {
  std::vector<Function *> Kernels;
  llvm::copy_if(M.Kernels, std::back_inserter(Kernels), [](Function *Kernel) {
    return Kernel->UsesStoredPointers || contains(reachableFunctions(Kernel), hidesAlignment);
  });
  if (Kernels.empty())
    return;
  EffectAnalysis Analysis(M);
  for (Function *F : reachableFunctions(Kernels))
    copyArguments(M, F, Analysis, hasUnprovedAlignment);
}

void copyNarrowArguments(Module &M, Reporter &) {
  EffectAnalysis Analysis(M);
  for (Function *F : reachableFunctions(M.Kernels))
    copyArguments(M, F, Analysis, isNarrowMember);
}

void fillUnions(Module &M, Reporter &) {
  for (Record *Rec : M.records())
    Rec->CopiedAsWords |=
        Rec->IsUnion && Rec->Fields.size() > 1 && llvm::any_of(Rec->Fields, [](const Field &F) {
          return F.Ty->leaf()->isRecord() && hasHoles(F.Ty);
        });
}

} // namespace cu2cl::ir

// A member that has no name in the source stays without one, unless code handles it as a whole.
//
//     dir.as.y   ->   dir.y

#include "Passes.h"
#include "cu2cl/IR/Declarations.h"
#include "llvm/ADT/DenseSet.h"

namespace cu2cl::ir {
namespace {

void giveName(const Type *Ty) {
  while (Ty->Element)
    Ty = Ty->Element;
  if (Ty->Rec)
    Ty->Rec->Anonymous = false;
}

void nameWhatLayoutNeeds(const Record *Rec) {
  for (const Field &F : Rec->Fields) {
    // The zeros of a union are written with the name of its largest member.
    bool IsLargest = Rec->IsUnion && F.Ty->size() > Rec->Fields[0].Ty->size();
    if (!F.Ty->isRecord() || F.Ty->Rec->Fields.empty() || IsLargest || Rec->OneWord ||
        Rec->hasOverlappingFields())
      giveName(F.Ty);
  }
}

void nameWhatCodeNeeds(Function *F) {
  giveName(F->Result);
  forEachVariable(F, [](Variable *Var) { giveName(Var->Ty); });
  llvm::DenseSet<const Expr *> Wholes;
  forEachExpr(F->Body, [&](Expr *&E) {
    for (const Expr *Operand : E->Operands)
      if (Operand->Kind == E->Kind && (E->is(Op::Member) || E->is(Op::List)))
        Wholes.erase(Operand);
    if (E->Measured)
      giveName(E->Measured);
    if (E->Ty->Element ? !E->Ty->isVector() && E->is(Op::Cast)
                       : E->Ty->Rec && E->Ty->Rec->Anonymous)
      Wholes.insert(E);
  });
  for (const Expr *E : Wholes)
    giveName(E->Ty);
}

} // namespace

void keepAnonymousMembers(Module &M, Reporter &) {
  std::vector<Record *> Records = M.records();
  if (llvm::none_of(Records, [](const Record *Rec) { return Rec->Anonymous; }))
    return;
  llvm::for_each(Records, nameWhatLayoutNeeds);
  llvm::for_each(functionsOf(M), nameWhatCodeNeeds);
  for (const Declaration &D : declarationsOf(M))
    if (auto *const *Name = std::get_if<Typedef *>(&D))
      giveName((*Name)->Underlying);
}

} // namespace cu2cl::ir

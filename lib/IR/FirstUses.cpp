#include "cu2cl/IR/FirstUses.h"

namespace cu2cl::ir {

llvm::MapVector<const Function *, Location> firstUses(const Module &M, UsePredicate Needs) {
  llvm::MapVector<const Function *, Location> Found;
  for (Function *F : functionsOf(M)) {
    std::optional<Location> First, InCallee;
    auto Note = [&](const Type *Ty, const Expr *E, Location At) {
      bool Calls = E && E->Callee && Found.contains(E->Callee);
      if (Calls && !E->Callee->IsLibrary && !InCallee)
        InCallee = Found[E->Callee];
      if ((Needs(Ty, E) || (Calls && E->Callee->IsLibrary)) &&
          (!First || (At && (!*First || At.Line < First->Line))))
        First = At;
    };
    Note(F->Result, nullptr, F->Loc);
    forEachVariable(F, [&](Variable *Var) { Note(Var->Ty, nullptr, Var->Loc); });
    forEachExpr(F->Body, [&](Expr *&E) { Note(E->Measured ? E->Measured : E->Ty, E, E->Loc); });
    if (First || InCallee)
      for (const Function *Version : versionsOf(F))
        Found.insert({Version, !First ? *InCallee : *First ? *First : F->Loc});
  }
  return Found;
}

std::optional<Position> firstUse(const Module &M, UsePredicate Needs) {
  for (const auto &[F, At] : firstUses(M, Needs))
    if (!F->IsLibrary || F->IsKernel)
      return At.position();
  return std::nullopt;
}

bool usesDouble(const Type *Ty, const Expr *) {
  for (; Ty->Element; Ty = Ty->Element)
    ;
  return Ty->isDouble() || (Ty->Rec && llvm::any_of(Ty->Rec->Fields, [](const Field &F) {
                              return !F.Ty->leaf()->isPointer() && usesDouble(F.Ty, nullptr);
                            }));
}

/// The heap keeps its lists with them.
bool usesWideAtomic(const Type *, const Expr *E) {
  if (!E || !E->Row)
    return false;
  const Type *Object = E->Row->isAtomic() ? E->operand()->Ty->Element : nullptr;
  return Object ? Object->size() == 8 && !Object->isVector() : E->Row->UsesHeap;
}

} // namespace cu2cl::ir

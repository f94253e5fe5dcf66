#include "MovingAddresses.h"
#include "Spaces/Conversions.h"

namespace cu2cl::ir {

SpaceSet movingSpacesIn(const Type *Ty) {
  constexpr SpaceSet Moving = LocalSpace | PrivateSpace;
  Ty = Ty->leaf();
  if (Ty->Sugar && Ty->Sugar->Name == TaggedPointerName)
    return Moving;
  SpaceSet Spaces = Ty->Spaces & Moving;
  if (Ty->Rec)
    for (const Field &F : Ty->Rec->Fields)
      Spaces |= movingSpacesIn(F.Ty);
  return Spaces;
}

HiddenAddresses::HiddenAddresses(Function *Kernel) {
  std::vector<Function *> Functions = reachableFunctions(Kernel);
  for (size_t Known = ~size_t(0); std::exchange(Known, Holders.size()) != Holders.size();)
    for (const Function *F : Functions)
      follow(F);
}

void HiddenAddresses::follow(const Function *F) {
  auto Flow = [&](const Expr *Value, const Type *Ty, const Entity *To) {
    if (To && !movingSpacesIn(Ty) && isAddress(Value))
      Holders.insert(To);
  };
  forEachStmt(F->Body, [&](Stmt *S) {
    if (S->Value && S->Var)
      Flow(S->Value, S->Var->Ty, S->Var);
    if (S->Value && S->is(StmtKind::Return))
      Flow(S->Value, F->Result, F);
  });
  forEachExpr(F->Body, [&](Expr *&E) {
    if (E->Callee)
      for (auto [Argument, Parameter] : llvm::zip(E->Operands, E->Callee->Parameters))
        Flow(Argument, Parameter->Ty, Parameter);
    if (!E->is(Op::Assign) && !E->is(Op::CompoundAssign))
      return;
    const Expr *Place = E->operand();
    const Variable *Whole = rootVariable(Place);
    bool IsPrivate = spaceOf(Place) == PrivateSpace;
    if (IsPrivate && Whole)
      Flow(E->operand(1), Place->Ty, Whole);
    else if (movingSpacesIn(Place->Ty) ? !IsPrivate : isAddress(E->operand(1)))
      std::tie(Store, Storer) = std::pair(E, F);
  });
}

bool HiddenAddresses::isAddress(const Expr *E) const {
  if (E->Ty->isBool() || E->Ty->isFloat())
    return false;
  if (movingSpacesIn(E->Ty) || E->calls(BuiltinKind::Tag))
    return true;
  if (E->isPlace())
    return Holders.contains(rootVariable(E));
  if (E->Callee)
    return Holders.contains(E->Callee);
  // What is left of it is an alignment, a distance, or a value that was loaded.
  std::optional<int64_t> Mask = E->is(Op::BitAnd) ? integerValue(E->operand(1)) : std::nullopt;
  constexpr int64_t LargestAlignment = 4096;
  if (E->is(Op::Rem) || (Mask && *Mask >= 0 && *Mask < LargestAlignment) ||
      (E->is(Op::Sub) && isAddress(E->operand(1))) || E->has(ReadsMemory))
    return false;
  return llvm::any_of(E->Operands, [&](const Expr *Part) { return isAddress(Part); });
}

} // namespace cu2cl::ir

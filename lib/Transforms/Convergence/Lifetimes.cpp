#include "Lifetimes.h"

namespace cu2cl::ir {

Lifetimes::Lifetimes(Function *Kernel, const EffectAnalysis &Analysis) : Analysis(Analysis) {
  number(Kernel->Body);
  forEachAddressTaken(Kernel->Body, [&](Variable *Var, Expr *) { Addressed.insert(Var); });
  Changed.insert_range(Addressed);
  for (const Variable *Parameter : Kernel->Parameters)
    if (!Changed.contains(Parameter))
      Repeated.insert(Parameter);
}

void Lifetimes::number(Statements Body) {
  for (Stmt *S : Body) {
    number(S->Init);
    unsigned First = ++Count;
    forEachRoot(S, [&](Expr *&Root) {
      forEachExpr(Root, [&](Expr *&E) {
        LastUses[E->Var] = First;
        if (E->isStore())
          Changed.insert(rootVariable(E->operand()));
      });
    });
    for (unsigned I = 0; S->Asm && I < S->Asm->Outputs; ++I)
      Changed.insert(rootVariable(S->Operands[I]));
    number(S->Body);
    number(S->Else);
    Spans[S] = {First, Count};
  }
}

bool Lifetimes::outlives(const Variable *Var, const Stmt *S) const {
  return isAddressed(Var) || LastUses.lookup(Var) > Spans.at(S).Last;
}

bool Lifetimes::mustBeKept(const Variable *Var, const Stmt *From) const {
  return !Repeated.contains(Var) &&
         (isAddressed(Var) || LastUses.lookup(Var) >= Spans.at(From).First);
}

bool Lifetimes::tryToRepeat(const Stmt *Declaration) {
  return Declaration->Value && !Changed.contains(Declaration->Var) &&
         isRepeatable(Declaration->Value) && Repeated.insert(Declaration->Var).second;
}

bool Lifetimes::hasFixedAddress(const Expr *Place) const {
  if (Place->is(Op::Member))
    return hasFixedAddress(Place->operand());
  return llvm::all_of(Place->Operands, [&](const Expr *Part) { return isRepeatable(Part); });
}

bool Lifetimes::isRepeatable(const Expr *E) const {
  if (E->is(Op::AddressOf) || E->is(Op::Decay))
    return hasFixedAddress(E->operand());
  if (E->Var)
    return Repeated.contains(E->Var);
  if (E->isStore() || E->is(Op::Deref) || E->is(Op::Subscript) || E->is(Op::Printf) ||
      E->has(ReadsMemory | WritesMemory | Ordered))
    return false;
  // It may run where the source would have skipped it.
  if ((E->is(Op::Div) || E->is(Op::Rem)) && !isConstantExpression(E->operand(1)))
    return false;
  if (E->Callee) {
    Effects Done = Analysis.of(E->Callee);
    if (!E->Callee->IsLibrary || Done.ReadsMemory || Done.WritesMemory || Done.Collective)
      return false;
  }
  return llvm::all_of(E->Operands, [&](const Expr *Part) { return isRepeatable(Part); });
}

} // namespace cu2cl::ir

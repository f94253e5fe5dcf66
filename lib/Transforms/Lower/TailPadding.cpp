// A derived class may keep members in the padding at the end of its base. C's assignment copies
// padding, so an object that may be such a base is assigned member by member.
//
//     *entry = value   ->   Entry_assign(entry, value)

#include "Passes.h"

namespace cu2cl::ir {
namespace {

struct Rewriter {
  Module &M;
  std::map<Record *, Function *> Assigners;

  void rewrite(Statements Body) {
    forEachExpr(Body, [&](Expr *&E) {
      bool MayBeBase = E->is(Op::Assign) && !E->operand()->Var &&
                       !(E->operand()->is(Op::Subscript) && E->operand()->operand()->is(Op::Decay));
      if (MayBeBase && E->Ty->isRecord() && E->Ty->Rec->TailReused)
        E = M.call(assigner(E->Ty), {M.addressOf(E->operand()), E->operand(1)});
    });
  }

  Function *assigner(const Type *Ty) {
    if (Function *Known = Assigners[Ty->Rec])
      return Known;
    Variable *Self = M.variable("self", M.pointerTo(Ty)), *Value = M.variable("value", Ty);
    Function *F = M.helperFunction(Ty->Rec->Name + "_assign", Ty, {Self, Value});
    for (unsigned I = 0; I < Ty->Rec->Fields.size(); ++I)
      M.initialize(M.member(M.deref(M.ref(Self)), I), M.member(M.ref(Value), I), F->Body);
    F->Body.push_back(M.stmt(StmtKind::Return, M.ref(Value)));
    rewrite(F->Body);
    return Assigners[Ty->Rec] = F;
  }
};

} // namespace

void protectTailPadding(Module &M, Reporter &) {
  Rewriter R{M};
  for (Function *F : functionsOf(M))
    R.rewrite(F->Body);
}

} // namespace cu2cl::ir

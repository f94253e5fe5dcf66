// Temporaries, and destroying objects.

#include "Body.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cu2cl::frontend {

void Body::fullStatement(llvm::function_ref<void(ir::Block &)> Make, ir::Block &Out) {
  Temporaries Own;
  llvm::SaveAndRestore Current(Pending, &Own);
  ir::Block Code;
  Make(Code);
  ir::append(Out, Own.Declarations);
  ir::append(Out, Code);
  ir::append(Out, Own.Destructions);
}

ir::Expr *Body::fullExpression(Maker Make) {
  ir::Expr *Result = nullptr;
  ir::Block Out;
  fullStatement(
      [&](ir::Block &Code) {
        Result = Make();
        if (Pending->Destructions.empty())
          return;
        if (Result->Ty->isVoid())
          Code.push_back(M.evaluate(std::exchange(Result, nullptr)));
        else if (Result->Ty->isArray())
          for (ir::Expr *&Element : Result->Operands)
            Element = Element->Ty->isArray() ? Element : M.temporary("value", Element, Code);
        else
          Result = M.temporary("value", Result, Code);
      },
      Out);
  return M.sequence(std::move(Out), Result);
}

ir::Expr *Body::conditionally(Maker Make) {
  if (!Pending)
    return Make();
  llvm::SaveAndRestore Deeper(Pending->ConditionalDepth, Pending->ConditionalDepth + 1);
  return Make();
}

ir::Expr *Body::spill(ir::Expr *Value) {
  ir::Block Code;
  ir::Expr *Copy = M.temporary("temp", Value, Code);
  return placeAfter(std::move(Code), Copy);
}

ir::Expr *Body::materialize(const clang::Expr *E, bool LivesToEndOfScope) {
  bool Destructed = E->getType().isDestructedType() && Pending;
  if (!Destructed && !needsPlace(E))
    return spill(value(E));
  ir::Variable *Object = M.variable("temp", M.valueType(typeOf(E)));
  ir::Block Code;
  (Destructed ? Pending->Declarations : Code).push_back(M.declare(Object));
  initialize(M.ref(Object), E, Code);
  if (!Destructed)
    return placeAfter(std::move(Code), M.ref(Object));

  ir::Block Destruction;
  destroy(M.ref(Object), E->getType(), E->getExprLoc(), Destruction);
  if (Pending->ConditionalDepth) {
    ir::Expr *Alive = M.temporary("alive", M.boolean(false), Pending->Declarations);
    Code.push_back(M.store(ir::copy(M, Alive), M.boolean(true)));
    Destruction = {M.ifThen(Alive, std::move(Destruction))};
  }
  if (LivesToEndOfScope)
    pushCleanup(std::move(Destruction));
  else
    Pending->Destructions.insert(Pending->Destructions.begin(), Destruction.begin(),
                                 Destruction.end());
  return placeAfter(std::move(Code), M.ref(Object));
}

void Body::destroy(ir::Expr *Object, QualType T, SourceLocation At, ir::Block &Out) {
  if (!T.isDestructedType())
    return;
  if (Object->Ty->isArray()) {
    ir::Variable *Counter = M.variable("i", M.intType());
    ir::Expr *Last = M.binary(ir::Op::Sub, M.countOf(Object->Ty), M.integer(1));
    ir::Block Each;
    destroy(M.subscript(Object, M.binary(ir::Op::Sub, Last, M.ref(Counter))), T, At, Each);
    Out.push_back(M.countingLoop(Counter, M.integer(0), M.countOf(Object->Ty), std::move(Each)));
    return;
  }
  const CXXDestructorDecl *Destructor =
      Context.getBaseElementType(T)->getAsCXXRecordDecl()->getDestructor();
  Out.push_back(M.evaluate(M.call(U.function(Destructor, At), M.addressOf(Object))));
}

} // namespace cu2cl::frontend

#include "Lifetimes.h"
#include "Body/Expressions.h"
#include "Body/Places.h"
#include "Decls/Construction.h"
#include "Objects.h"

using namespace clang;

namespace cu2cl::frontend {

ir::Expr *spill(ir::Module &M, ir::Expr *Value) {
  ir::Block Code;
  ir::Expr *Copy = M.temporary("temp", Value, Code);
  return placeAfter(M, std::move(Code), Copy);
}

ir::Expr *materialize(Body &B, const clang::Expr *E, bool LivesToEndOfScope) {
  ir::Module &M = B.M;
  bool Destructed = E->getType().isDestructedType() && B.Temporaries.inFullExpression();
  if (!Destructed && !needsPlace(E))
    return spill(M, value(B, E));
  ir::Variable *Object = M.variable("temp", M.valueType(B.typeOf(E)));
  ir::Block Code;
  if (Destructed)
    B.Temporaries.declare(Object);
  else
    Code.push_back(M.declare(Object));
  initialize(B, M.ref(Object), E, Code);
  if (!Destructed)
    return placeAfter(M, std::move(Code), M.ref(Object));

  ir::Block Destruction;
  destroy(B.U, M.ref(Object), E->getType(), E->getExprLoc(), Destruction);
  B.Temporaries.destroyOnlyIfMade(Code, Destruction);
  if (LivesToEndOfScope)
    B.Scopes.pushCleanup(std::move(Destruction));
  else
    B.Temporaries.destroyAtEnd(Destruction);
  return placeAfter(M, std::move(Code), M.ref(Object));
}

void destroy(Unit &U, ir::Expr *Object, QualType T, SourceLocation At, ir::Block &Out) {
  ir::Module &M = U.M;
  if (!T.isDestructedType())
    return;
  if (Object->Ty->isArray()) {
    ir::Variable *Counter = M.variable("i", M.intType());
    ir::Expr *Last = M.binary(ir::Op::Sub, M.countOf(Object->Ty), M.integer(1));
    ir::Block Each;
    destroy(U, M.subscript(Object, M.binary(ir::Op::Sub, Last, M.ref(Counter))), T, At, Each);
    Out.push_back(M.countingLoop(Counter, M.integer(0), M.countOf(Object->Ty), std::move(Each)));
    return;
  }
  const CXXDestructorDecl *Destructor =
      U.Context.getBaseElementType(T)->getAsCXXRecordDecl()->getDestructor();
  Out.push_back(M.evaluate(M.call(U.function(Destructor, At), M.addressOf(Object))));
}

} // namespace cu2cl::frontend

// Moving between a class and its bases.

#include "Body.h"

using namespace clang;

namespace cu2cl::frontend {
namespace {

const CXXRecordDecl *classOf(QualType T) {
  return (T->isPointerType() ? T->getPointeeType() : T)->getAsCXXRecordDecl()->getDefinition();
}

bool mayBeNull(const CastExpr *E) {
  const clang::Expr *Operand = E->getSubExpr()->IgnoreParenImpCasts();
  const auto *Unary = dyn_cast<UnaryOperator>(Operand);
  return E->getType()->isPointerType() && E->getCastKind() != CK_UncheckedDerivedToBase &&
         !isa<CXXThisExpr>(Operand) && !(Unary && Unary->getOpcode() == UO_AddrOf);
}

} // namespace

ir::Expr *Body::offsetPointer(ir::Expr *Pointer, int64_t Bytes, const ir::Type *Pointee) {
  const ir::Type *From = Pointer->Ty->Element;
  auto CastTo = [&](const ir::Type *Target) {
    Pointer = M.cast(Pointer, M.pointerTo(M.withQualifiers(Target, From->Const, From->Volatile)));
    Pointer->Related = true;
  };
  if (Bytes) {
    CastTo(M.charType());
    Pointer = M.binary(Bytes > 0 ? ir::Op::Add : ir::Op::Sub, Pointer, M.integer(std::abs(Bytes)));
  }
  CastTo(Pointee);
  return Pointer;
}

ir::Expr *Body::baseOf(ir::Expr *Object, const CXXRecordDecl *Derived, const CXXRecordDecl *Base) {
  if (std::optional<unsigned> Index = U.baseIndex(Derived, Base))
    return M.member(Object, *Index);
  const ir::Type *Ty = U.type(Context.getCanonicalTagType(Base), Derived->getLocation());
  int64_t Offset = Derived->getNumVBases()
                       ? 0
                       : Context.getASTRecordLayout(Derived).getBaseClassOffset(Base).getQuantity();
  return M.deref(offsetPointer(M.addressOf(Object), Offset, Ty));
}

ir::Expr *Body::upcast(ir::Expr *Pointer, const CXXRecordDecl *Derived, const CXXRecordDecl *Base) {
  ir::Block Before;
  ir::Expr *Original = M.temporary("pointer", Pointer, Before);
  ir::Expr *Object = M.deref(ir::copy(M, Original));
  while (!declaresSameEntity(Derived, Base)) {
    const CXXRecordDecl *Next =
        classOf(llvm::find_if(Derived->bases(), [&](const CXXBaseSpecifier &Step) {
                  return declaresSameEntity(classOf(Step.getType()), Base) ||
                         classOf(Step.getType())->isDerivedFrom(Base);
                })->getType());
    Object = baseOf(Object, std::exchange(Derived, Next), Next);
  }
  Pointer = M.addressOf(Object);
  return M.sequence(std::move(Before), M.conditional(Original, Pointer, M.zero(Pointer->Ty)));
}

ir::Expr *Body::downcast(ir::Expr *Pointer, const CXXRecordDecl *Derived, int64_t Offset) {
  ir::Record *Rec = U.record(Derived);
  if (Pointer->Ty->Element->Rec == Rec)
    return Pointer;
  Rec->Reinterpreted = true;
  return offsetPointer(Pointer, -Offset, M.recordType(Rec));
}

ir::Expr *Body::castAlongPath(ir::Expr *Pointer, const CastExpr *E) {
  bool Down = E->getCastKind() == CK_BaseToDerived;
  const CXXRecordDecl *Derived = classOf(Down ? E->getType() : E->getSubExpr()->getType());
  if (Derived->getNumVBases())
    return M.addressOf(
        refuse(diag::UnsupportedType, E, "a class with virtual bases cannot be translated"));
  int64_t Offset = 0;
  const CXXRecordDecl *Step = Derived;
  for (const CXXBaseSpecifier *Base : E->path())
    Offset += Context.getASTRecordLayout(std::exchange(Step, classOf(Base->getType())))
                  .getBaseClassOffset(classOf(Base->getType()))
                  .getQuantity();

  ir::Block Before;
  ir::Expr *Original = nullptr;
  if (Offset && mayBeNull(E)) {
    Original = Pointer->is(ir::Op::VariableRef) ? Pointer : M.temporary("pointer", Pointer, Before);
    Pointer = ir::copy(M, Original);
  }
  if (Down) {
    Pointer = downcast(Pointer, Derived, Offset);
  } else {
    Step = Derived;
    for (const CXXBaseSpecifier *Base : E->path())
      Pointer = M.addressOf(baseOf(M.deref(Pointer), std::exchange(Step, classOf(Base->getType())),
                                   classOf(Base->getType())));
  }
  return Original
             ? M.sequence(std::move(Before), M.conditional(Original, Pointer, M.zero(Pointer->Ty)))
             : Pointer;
}

ir::Expr *Body::vtableOf(ir::Expr *Object, const CXXRecordDecl *Class) {
  while (const CXXRecordDecl *Primary = Context.getASTRecordLayout(Class).getPrimaryBase())
    Object = baseOf(Object, std::exchange(Class, Primary), Primary);
  return M.member(Object, 0);
}

void Body::setVtables(const CXXRecordDecl *Class, ir::Block &Out) {
  if (!Class->isDynamicClass() || Class->getNumVBases())
    return;
  forEachDynamicSubobject(Class, [&](const SubobjectPath &Path) {
    if (Context.getASTRecordLayout(Path.back().Class).getPrimaryBase())
      return;
    ir::Expr *Object = M.deref(ir::copy(M, This));
    for (size_t I = 1; I < Path.size(); ++I)
      Object = baseOf(Object, Path[I - 1].Class, Path[I].Class);
    Out.push_back(M.store(vtableOf(Object, Path.back().Class),
                          U.Whole.Indirect.vtable(U, Class, Path.back().Offset)));
  });
}

} // namespace cu2cl::frontend

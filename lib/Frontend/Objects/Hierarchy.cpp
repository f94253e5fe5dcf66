#include "Hierarchy.h"

using namespace clang;

namespace cu2cl::frontend {

const CXXRecordDecl *classOf(QualType T) {
  return (T->isPointerType() ? T->getPointeeType() : T)->getAsCXXRecordDecl()->getDefinition();
}

ir::Expr *offsetPointer(Unit &U, ir::Expr *Pointer, int64_t Bytes, const ir::Type *Pointee) {
  ir::Module &M = U.M;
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

ir::Expr *baseOf(Unit &U, ir::Expr *Object, const CXXRecordDecl *Derived,
                 const CXXRecordDecl *Base) {
  ir::Module &M = U.M;
  if (std::optional<unsigned> Index = U.baseIndex(Derived, Base))
    return M.member(Object, *Index);
  const ir::Type *Ty = U.type(U.Context.getCanonicalTagType(Base), Derived->getLocation());
  int64_t Offset =
      Derived->getNumVBases()
          ? 0
          : U.Context.getASTRecordLayout(Derived).getBaseClassOffset(Base).getQuantity();
  return M.deref(offsetPointer(U, M.addressOf(Object), Offset, Ty));
}

ir::Expr *upcast(Unit &U, ir::Expr *Pointer, const CXXRecordDecl *Derived,
                 const CXXRecordDecl *Base) {
  ir::Module &M = U.M;
  ir::Block Before;
  ir::Expr *Original = M.temporary("pointer", Pointer, Before);
  ir::Expr *Object = M.deref(ir::copy(M, Original));
  while (!declaresSameEntity(Derived, Base)) {
    const CXXRecordDecl *Next =
        classOf(llvm::find_if(Derived->bases(), [&](const CXXBaseSpecifier &Step) {
                  return declaresSameEntity(classOf(Step.getType()), Base) ||
                         classOf(Step.getType())->isDerivedFrom(Base);
                })->getType());
    Object = baseOf(U, Object, std::exchange(Derived, Next), Next);
  }
  Pointer = M.addressOf(Object);
  return M.sequence(std::move(Before), M.conditional(Original, Pointer, M.zero(Pointer->Ty)));
}

ir::Expr *downcast(Unit &U, ir::Expr *Pointer, const CXXRecordDecl *Derived, int64_t Offset) {
  ir::Record *Rec = U.record(Derived);
  if (Pointer->Ty->Element->Rec == Rec)
    return Pointer;
  Rec->Reinterpreted = true;
  return offsetPointer(U, Pointer, -Offset, U.M.recordType(Rec));
}

ir::Expr *vtableOf(Unit &U, ir::Expr *Object, const CXXRecordDecl *Class) {
  while (const CXXRecordDecl *Primary = U.Context.getASTRecordLayout(Class).getPrimaryBase())
    Object = baseOf(U, Object, std::exchange(Class, Primary), Primary);
  return U.M.member(Object, 0);
}

void setVtables(Unit &U, const ir::Expr *This, const CXXRecordDecl *Class, ir::Block &Out) {
  ir::Module &M = U.M;
  if (!Class->isDynamicClass() || Class->getNumVBases())
    return;
  forEachDynamicSubobject(Class, [&](const SubobjectPath &Path) {
    if (U.Context.getASTRecordLayout(Path.back().Class).getPrimaryBase())
      return;
    ir::Expr *Object = M.deref(ir::copy(M, This));
    for (size_t I = 1; I < Path.size(); ++I)
      Object = baseOf(U, Object, Path[I - 1].Class, Path[I].Class);
    Out.push_back(M.store(vtableOf(U, Object, Path.back().Class),
                          U.Whole.Indirect.vtable(U, Class, Path.back().Offset)));
  });
}

} // namespace cu2cl::frontend

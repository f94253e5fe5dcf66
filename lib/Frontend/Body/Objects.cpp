// Initialising objects: as a value where C can write one, and otherwise in place.

#include "Body.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cu2cl::frontend {
namespace {

using ir::Op;

bool isEmptyClass(const ir::Type *Ty) {
  return Ty->leaf()->isRecord() && Ty->leaf()->Rec->Fields.empty();
}

/// Pairs an aggregate's initialisers with its bases, then with its named fields.
void forEachPart(
    const CXXRecordDecl *Class, ArrayRef<clang::Expr *> Parts,
    llvm::function_ref<void(const CXXRecordDecl *, const FieldDecl *, const clang::Expr *)> Visit) {
  for (const CXXBaseSpecifier &Base : Class->bases())
    if (!Parts.empty())
      Visit(Base.getType()->getAsCXXRecordDecl(), nullptr, Parts.consume_front());
  for (const FieldDecl *Field : Class->fields())
    if (!Field->isUnnamedBitField() && !Parts.empty())
      Visit(nullptr, Field, Parts.consume_front());
}

} // namespace

ir::Expr *Body::recordValue(const CXXRecordDecl *Class, ArrayRef<clang::Expr *> Parts,
                            const ir::Type *Ty) {
  ir::Expr *List = M.zero(Ty);
  ir::Block Before;
  size_t Written = 0;
  forEachPart(Class, Parts,
              [&](const CXXRecordDecl *Base, const FieldDecl *Field, const clang::Expr *Part) {
                std::optional<unsigned> Index =
                    Base ? U.baseIndex(Class, Base) : U.fieldIndex(Field);
                if (!Index)
                  return discard(Part, Before);
                const ir::Type *Member = Ty->isVector() ? Ty->Element : Ty->Rec->Fields[*Index].Ty;
                ir::Expr *Value =
                    Field && Field->getType()->isReferenceType() ? address(Part) : value(Part);
                List->Operands.push_back(Member->isArray() ? Value : M.convert(Value, Member));
                if (!isZeroInitializer(Part))
                  Written = List->Operands.size();
              });
  List->Operands.resize(Written);
  return M.sequence(std::move(Before), List);
}

ir::Expr *Body::listValue(const InitListExpr *E) {
  const ir::Type *Ty = M.valueType(typeOf(E));
  ir::Expr *List = M.zero(Ty);
  if (Ty->isArray()) {
    for (const clang::Expr *Element : E->inits())
      List->Operands.push_back(Ty->Element->isArray() ? value(Element)
                                                      : M.convert(value(Element), Ty->Element));
  } else if (const FieldDecl *Active = E->getInitializedFieldInUnion()) {
    std::optional<unsigned> Index = U.fieldIndex(Active);
    if (Index && E->getNumInits() && !isZeroInitializer(E->getInit(0))) {
      List->Index = *Index;
      List->Operands = {value(E->getInit(0))};
    }
  } else if (const CXXRecordDecl *Class = E->getType()->getAsCXXRecordDecl();
             Class && !Ty->isScalar()) {
    return recordValue(Class, E->inits(), Ty);
  } else if (E->getNumInits()) {
    return value(E->getInit(0));
  }
  return List;
}

ir::Expr *Body::initializerList(const CXXStdInitializerListExpr *E) {
  ir::Expr *Array = place(E->getSubExpr());
  ir::Expr *Count = M.integer(int64_t(Array->Ty->Count), M.ulongType());
  return M.expr(Op::List, M.valueType(typeOf(E)), {M.decay(Array), Count});
}

ir::Expr *Body::constructValue(const CXXConstructExpr *E) {
  const CXXConstructorDecl *Constructor = E->getConstructor();
  if (!Constructor->isTrivial())
    return invoke(U.function(Constructor, E->getExprLoc()), {}, argumentsOf(E));
  const ir::Type *Ty = typeOf(E);
  if (E->getNumArgs() == 0)
    return M.zero(Ty);
  if (!isEmptyClass(Ty))
    return value(E->getArg(0));
  ir::Block Before;
  discard(E->getArg(0), Before);
  return M.sequence(std::move(Before), M.zero(Ty));
}

void Body::forEachElement(ir::Expr *Array, int64_t From,
                          llvm::function_ref<void(ir::Expr *, ir::Block &)> Emit, ir::Block &Out) {
  if (uint64_t(From) >= Array->Ty->Count && !Array->Ty->CountExpr)
    return;
  ir::Variable *Counter = M.variable("i", M.intType());
  llvm::SaveAndRestore Index(ArrayIndex, M.ref(Counter));
  ir::Block Each;
  fullStatement(
      [&](ir::Block &Code) { Emit(M.subscript(ir::copy(M, Array), M.ref(Counter)), Code); }, Each);
  if (!Each.empty())
    Out.push_back(M.countingLoop(Counter, M.integer(From), M.countOf(Array->Ty), std::move(Each)));
}

void Body::construct(ir::Expr *Target, const CXXConstructExpr *E, ir::Block &Out) {
  if (Target->Ty->isArray())
    return forEachElement(
        Target, 0, [&](ir::Expr *Element, ir::Block &Code) { construct(Element, E, Code); }, Out);
  const CXXConstructorDecl *Constructor = E->getConstructor();
  bool HasBytes = !isEmptyClass(Target->Ty);
  if (Constructor->isTrivial() && E->getNumArgs()) {
    if (HasBytes)
      return Out.push_back(M.store(Target, value(E->getArg(0))));
    return discard(E->getArg(0), Out);
  }
  if (E->requiresZeroInitialization() && HasBytes)
    Out.push_back(M.store(ir::copy(M, Target), M.zero(Target->Ty)));
  if (Constructor->isTrivial())
    return;
  ir::Function *Callee = U.function(Constructor, E->getExprLoc());
  if (!constructsByValue(Constructor))
    return Out.push_back(M.evaluate(invoke(Callee, M.addressOf(Target), argumentsOf(E))));
  ir::Expr *Made = invoke(Callee, {}, argumentsOf(E));
  Out.push_back(HasBytes ? M.store(Target, Made) : M.evaluate(Made));
}

void Body::initializeField(ir::Expr *Object, const FieldDecl *Field, const clang::Expr *E,
                           ir::Block &Out) {
  if (!U.isRepresentable(Field->getType()))
    U.type(Field->getType(), E->getExprLoc());
  else if (Field->isBitField())
    Out.push_back(M.evaluate(M.call(U.bitFieldSetter(Field), {M.addressOf(Object), value(E)})));
  else if (Field->getType()->isReferenceType())
    Out.push_back(M.store(fieldOf(Object, Field), address(E)));
  else
    initialize(fieldOf(Object, Field), E, Out);
}

void Body::initializeAggregate(ir::Expr *Target, const InitListExpr *E, ir::Block &Out) {
  if (Target->Ty->isArray()) {
    for (auto [Index, Element] : llvm::enumerate(E->inits()))
      initialize(M.subscript(ir::copy(M, Target), M.integer(int64_t(Index))), Element, Out);
    if (E->hasArrayFiller())
      forEachElement(
          Target, E->getNumInits(),
          [&](ir::Expr *Element, ir::Block &Code) {
            initialize(Element, E->getArrayFiller(), Code);
          },
          Out);
    return;
  }
  const CXXRecordDecl *Class = E->getType()->getAsCXXRecordDecl();
  llvm::SaveAndRestore Self(Aggregate, M.addressOf(ir::copy(M, Target)));
  bool HasBits =
      llvm::any_of(Class->fields(), [](const FieldDecl *Field) { return Field->isBitField(); });
  if (HasBits)
    Out.push_back(M.store(ir::copy(M, Target), M.zero(Target->Ty)));
  if (const FieldDecl *Active = E->getInitializedFieldInUnion(); Active && E->getNumInits())
    return initializeField(Target, Active, E->getInit(0), Out);
  forEachPart(Class, E->inits(),
              [&](const CXXRecordDecl *Base, const FieldDecl *Field, const clang::Expr *Part) {
                if (HasBits && isZeroInitializer(Part))
                  return;
                if (Base)
                  return initialize(baseOf(ir::copy(M, Target), Class, Base), Part, Out);
                initializeField(ir::copy(M, Target), Field, Part, Out);
              });
}

void Body::initialize(ir::Expr *Target, const clang::Expr *Written, ir::Block &Out) {
  const clang::Expr *E = unwrapAll(Written);
  if (isEmptyConstruction(E))
    return;
  if (!needsPlace(E) || isa<ImplicitValueInitExpr>(E)) {
    if (isEmptyClass(Target->Ty))
      return isa<ImplicitValueInitExpr>(E) ? void() : discard(Written, Out);
    return M.initialize(Target,
                        isa<ImplicitValueInitExpr>(E) && !Target->Ty->isScalar()
                            ? M.zero(Target->Ty)
                            : value(Written),
                        Out);
  }
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(E))
    return construct(Target, Construct, Out);
  if (const auto *List = dyn_cast<InitListExpr>(E))
    return initializeAggregate(Target, List, Out);
  if (const auto *Call = dyn_cast<CallExpr>(E))
    return Out.push_back(M.evaluate(call(Call, Target)));
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(E)) {
    llvm::SaveAndRestore Self(This, Aggregate ? Aggregate : This);
    return initialize(Target, Default->getExpr(), Out);
  }
  if (const auto *Lambda = dyn_cast<LambdaExpr>(E)) {
    for (auto [Field, Capture] :
         llvm::zip(Lambda->getLambdaClass()->fields(), Lambda->capture_inits()))
      initializeField(ir::copy(M, Target), Field, Capture, Out);
  } else if (const auto *Loop = dyn_cast<ArrayInitLoopExpr>(E)) {
    ir::Expr *From = stabilize(place(Loop->getCommonExpr()->getSourceExpr()), Out);
    Opaque[Loop->getCommonExpr()] = From;
    fixSizes(From->Ty);
    forEachElement(
        Target, 0,
        [&](ir::Expr *Element, ir::Block &Code) { initialize(Element, Loop->getSubExpr(), Code); },
        Out);
  } else if (const auto *Inherited = dyn_cast<CXXInheritedCtorInitExpr>(E)) {
    ir::Function *Callee = U.function(Inherited->getConstructor(), E->getExprLoc());
    auto Arguments = llvm::map_to_vector(ArrayRef(F->Parameters).take_back(Source->getNumParams()),
                                         [&](ir::Variable *P) { return M.ref(P); });
    bool ByValue = constructsByValue(Inherited->getConstructor());
    if (!ByValue)
      Arguments.insert(Arguments.begin(), M.addressOf(Target));
    ir::Expr *Made = M.call(Callee, Arguments);
    Out.push_back(ByValue && !isEmptyClass(Target->Ty) ? M.store(Target, Made) : M.evaluate(Made));
  } else if (const auto *Choice = dyn_cast<ConditionalOperator>(E)) {
    Out.push_back(M.evaluate(select(Choice, [&](const clang::Expr *Arm) {
      ir::Block Code;
      initialize(ir::copy(M, Target), Arm, Code);
      return M.sequence(std::move(Code));
    })));
  } else if (const auto *Comma = dyn_cast<BinaryOperator>(E); Comma && Comma->isCommaOp()) {
    discard(Comma->getLHS(), Out);
    initialize(Target, Comma->getRHS(), Out);
  } else {
    unsupported(E);
  }
}

} // namespace cu2cl::frontend

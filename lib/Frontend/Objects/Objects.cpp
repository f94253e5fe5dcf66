#include "Objects.h"
#include "Body/Calls.h"
#include "Body/Expressions.h"
#include "Body/Places.h"
#include "Decls/Construction.h"
#include "Hierarchy.h"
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

/// Appends a loop over the elements of an array from `From` on.
void forEachElement(Body &B, ir::Expr *Array, int64_t From,
                    llvm::function_ref<void(ir::Expr *, ir::Block &)> Emit, ir::Block &Out) {
  ir::Module &M = B.M;
  if (uint64_t(From) >= Array->Ty->Count && !Array->Ty->CountExpr)
    return;
  ir::Variable *Counter = M.variable("i", M.intType());
  llvm::SaveAndRestore Index(B.Names.ArrayIndex, M.ref(Counter));
  ir::Block Each;
  B.Temporaries.fullStatement(
      [&](ir::Block &Code) { Emit(M.subscript(ir::copy(M, Array), M.ref(Counter)), Code); }, Each);
  if (!Each.empty())
    Out.push_back(M.countingLoop(Counter, M.integer(From), M.countOf(Array->Ty), std::move(Each)));
}

void initializeAggregate(Body &B, ir::Expr *Target, const InitListExpr *E, ir::Block &Out) {
  ir::Module &M = B.M;
  if (Target->Ty->isArray()) {
    for (auto [Index, Element] : llvm::enumerate(E->inits()))
      initialize(B, M.subscript(ir::copy(M, Target), M.integer(int64_t(Index))), Element, Out);
    if (E->hasArrayFiller())
      forEachElement(
          B, Target, E->getNumInits(),
          [&](ir::Expr *Element, ir::Block &Code) {
            initialize(B, Element, E->getArrayFiller(), Code);
          },
          Out);
    return;
  }
  const CXXRecordDecl *Class = E->getType()->getAsCXXRecordDecl();
  llvm::SaveAndRestore Self(B.Names.Aggregate, M.addressOf(ir::copy(M, Target)));
  bool HasBits =
      llvm::any_of(Class->fields(), [](const FieldDecl *Field) { return Field->isBitField(); });
  if (HasBits)
    Out.push_back(M.store(ir::copy(M, Target), M.zero(Target->Ty)));
  if (const FieldDecl *Active = E->getInitializedFieldInUnion(); Active && E->getNumInits())
    return initializeField(B, Target, Active, E->getInit(0), Out);
  forEachPart(Class, E->inits(),
              [&](const CXXRecordDecl *Base, const FieldDecl *Field, const clang::Expr *Part) {
                if (HasBits && isZeroInitializer(Part))
                  return;
                if (Base)
                  return initialize(B, baseOf(B.U, ir::copy(M, Target), Class, Base), Part, Out);
                initializeField(B, ir::copy(M, Target), Field, Part, Out);
              });
}

} // namespace

ir::Expr *recordValue(Body &B, const CXXRecordDecl *Class, ArrayRef<clang::Expr *> Parts,
                      const ir::Type *Ty) {
  ir::Module &M = B.M;
  ir::Expr *List = M.zero(Ty);
  ir::Block Before;
  size_t Written = 0;
  forEachPart(Class, Parts,
              [&](const CXXRecordDecl *Base, const FieldDecl *Field, const clang::Expr *Part) {
                std::optional<unsigned> Index =
                    Base ? B.U.baseIndex(Class, Base) : B.U.fieldIndex(Field);
                if (!Index)
                  return discard(B, Part, Before);
                const ir::Type *Member = Ty->isVector() ? Ty->Element : Ty->Rec->Fields[*Index].Ty;
                ir::Expr *Value = Field && Field->getType()->isReferenceType() ? address(B, Part)
                                                                               : value(B, Part);
                List->Operands.push_back(Member->isArray() ? Value : M.convert(Value, Member));
                if (!isZeroInitializer(Part))
                  Written = List->Operands.size();
              });
  List->Operands.resize(Written);
  return M.sequence(std::move(Before), List);
}

ir::Expr *listValue(Body &B, const InitListExpr *E) {
  ir::Module &M = B.M;
  const ir::Type *Ty = M.valueType(B.typeOf(E));
  ir::Expr *List = M.zero(Ty);
  if (Ty->isArray()) {
    for (const clang::Expr *Element : E->inits())
      List->Operands.push_back(Ty->Element->isArray() ? value(B, Element)
                                                      : M.convert(value(B, Element), Ty->Element));
  } else if (const FieldDecl *Active = E->getInitializedFieldInUnion()) {
    std::optional<unsigned> Index = B.U.fieldIndex(Active);
    if (Index && E->getNumInits() && !isZeroInitializer(E->getInit(0))) {
      List->Index = *Index;
      List->Operands = {value(B, E->getInit(0))};
    }
  } else if (const CXXRecordDecl *Class = E->getType()->getAsCXXRecordDecl();
             Class && !Ty->isScalar()) {
    return recordValue(B, Class, E->inits(), Ty);
  } else if (E->getNumInits()) {
    return value(B, E->getInit(0));
  }
  return List;
}

ir::Expr *initializerList(Body &B, const CXXStdInitializerListExpr *E) {
  ir::Module &M = B.M;
  ir::Expr *Array = place(B, E->getSubExpr());
  ir::Expr *Count = M.integer(int64_t(Array->Ty->Count), M.ulongType());
  return M.expr(Op::List, M.valueType(B.typeOf(E)), {M.decay(Array), Count});
}

ir::Expr *constructValue(Body &B, const CXXConstructExpr *E) {
  ir::Module &M = B.M;
  const CXXConstructorDecl *Constructor = E->getConstructor();
  if (!Constructor->isTrivial())
    return invoke(B, B.U.function(Constructor, E->getExprLoc()), {}, argumentsOf(E));
  const ir::Type *Ty = B.typeOf(E);
  if (E->getNumArgs() == 0)
    return M.zero(Ty);
  if (!isEmptyClass(Ty))
    return value(B, E->getArg(0));
  ir::Block Before;
  discard(B, E->getArg(0), Before);
  return M.sequence(std::move(Before), M.zero(Ty));
}

void construct(Body &B, ir::Expr *Target, const CXXConstructExpr *E, ir::Block &Out) {
  ir::Module &M = B.M;
  if (Target->Ty->isArray())
    return forEachElement(
        B, Target, 0, [&](ir::Expr *Element, ir::Block &Code) { construct(B, Element, E, Code); },
        Out);
  const CXXConstructorDecl *Constructor = E->getConstructor();
  bool HasBytes = !isEmptyClass(Target->Ty);
  if (Constructor->isTrivial() && E->getNumArgs()) {
    if (HasBytes)
      return Out.push_back(M.store(Target, value(B, E->getArg(0))));
    return discard(B, E->getArg(0), Out);
  }
  if (E->requiresZeroInitialization() && HasBytes)
    Out.push_back(M.store(ir::copy(M, Target), M.zero(Target->Ty)));
  if (Constructor->isTrivial())
    return;
  ir::Function *Callee = B.U.function(Constructor, E->getExprLoc());
  if (!constructsByValue(Constructor))
    return Out.push_back(M.evaluate(invoke(B, Callee, M.addressOf(Target), argumentsOf(E))));
  ir::Expr *Made = invoke(B, Callee, {}, argumentsOf(E));
  Out.push_back(HasBytes ? M.store(Target, Made) : M.evaluate(Made));
}

void initializeField(Body &B, ir::Expr *Object, const FieldDecl *Field, const clang::Expr *E,
                     ir::Block &Out) {
  ir::Module &M = B.M;
  if (!B.U.isRepresentable(Field->getType()))
    B.U.type(Field->getType(), E->getExprLoc());
  else if (Field->isBitField())
    Out.push_back(
        M.evaluate(M.call(B.U.bitFieldSetter(Field), {M.addressOf(Object), value(B, E)})));
  else if (Field->getType()->isReferenceType())
    Out.push_back(M.store(fieldOf(B.U, Object, Field), address(B, E)));
  else
    initialize(B, fieldOf(B.U, Object, Field), E, Out);
}

void initialize(Body &B, ir::Expr *Target, const clang::Expr *Written, ir::Block &Out) {
  ir::Module &M = B.M;
  const clang::Expr *E = unwrapAll(Written);
  if (isEmptyConstruction(E))
    return;
  if (!needsPlace(E) || isa<ImplicitValueInitExpr>(E)) {
    if (isEmptyClass(Target->Ty))
      return isa<ImplicitValueInitExpr>(E) ? void() : discard(B, Written, Out);
    return M.initialize(Target,
                        isa<ImplicitValueInitExpr>(E) && !Target->Ty->isScalar()
                            ? M.zero(Target->Ty)
                            : value(B, Written),
                        Out);
  }
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(E))
    return construct(B, Target, Construct, Out);
  if (const auto *List = dyn_cast<InitListExpr>(E))
    return initializeAggregate(B, Target, List, Out);
  if (const auto *Call = dyn_cast<CallExpr>(E))
    return Out.push_back(M.evaluate(call(B, Call, Target)));
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(E)) {
    llvm::SaveAndRestore Self(B.Names.This, B.Names.Aggregate ? B.Names.Aggregate : B.Names.This);
    return initialize(B, Target, Default->getExpr(), Out);
  }
  if (const auto *Lambda = dyn_cast<LambdaExpr>(E)) {
    for (auto [Field, Capture] :
         llvm::zip(Lambda->getLambdaClass()->fields(), Lambda->capture_inits()))
      initializeField(B, ir::copy(M, Target), Field, Capture, Out);
  } else if (const auto *Loop = dyn_cast<ArrayInitLoopExpr>(E)) {
    ir::Expr *From = stabilize(M, place(B, Loop->getCommonExpr()->getSourceExpr()), Out);
    B.Names.Opaque[Loop->getCommonExpr()] = From;
    fixSizes(From->Ty);
    forEachElement(
        B, Target, 0,
        [&](ir::Expr *Element, ir::Block &Code) {
          initialize(B, Element, Loop->getSubExpr(), Code);
        },
        Out);
  } else if (const auto *Inherited = dyn_cast<CXXInheritedCtorInitExpr>(E)) {
    ir::Function *Callee = B.U.function(Inherited->getConstructor(), E->getExprLoc());
    auto Arguments =
        llvm::map_to_vector(ArrayRef(B.F->Parameters).take_back(B.Source->getNumParams()),
                            [&](ir::Variable *P) { return M.ref(P); });
    bool ByValue = constructsByValue(Inherited->getConstructor());
    if (!ByValue)
      Arguments.insert(Arguments.begin(), M.addressOf(Target));
    ir::Expr *Made = M.call(Callee, Arguments);
    Out.push_back(ByValue && !isEmptyClass(Target->Ty) ? M.store(Target, Made) : M.evaluate(Made));
  } else if (const auto *Choice = dyn_cast<ConditionalOperator>(E)) {
    Out.push_back(M.evaluate(select(B, Choice, [&](const clang::Expr *Arm) {
      ir::Block Code;
      initialize(B, ir::copy(M, Target), Arm, Code);
      return M.sequence(std::move(Code));
    })));
  } else if (const auto *Comma = dyn_cast<BinaryOperator>(E); Comma && Comma->isCommaOp()) {
    discard(B, Comma->getLHS(), Out);
    initialize(B, Target, Comma->getRHS(), Out);
  } else {
    B.unsupported(E);
  }
}

} // namespace cu2cl::frontend

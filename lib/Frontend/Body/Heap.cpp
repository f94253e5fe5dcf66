// new, delete and alloca.

#include "Body.h"

using namespace clang;

namespace cu2cl::frontend {
namespace {

using ir::Op;

/// An array of objects with destructors keeps its length in front, at the heap's alignment.
constexpr int64_t CookieBytes = 16;

bool calls(const clang::Stmt *S, StringRef Name) {
  const auto *Call = dyn_cast<CallExpr>(S);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  return Callee && Callee->getIdentifier() && !Callee->isDefined() &&
         (Callee->getName() == Name || Callee->getName() == ("__builtin_" + Name).str());
}

/// The variable that a `delete` or `free` releases, if the statement is one.
const Decl *releasedBy(const clang::Stmt *S) {
  const clang::Expr *Pointer = nullptr;
  if (const auto *Delete = dyn_cast<CXXDeleteExpr>(S))
    Pointer = Delete->getArgument();
  else if (calls(S, "free"))
    Pointer = cast<CallExpr>(S)->getArg(0);
  const auto *Reference = Pointer ? dyn_cast<DeclRefExpr>(Pointer->IgnoreParenCasts()) : nullptr;
  return Reference ? Reference->getDecl() : nullptr;
}

ir::Expr *cookieOf(ir::Module &M, ir::Expr *Block) {
  return M.deref(M.cast(Block, M.pointerTo(M.ulongType())));
}

} // namespace

ir::Expr *Body::allocate(const CXXNewExpr *E, ir::Expr *Bytes) {
  const FunctionDecl *Operator = E->getOperatorNew();
  if (Operator->isReservedGlobalPlacementOperator())
    return value(E->getPlacementArg(0));
  if (!U.isLibrary(Operator) && Operator->isDefined()) {
    SmallVector<const clang::Expr *> Placement(E->placement_arguments());
    return invoke(U.function(Operator, E->getExprLoc()), Bytes, Placement);
  }
  if (Context.getTypeAlignInChars(E->getAllocatedType()).getQuantity() > CookieBytes)
    U.refuse(diag::UnsupportedConstruct, E->getExprLoc(),
             "the heap aligns objects to at most 16 bytes");
  return M.builtin(ir::BuiltinKind::Effect,
                   E->getNumPlacementArgs() ? "cu2cl_malloc($heap, $0)"
                                            : "cu2cl_new($heap, $status, $0)",
                   M.pointerTo(M.voidType()), Bytes);
}

void Body::initializeNewArray(const CXXNewExpr *E, ir::Expr *First, ir::Expr *Count,
                              ir::Block &Out) {
  const clang::Expr *Each = unwrapAll(E->getInitializer());
  int64_t Done = 0;
  if (const auto *List = dyn_cast<InitListExpr>(Each)) {
    for (const clang::Expr *Element : List->inits())
      initialize(M.subscript(ir::copy(M, First), M.integer(Done++)), Element, Out);
    Each = List->getArrayFiller();
  }
  if (!Each)
    return;
  ir::Variable *Counter = M.variable("i", M.ulongType());
  ir::Expr *Element = M.subscript(ir::copy(M, First), M.ref(Counter));
  ir::Block Code;
  if (isa<ImplicitValueInitExpr>(Each))
    M.initialize(Element, M.zero(Element->Ty), Code);
  else if (const auto *Construct = dyn_cast<CXXConstructExpr>(Each))
    construct(Element, Construct, Code);
  else
    initialize(Element, Each, Code);
  Out.push_back(M.countingLoop(Counter, M.integer(Done), Count, std::move(Code)));
}

ir::Expr *Body::newExpression(const CXXNewExpr *E) {
  const ir::Type *Ty = M.pointerTo(M.valueType(U.type(E->getAllocatedType(), E->getExprLoc())));
  bool Initializes = E->hasInitializer() && !isEmptyConstruction(E->getInitializer());
  bool HasCookie = E->isArray() && E->getAllocatedType().isDestructedType() &&
                   !E->getOperatorNew()->isReservedGlobalPlacementOperator();
  ir::Block Code;
  ir::Expr *Bytes = Ty->Element->holds(ir::TypeKind::Pointer)
                        ? M.integer(int64_t(Ty->Element->size()), M.ulongType())
                        : M.sizeOf(Ty->Element);
  ir::Expr *Count = nullptr;
  if (E->isArray()) {
    Count = value(*E->getArraySize());
    if (Initializes || HasCookie)
      Count = M.temporary("count", Count, Code);
    Bytes = M.binary(Op::Mul, ir::copy(M, Count), Bytes);
  }
  ir::Expr *Memory =
      allocate(E, HasCookie ? M.binary(Op::Add, Bytes, M.integer(CookieBytes)) : Bytes);
  if (HasCookie) {
    ir::Expr *Block = M.temporary("block", M.cast(Memory, M.pointerTo(M.charType())), Code);
    Code.push_back(M.store(cookieOf(M, ir::copy(M, Block)), ir::copy(M, Count)));
    Memory = M.binary(Op::Add, Block, M.integer(CookieBytes));
  }
  // Placement new reaches its object through void *, which would hide the object's type.
  while (Memory->is(Op::Cast) && Memory->operand()->Ty->isPointer())
    Memory = Memory->operand();
  ir::Expr *Object = M.convert(Memory, Ty);
  if (!Initializes)
    return M.sequence(std::move(Code), Object);

  Object = M.temporary("object", Object, Code);
  ir::Block Construction;
  if (Count)
    initializeNewArray(E, Object, Count, Construction);
  else
    initialize(M.deref(ir::copy(M, Object)), E->getInitializer(), Construction);
  if (E->shouldNullCheckAllocation())
    Construction = {M.ifThen(ir::copy(M, Object), std::move(Construction))};
  ir::append(Code, Construction);
  return M.sequence(std::move(Code), Object);
}

ir::Expr *Body::release(ir::Expr *Pointer, const FunctionDecl *Operator, QualType Object) {
  Pointer = M.convert(Pointer, M.pointerTo(M.voidType()));
  if (Pointer->is(Op::Cast))
    Pointer->Related = true;
  if (!Operator || U.isLibrary(Operator) || !Operator->isDefined())
    return M.builtin(ir::BuiltinKind::Effect, "cu2cl_free($heap, $0)", M.voidType(), Pointer);
  SmallVector<ir::Expr *, 2> Arguments = {Pointer};
  if (Operator->getNumParams() > 1)
    Arguments.push_back(M.integer(Context.getTypeSizeInChars(Object).getQuantity()));
  return M.call(U.function(Operator, Operator->getLocation()), Arguments);
}

ir::Expr *Body::deleteExpression(const CXXDeleteExpr *E) {
  QualType T = E->getDestroyedType();
  ir::Expr *Pointer = value(E->getArgument());
  if (!T.isDestructedType())
    return release(Pointer, E->getOperatorDelete(), T);
  ir::Block Code, IfAny;
  Pointer = M.temporary("object", Pointer, Code);
  const CXXDestructorDecl *Destructor =
      Context.getBaseElementType(T)->getAsCXXRecordDecl()->getDestructor();
  if (E->isArrayForm()) {
    ir::Expr *Bytes = M.cast(ir::copy(M, Pointer), M.pointerTo(M.charType()));
    ir::Expr *Block = M.temporary("block", M.binary(Op::Sub, Bytes, M.integer(CookieBytes)), IfAny);
    ir::Expr *Left = M.temporary("left", cookieOf(M, ir::copy(M, Block)), IfAny);
    ir::Block Each;
    destroy(M.subscript(ir::copy(M, Pointer), ir::copy(M, Left)), T, E->getExprLoc(), Each);
    IfAny.push_back(M.stmt(ir::StmtKind::While,
                           M.convert(M.expr(Op::PostDecrement, Left->Ty, Left), M.boolType()),
                           std::move(Each)));
    IfAny.push_back(M.evaluate(release(Block, E->getOperatorDelete(), T)));
  } else if (Destructor->isVirtual()) {
    IfAny.push_back(M.evaluate(
        M.call(U.Whole.Indirect.virtualCall(U, Destructor, E->getExprLoc(), /*Deletes=*/true),
               ir::copy(M, Pointer))));
  } else {
    destroy(M.deref(ir::copy(M, Pointer)), T, E->getExprLoc(), IfAny);
    IfAny.push_back(M.evaluate(release(ir::copy(M, Pointer), E->getOperatorDelete(), T)));
  }
  Code.push_back(M.ifThen(Pointer, std::move(IfAny)));
  return M.sequence(std::move(Code));
}

void Body::prepareAlloca(const clang::Stmt *Code, ir::Block &Out) {
  if (!anyNode(Code, [](const clang::Stmt *S) { return calls(S, "alloca"); }))
    return;
  AllocaList = M.temporary("allocas", M.zero(M.pointerTo(M.voidType())), Out)->Var;
  pushCleanup({M.evaluate(
      M.call(U.support("cu2cl_release_allocas", Code->getBeginLoc()), M.ref(AllocaList)))});
}

bool Body::declareAsPrivateArray(const VarDecl *D, ir::Block &Out) {
  const auto *Siblings = dyn_cast_or_null<CompoundStmt>(CurrentScope);
  if (!Siblings || !D->getInit() || !D->getType()->isPointerType() || Values.empty())
    return false;
  QualType Element = D->getType()->getPointeeType();
  const clang::Expr *Allocation = D->getInit()->IgnoreParenCasts();
  const auto *New = dyn_cast<CXXNewExpr>(Allocation);
  bool OnStack = calls(Allocation, "alloca");
  const clang::Expr *Size = nullptr;
  if (New && New->isArray() && !New->getNumPlacementArgs() &&
      Context.hasSameType(New->getAllocatedType(), Element) &&
      (!New->hasInitializer() || isZeroInitializer(New->getInitializer())))
    Size = *New->getArraySize();
  else if (OnStack || calls(Allocation, "malloc"))
    Size = cast<CallExpr>(Allocation)->getArg(0);
  auto Releases = [&](const clang::Stmt *S) { return releasedBy(S) == D; };
  // Released in its own scope, the memory cannot outlive an array declared there.
  if (!Size || Size->isEvaluatable(Context) || !isBuildTimeConstant(Size) ||
      !Element.isTrivialType(Context) || !isOnlyRead(D) ||
      (!OnStack && llvm::none_of(Siblings->body(), Releases)))
    return false;

  const ir::Type *Ty = U.type(Element, D->getLocation());
  ir::Expr *Count = ir::ignoreImplicit(integerConstant(Size));
  if (!New)
    Count = M.binary(Op::Div, M.binary(Op::Add, Count, M.integer(int64_t(Ty->size()) - 1)),
                     M.integer(int64_t(Ty->size())));
  ir::Variable *Array = localVariable(D, M.arrayOf(Ty, 0, Count));
  bool Zeroed = New && New->hasInitializer() && !isEmptyConstruction(New->getInitializer());
  Out.push_back(M.declare(Array, Zeroed ? M.zero(Array->Ty) : nullptr));
  Values[D] = M.decay(M.ref(Array));
  anyNode(Siblings, [&](const clang::Stmt *S) {
    if (Releases(S))
      Dropped.insert(S);
    return false;
  });
  return true;
}

} // namespace cu2cl::frontend

#include "Heap.h"
#include "Body/Calls.h"
#include "Body/Expressions.h"
#include "Decls/Construction.h"
#include "Lifetimes.h"
#include "Objects.h"

using namespace clang;

namespace cu2cl::frontend {
namespace {

using ir::Op;

/// An array of objects with destructors keeps its length in front, at the heap's alignment.
constexpr int64_t CookieBytes = 16;

/// Its definition may be in another file, unless Clang has declared it for the heap.
bool isUsersOwn(const Unit &U, const FunctionDecl *Operator) {
  return !U.isLibrary(Operator) &&
         (Operator->isDefined() || !Operator->isReplaceableGlobalAllocationFunction());
}

ir::Expr *cookieOf(ir::Module &M, ir::Expr *Block) {
  return M.deref(M.cast(Block, M.pointerTo(M.ulongType())));
}

ir::Expr *allocate(Body &B, const CXXNewExpr *E, ir::Expr *Bytes) {
  ir::Module &M = B.M;
  const FunctionDecl *Operator = E->getOperatorNew();
  if (Operator->isReservedGlobalPlacementOperator())
    return value(B, E->getPlacementArg(0));
  if (isUsersOwn(B.U, Operator)) {
    SmallVector<const clang::Expr *> Placement(E->placement_arguments());
    return invoke(B, B.U.function(Operator, E->getExprLoc()), Bytes, Placement);
  }
  if (B.Context.getTypeAlignInChars(E->getAllocatedType()).getQuantity() > CookieBytes)
    B.U.refuse(diag::UnsupportedConstruct, E->getExprLoc(),
               "the heap aligns objects to at most 16 bytes");
  return M.builtin(ir::BuiltinKind::Effect,
                   E->getNumPlacementArgs() ? "cu2cl_malloc($heap, $0)"
                                            : "cu2cl_new($heap, $status, $0)",
                   M.pointerTo(M.voidType()), Bytes);
}

void initializeNewArray(Body &B, const CXXNewExpr *E, ir::Expr *First, ir::Expr *Count,
                        ir::Block &Out) {
  ir::Module &M = B.M;
  const clang::Expr *Each = unwrapAll(E->getInitializer());
  int64_t Done = 0;
  if (const auto *List = dyn_cast<InitListExpr>(Each)) {
    for (const clang::Expr *Element : List->inits())
      initialize(B, M.subscript(ir::copy(M, First), M.integer(Done++)), Element, Out);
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
    construct(B, Element, Construct, Code);
  else
    initialize(B, Element, Each, Code);
  Out.push_back(M.countingLoop(Counter, M.integer(Done), Count, std::move(Code)));
}

} // namespace

ir::Expr *newExpression(Body &B, const CXXNewExpr *E) {
  ir::Module &M = B.M;
  const ir::Type *Ty = M.pointerTo(M.valueType(B.U.type(E->getAllocatedType(), E->getExprLoc())));
  bool Initializes = E->hasInitializer() && !isEmptyConstruction(E->getInitializer());
  bool HasCookie = E->isArray() && E->getAllocatedType().isDestructedType() &&
                   !E->getOperatorNew()->isReservedGlobalPlacementOperator();
  ir::Block Code;
  ir::Expr *Bytes = Ty->Element->holds(ir::TypeKind::Pointer)
                        ? M.integer(int64_t(Ty->Element->size()), M.ulongType())
                        : M.sizeOf(Ty->Element);
  ir::Expr *Count = nullptr;
  if (E->isArray()) {
    Count = value(B, *E->getArraySize());
    if (Initializes || HasCookie)
      Count = M.temporary("count", Count, Code);
    Bytes = M.binary(Op::Mul, ir::copy(M, Count), Bytes);
  }
  ir::Expr *Memory =
      allocate(B, E, HasCookie ? M.binary(Op::Add, Bytes, M.integer(CookieBytes)) : Bytes);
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
    initializeNewArray(B, E, Object, Count, Construction);
  else
    initialize(B, M.deref(ir::copy(M, Object)), E->getInitializer(), Construction);
  if (E->shouldNullCheckAllocation())
    Construction = {M.ifThen(ir::copy(M, Object), std::move(Construction))};
  ir::append(Code, Construction);
  return M.sequence(std::move(Code), Object);
}

ir::Expr *release(Unit &U, ir::Expr *Pointer, const FunctionDecl *Operator, QualType Object) {
  ir::Module &M = U.M;
  Pointer = M.convert(Pointer, M.pointerTo(M.voidType()));
  if (Pointer->is(Op::Cast))
    Pointer->Related = true;
  if (!Operator || !isUsersOwn(U, Operator))
    return M.builtin(ir::BuiltinKind::Free, "cu2cl_free($heap, $0)", M.voidType(), Pointer);
  SmallVector<ir::Expr *, 2> Arguments = {Pointer};
  if (Operator->getNumParams() > 1)
    Arguments.push_back(M.integer(U.Context.getTypeSizeInChars(Object).getQuantity()));
  return M.call(U.function(Operator, Operator->getLocation()), Arguments);
}

ir::Expr *deleteExpression(Body &B, const CXXDeleteExpr *E) {
  ir::Module &M = B.M;
  QualType T = E->getDestroyedType();
  ir::Expr *Pointer = value(B, E->getArgument());
  if (!T.isDestructedType())
    return release(B.U, Pointer, E->getOperatorDelete(), T);
  ir::Block Code, IfAny;
  Pointer = M.temporary("object", Pointer, Code);
  const CXXDestructorDecl *Destructor =
      B.Context.getBaseElementType(T)->getAsCXXRecordDecl()->getDestructor();
  if (E->isArrayForm()) {
    ir::Expr *Bytes = M.cast(ir::copy(M, Pointer), M.pointerTo(M.charType()));
    ir::Expr *Block = M.temporary("block", M.binary(Op::Sub, Bytes, M.integer(CookieBytes)), IfAny);
    ir::Expr *Left = M.temporary("left", cookieOf(M, ir::copy(M, Block)), IfAny);
    ir::Block Each;
    destroy(B.U, M.subscript(ir::copy(M, Pointer), ir::copy(M, Left)), T, E->getExprLoc(), Each);
    IfAny.push_back(M.stmt(ir::StmtKind::While,
                           M.convert(M.expr(Op::PostDecrement, Left->Ty, Left), M.boolType()),
                           std::move(Each)));
    IfAny.push_back(M.evaluate(release(B.U, Block, E->getOperatorDelete(), T)));
  } else if (Destructor->isVirtual()) {
    IfAny.push_back(M.evaluate(
        M.call(B.U.Whole.Indirect.virtualCall(B.U, Destructor, E->getExprLoc(), /*Deletes=*/true),
               ir::copy(M, Pointer))));
  } else {
    destroy(B.U, M.deref(ir::copy(M, Pointer)), T, E->getExprLoc(), IfAny);
    IfAny.push_back(M.evaluate(release(B.U, ir::copy(M, Pointer), E->getOperatorDelete(), T)));
  }
  Code.push_back(M.ifThen(Pointer, std::move(IfAny)));
  return M.sequence(std::move(Code));
}

} // namespace cu2cl::frontend

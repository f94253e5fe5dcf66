#include "StackMemory.h"
#include "Body/Constants.h"
#include "Body/Expressions.h"
#include "Body/Locals.h"
#include "Decls/Construction.h"

using namespace clang;

namespace cu2cl::frontend {
namespace {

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

} // namespace

void StackMemory::prepareAlloca(const clang::Stmt *Code, ir::Block &Out) {
  ir::Module &M = B.M;
  if (!anyNode(Code, [](const clang::Stmt *S) { return calls(S, "alloca"); }))
    return;
  AllocaList = M.temporary("allocas", M.zero(M.pointerTo(M.voidType())), Out)->Var;
  B.Scopes.pushCleanup({M.evaluate(
      M.call(B.U.support("cu2cl_release_allocas", Code->getBeginLoc()), M.ref(AllocaList)))});
}

ir::Expr *StackMemory::allocaCall(const CallExpr *E) {
  ir::Module &M = B.M;
  return M.call(B.U.support("cu2cl_alloca", E->getExprLoc()),
                {M.addressOf(M.ref(AllocaList)), value(B, E->getArg(0))});
}

bool StackMemory::declareAsPrivateArray(const VarDecl *D, ir::Block &Out) {
  ir::Module &M = B.M;
  const auto *Siblings = dyn_cast_or_null<CompoundStmt>(B.Scopes.innermost());
  if (!Siblings || !D->getInit() || !D->getType()->isPointerType() || B.Names.Values.empty())
    return false;
  QualType Element = D->getType()->getPointeeType();
  const clang::Expr *Allocation = D->getInit()->IgnoreParenCasts();
  const auto *New = dyn_cast<CXXNewExpr>(Allocation);
  bool OnStack = calls(Allocation, "alloca");
  const clang::Expr *Size = nullptr;
  if (New && New->isArray() && !New->getNumPlacementArgs() &&
      B.Context.hasSameType(New->getAllocatedType(), Element) &&
      (!New->hasInitializer() || isZeroInitializer(New->getInitializer())))
    Size = *New->getArraySize();
  else if (OnStack || calls(Allocation, "malloc"))
    Size = cast<CallExpr>(Allocation)->getArg(0);
  auto Releases = [&](const clang::Stmt *S) { return releasedBy(S) == D; };
  // Released in its own scope, the memory cannot outlive an array declared there.
  if (!Size || Size->isEvaluatable(B.Context) || !isBuildTimeConstant(B, Size) ||
      !Element.isTrivialType(B.Context) || !isOnlyRead(B, D) ||
      (!OnStack && llvm::none_of(Siblings->body(), Releases)))
    return false;

  const ir::Type *Ty = B.U.type(Element, D->getLocation());
  ir::Expr *Count = ir::ignoreImplicit(integerConstant(B, Size));
  if (!New)
    Count = M.binary(ir::Op::Div, M.binary(ir::Op::Add, Count, M.integer(int64_t(Ty->size()) - 1)),
                     M.integer(int64_t(Ty->size())));
  ir::Variable *Array = localVariable(B, D, M.arrayOf(Ty, 0, Count));
  bool Zeroed = New && New->hasInitializer() && !isEmptyConstruction(New->getInitializer());
  Out.push_back(M.declare(Array, Zeroed ? M.zero(Array->Ty) : nullptr));
  B.Names.Values[D] = M.decay(M.ref(Array));
  anyNode(Siblings, [&](const clang::Stmt *S) {
    if (Releases(S))
      Dropped.insert(S);
    return false;
  });
  return true;
}

} // namespace cu2cl::frontend

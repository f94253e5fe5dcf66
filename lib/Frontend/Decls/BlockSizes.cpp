#include "BlockSizes.h"
#include "Kernels.h"

using namespace clang;

namespace cu2cl::frontend {
namespace {

/// Whether nothing in `Body` can change the variable, or one of its members.
bool keepsValue(const clang::Stmt *Body, const VarDecl *Var) {
  return !anyNode(Body, [&](const clang::Stmt *Parent) {
    const auto *Cast = dyn_cast<CastExpr>(Parent);
    if (isa<ParenExpr, MemberExpr>(Parent) ||
        (Cast && (Cast->getCastKind() == CK_LValueToRValue || Cast->getType().isConstQualified())))
      return false;
    return llvm::any_of(Parent->children(), [&](const clang::Stmt *Child) {
      while (isa_and_nonnull<ParenExpr, MemberExpr>(Child))
        Child = *Child->child_begin();
      const auto *Reference = dyn_cast_or_null<DeclRefExpr>(Child);
      return Reference && Reference->getDecl() == Var;
    });
  });
}

/// The number, or the product of a `dim3`. 0 if only the run can tell.
uint64_t threadsOf(const clang::Expr *E, const FunctionDecl *In, unsigned Depth = 0) {
  constexpr unsigned Deepest = 16, MostThreads = 1 << 16;
  if (Depth > Deepest || E->isValueDependent() || E->containsErrors())
    return 0;
  if (clang::Expr::EvalResult Number; E->EvaluateAsInt(Number, In->getASTContext()))
    return Number.Val.getInt().getLimitedValue(MostThreads);
  E = E->IgnoreImplicit()->IgnoreParenCasts();
  if (const auto *Sizes = dyn_cast<CXXConstructExpr>(E)) {
    uint64_t Product = 1;
    for (const clang::Expr *Size : Sizes->arguments())
      Product *= threadsOf(Size, In, Depth + 1);
    return std::min<uint64_t>(Product, MostThreads);
  }
  const auto *Reference = dyn_cast<DeclRefExpr>(E);
  const auto *Var = Reference ? dyn_cast<VarDecl>(Reference->getDecl()) : nullptr;
  if (!Var || !Var->hasInit() || isa<ParmVarDecl>(Var) || Var->getType()->isReferenceType())
    return 0;
  bool IsFixed = Var->getType().isConstQualified() ||
                 (Var->isLocalVarDecl() && keepsValue(In->getBody(), Var));
  return IsFixed ? threadsOf(Var->getInit(), In, Depth + 1) : 0;
}

} // namespace

void noteBlockSizes(Unit &U) {
  llvm::StringMap<ir::Function *> Kernels;
  for (ir::Function *Kernel : U.M.Kernels)
    Kernels[Kernel->Symbol] = Kernel;
  forEachDeclaration(U.Context.getTranslationUnitDecl(), [&](const NamedDecl *D) {
    const auto *F = dyn_cast<FunctionDecl>(D);
    if (!F || F->isTemplated() || !F->doesThisDeclarationHaveABody() ||
        F->hasAttr<CUDAGlobalAttr>())
      return;
    anyNode(F->getBody(), [&](const clang::Stmt *S) {
      const auto *Launch = dyn_cast<CUDAKernelCallExpr>(S);
      const FunctionDecl *Callee = Launch ? Launch->getDirectCallee() : nullptr;
      if (!Callee || Callee->isTemplated() || Callee->isInvalidDecl() || !Launch->getConfig() ||
          Launch->getConfig()->getNumArgs() < 2)
        return false;
      ir::Function *Kernel = Kernels.lookup(U.symbol(Callee));
      if (uint64_t Threads = threadsOf(Launch->getConfig()->getArg(1), F);
          Kernel && Threads > Kernel->BlockThreads) {
        Kernel->BlockThreads = Threads;
        Kernel->BlockThreadsAt = U.location(Launch->getBeginLoc());
      }
      return false;
    });
  });
}

} // namespace cu2cl::frontend

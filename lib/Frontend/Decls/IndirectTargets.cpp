#include "IndirectTargets.h"
#include "Kernels.h"
#include "References.h"

using namespace clang;

namespace cu2cl::frontend {
namespace {

/// Also tells which names are only called.
class CalleeVisitor : public ReferenceVisitor {
public:
  using ReferenceVisitor::ReferenceVisitor;

  bool VisitCallExpr(const CallExpr *E) override {
    Callees.insert(E->getCallee()->IgnoreParenImpCasts());
    return true;
  }

  llvm::DenseSet<const clang::Expr *> Callees;
};

/// Clang gives no execution space to what converts a lambda to a pointer.
bool mayRunOnDevice(const FunctionDecl *F) {
  return F->hasAttr<CUDADeviceAttr>() || F->isImplicit();
}

class TargetFinder {
public:
  IndirectTargets Found;

  void reach(Unit &U, const Decl *D) {
    if (!D || !Seen.insert(D).second)
      return;
    if (const auto *Var = dyn_cast<VarDecl>(D); Var && Var->hasGlobalStorage())
      walk(U, Var->getInitializingDeclaration());
    const auto *F = dyn_cast<FunctionDecl>(D);
    if (!F || !(mayRunOnDevice(F) || F->hasAttr<CUDAGlobalAttr>()))
      return;
    if (const auto *Method = dyn_cast<CXXMethodDecl>(F)) {
      if (Method->isLambdaStaticInvoker())
        reach(U, Method->getParent()->getLambdaCallOperator());
      if (isa<CXXConstructorDecl>(F))
        construct(U, Method->getParent());
    }
    if (F->isDefined())
      walk(U, F->getDefinition());
    else if (auto Other =
                 F->isImplicit() ? InUnit<NamedDecl>() : U.Whole.findElsewhere(U.symbol(F));
             Other.Decl)
      reach(*Other.Owner, Other.Decl);
  }

private:
  void construct(Unit &U, const CXXRecordDecl *Class) {
    reach(U, Class->getDestructor());
    if (!Class->isDynamicClass() || Class->getNumVBases() || Class->isInvalidDecl())
      return;
    Found.Classes.push_back({&U, Class});
    for (const CXXMethodDecl *Method : Class->methods())
      if (Method->isVirtual())
        reach(U, Method);
  }

  void walk(Unit &U, const Decl *Definition) {
    std::vector<std::pair<const Decl *, const clang::Expr *>> Uses;
    auto Note = [&](const Decl *D, const clang::Expr *Use) {
      const auto *Reference = dyn_cast_or_null<DeclRefExpr>(Use);
      if (Use && !(Reference && Reference->isNonOdrUse() == NOUR_Unevaluated))
        Uses.emplace_back(D, Use);
    };
    CalleeVisitor Code(Note);
    Code.TraverseDecl(Definition);
    for (auto [D, Use] : Uses) {
      const auto *F = dyn_cast<FunctionDecl>(D);
      if (F && mayRunOnDevice(F) && isa<DeclRefExpr>(Use) && !Code.Callees.contains(Use))
        Found.Functions.push_back({&U, F});
      reach(U, D);
    }
  }

  llvm::DenseSet<const Decl *> Seen;
};

} // namespace

IndirectTargets findIndirectTargets(Unit &U) {
  TargetFinder Finder;
  forEachDeviceDefinition(U, [&](const NamedDecl *D) {
    if (isa<VarDecl>(D) || D->hasAttr<CUDAGlobalAttr>())
      Finder.reach(U, D);
  });
  return std::move(Finder.Found);
}

} // namespace cu2cl::frontend

#include "SharedRequests.h"
#include "Kernels.h"

using namespace clang;

namespace cu2cl::frontend {
namespace {

/// What OpenCL promises, less what emulated warps take.
constexpr int64_t AlwaysFits = 28 << 10;

const FunctionDecl *kernelNamedBy(const clang::Stmt *S) {
  const auto *Reference = dyn_cast<DeclRefExpr>(S);
  const auto *F = Reference ? dyn_cast<FunctionDecl>(Reference->getDecl()) : nullptr;
  return F && F->hasAttr<CUDAGlobalAttr>() && !F->isTemplated() && !F->isInvalidDecl() ? F
                                                                                       : nullptr;
}

bool asksForMuch(const Unit &U, const CallExpr *Call) {
  const FunctionDecl *Callee = Call->getDirectCallee();
  if (!Callee || !Callee->getIdentifier() || Callee->getName() != "cudaFuncSetAttribute" ||
      Call->getNumArgs() != 3 || Call->containsErrors() || Call->isInstantiationDependent())
    return false;
  const auto *Name = dyn_cast<DeclRefExpr>(Call->getArg(1)->IgnoreParenImpCasts());
  if (Name && isa<EnumConstantDecl>(Name->getDecl()) &&
      Name->getDecl()->getName() != "cudaFuncAttributeMaxDynamicSharedMemorySize")
    return false;
  clang::Expr::EvalResult Bytes;
  return !Call->getArg(2)->EvaluateAsInt(Bytes, U.Context) || Bytes.Val.getInt() > AlwaysFits;
}

class RequestFinder {
public:
  explicit RequestFinder(Unit &U) : U(U) {}

  /// Parents come before their children.
  void visit(const clang::Stmt *S) {
    if (const auto *Launch = dyn_cast<CUDAKernelCallExpr>(S))
      Launched.insert(Launch->getCallee()->IgnoreParenImpCasts());
    if (const FunctionDecl *Kernel = kernelNamedBy(S); Kernel && !Launched.contains(S))
      PassedAround.push_back(Kernel);
    if (const auto *Call = dyn_cast<CallExpr>(S); Call && asksForMuch(U, Call)) {
      size_t Before = Named.size();
      anyNode(Call->getArg(0), [&](const clang::Stmt *Part) {
        if (const FunctionDecl *Kernel = kernelNamedBy(Part))
          Named.push_back(Kernel);
        return false;
      });
      AsksThroughPointer |= Named.size() == Before;
    }
  }

  llvm::StringSet<> symbols() {
    if (AsksThroughPointer)
      llvm::append_range(Named, PassedAround);
    llvm::StringSet<> Symbols;
    for (const FunctionDecl *Kernel : Named)
      Symbols.insert(U.symbol(Kernel));
    return Symbols;
  }

private:
  Unit &U;
  std::vector<const FunctionDecl *> Named, PassedAround;
  llvm::DenseSet<const clang::Stmt *> Launched;
  bool AsksThroughPointer = false;
};

} // namespace

void noteSharedRequests(Unit &U) {
  RequestFinder Finder(U);
  forEachDeclaration(U.Context.getTranslationUnitDecl(), [&](const NamedDecl *D) {
    const auto *F = dyn_cast<FunctionDecl>(D);
    if (D->isTemplated() || U.isLibrary(D) || (F && !F->doesThisDeclarationHaveABody()))
      return;
    anyNode(F ? F->getBody() : cast<VarDecl>(D)->getInit(), [&](const clang::Stmt *S) {
      Finder.visit(S);
      return false;
    });
  });
  llvm::StringSet<> Symbols = Finder.symbols();
  for (ir::Function *Kernel : U.M.Kernels)
    Kernel->MaySpill = Symbols.contains(Kernel->Symbol);
}

} // namespace cu2cl::frontend

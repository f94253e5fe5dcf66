#include "Order.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/DeclGroup.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/TargetInfo.h"

using namespace clang;

namespace cu2cl {
namespace {

/// The arguments of `Call`, unless it is no call or the language fixes their order.
MutableArrayRef<Expr *> unorderedArguments(Expr &Call) {
  if (auto *Construct = dyn_cast<CXXConstructExpr>(&Call);
      Construct && !Construct->isListInitialization() && Construct->getType()->isRecordType() &&
      Construct->getConstructionKind() == CXXConstructionKind::Complete)
    return {Construct->getArgs(), Construct->getNumArgs()};
  auto *Plain = dyn_cast<CallExpr>(&Call);
  if (!Plain || isa<CXXOperatorCallExpr, CUDAKernelCallExpr>(Plain))
    return {};
  // The callee must be evaluated first, and some built-ins inspect their arguments' syntax.
  const FunctionDecl *Callee = Plain->getDirectCallee();
  if (Callee && Callee->getBuiltinID() &&
      !Callee->getASTContext().BuiltinInfo.isPredefinedLibFunction(Callee->getBuiltinID()))
    return {};
  return {Plain->getArgs(), Plain->getNumArgs()};
}

class ArgumentReverser : public ASTConsumer {
public:
  void Initialize(ASTContext &Given) override { Context = &Given; }

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *Declaration : Group)
      rewrite(*Declaration);
    return true;
  }

private:
  void rewrite(Decl &Declaration) {
    if (Declaration.isTemplated() || Declaration.isInvalidDecl() ||
        !Context->getTargetInfo().getTriple().isX86())
      return;
    if (auto *Function = dyn_cast<FunctionDecl>(&Declaration)) {
      // Constant evaluation may still read the body of a constexpr function.
      if (Function->doesThisDeclarationHaveABody() && !Function->isConstexpr())
        rewriteChildren(*Function->getBody());
    } else if (auto *Scope = dyn_cast<DeclContext>(&Declaration)) {
      for (Decl *Member : Scope->decls())
        rewrite(*Member);
    }
  }

  void rewriteChildren(Stmt &Parent) {
    if (isa<PseudoObjectExpr>(Parent) || !Seen.insert(&Parent).second)
      return;
    for (Stmt *&Child : Parent.children()) {
      if (!Child)
        continue;
      rewriteChildren(*Child);
      if (auto *Call = dyn_cast<Expr>(Child); Call && orderMatters(*Call))
        Child = reverse(*Call);
    }
  }

  bool orderMatters(Expr &Call) const {
    MutableArrayRef<Expr *> Arguments = unorderedArguments(Call);
    if (Arguments.size() < 2 || Call.isInstantiationDependent() || Call.containsErrors())
      return false;
    if (auto *Plain = dyn_cast<CallExpr>(&Call); Plain && hasEffects(Plain->getCallee()))
      return false;
    return llvm::any_of(Arguments, [&](const Expr *Argument) { return hasEffects(Argument); }) &&
           !Call.isEvaluatable(*Context);
  }

  bool hasEffects(const Expr *Value) const { return Value->HasSideEffects(*Context); }

  /// A pseudo-object expression evaluates a list of parts in order, and yields one of them.
  Expr *reverse(Expr &Call) const {
    SmallVector<Expr *> Parts;
    for (Expr *&Argument : llvm::reverse(unorderedArguments(Call))) {
      if (Argument->isPRValue() && !Argument->getType()->isScalarType())
        continue;
      Argument = new (*Context)
          OpaqueValueExpr(Argument->getExprLoc(), Argument->getType(), Argument->getValueKind(),
                          Argument->getObjectKind(), Argument);
      Parts.push_back(Argument);
    }
    Parts.push_back(&Call);
    return PseudoObjectExpr::Create(*Context, &Call, Parts, Parts.size() - 1);
  }

  ASTContext *Context = nullptr;
  llvm::DenseSet<const Stmt *> Seen;
};

} // namespace

std::unique_ptr<ASTConsumer> createArgumentReverser() {
  return std::make_unique<ArgumentReverser>();
}

} // namespace cu2cl

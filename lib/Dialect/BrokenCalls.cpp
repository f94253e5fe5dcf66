#include "cu2cl/Dialect/BrokenCalls.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/TemplateDeduction.h"

using namespace clang;

namespace cu2cl::frontend {
namespace {

/// Clang goes on with `int` for a typedef that has errors.
bool isMadeUp(QualType T) {
  while (!T.isNull()) {
    const auto *Alias = T->getAs<TypedefType>();
    if (Alias && Alias->getDecl()->isInvalidDecl())
      return true;
    T = Alias              ? Alias->desugar()
        : T->isArrayType() ? T->getAsArrayTypeUnsafe()->getElementType()
                           : T->getPointeeType();
  }
  return false;
}

bool isUnknown(const TemplateArgumentLoc &Written) {
  const TemplateArgument &Argument = Written.getArgument();
  return Argument.isInstantiationDependent() ||
         (Argument.getKind() == TemplateArgument::Type && isMadeUp(Argument.getAsType()));
}

bool isUnknownValue(const Expr *Argument) {
  return !Argument || Argument->isTypeDependent() ||
         isMadeUp(Argument->IgnoreImpCasts()->getType());
}

/// Whether deduction would settle for a default or an empty pack where an argument is unknown.
bool couldGuess(Sema &S, const FunctionTemplateDecl *Template, unsigned Written) {
  llvm::SmallBitVector Deducible;
  S.MarkDeducedTemplateParameters(Template, Deducible);
  for (auto [Index, Parameter] : llvm::enumerate(*Template->getTemplateParameters()))
    if (Deducible[Index] &&
        (Parameter->isParameterPack() ||
         (Index >= Written &&
          Index >= Template->getTemplateParameters()->getMinRequiredArguments())))
      return true;
  return false;
}

/// Walks the user's code, and makes what its broken calls would have instantiated.
class CallMender : public DynamicRecursiveASTVisitor {
public:
  CallMender(Sema &S, NameFilter Matters) : S(S), Matters(Matters) {
    ShouldVisitTemplateInstantiations = true;
  }

  bool TraverseDecl(Decl *D) override {
    if (!D || S.getSourceManager().isInSystemHeader(D->getLocation()))
      return true;
    if (isa<NamedDecl>(D))
      Accounted.insert(D->getLocation());
    return DynamicRecursiveASTVisitor::TraverseDecl(D);
  }
  bool VisitDeclRefExpr(DeclRefExpr *E) override {
    if (llvm::any_of(E->template_arguments(), isUnknown))
      Doubtful.insert(E->getLocation());
    return use(E->getDecl(), E->getLocation());
  }
  bool VisitMemberExpr(MemberExpr *E) override {
    return use(E->getMemberDecl(), E->getMemberLoc());
  }
  bool VisitCallExpr(CallExpr *E) override {
    Expr *Callee = E->getCallee()->IgnoreParenImpCasts();
    if (const FunctionDecl *Chosen = E->getDirectCallee()) {
      for (auto [Argument, Parameter] : llvm::zip(E->arguments(), Chosen->parameters()))
        if (isMadeUp(Argument->IgnoreImpCasts()->getType()) && !isMadeUp(Parameter->getType()) &&
            isa<DeclRefExpr>(Callee) && !cast<DeclRefExpr>(Callee)->hasExplicitTemplateArgs())
          Doubtful.insert(cast<DeclRefExpr>(Callee)->getLocation());
    } else if (auto *Name = dyn_cast<OverloadExpr>(Callee); Name && E->containsErrors()) {
      mend(Name, {E->getArgs(), E->getNumArgs()}, /*AreAll=*/true);
    }
    return true;
  }
  bool VisitRecoveryExpr(RecoveryExpr *E) override {
    ArrayRef<Expr *> Parts = E->subExpressions();
    if (auto *Name = Parts.empty() ? nullptr : dyn_cast<OverloadExpr>(Parts[0]->IgnoreParens()))
      mend(Name, Parts.drop_front(), /*AreAll=*/false);
    return true;
  }

  KnownNames known() const { return {Accounted, Doubtful}; }
  bool madeMore() { return std::exchange(MadeMore, false); }

private:
  bool use(ValueDecl *D, SourceLocation At) {
    Accounted.insert(At);
    auto *F = dyn_cast<FunctionDecl>(D);
    if (F && Matters(F->getIdentifier()) && !F->isTemplated() && !F->isDefined() &&
        !Doubtful.contains(At) && Made.insert(F).second) {
      S.MarkFunctionReferenced(At, F);
      MadeMore = true;
    }
    return true;
  }

  /// The parser leaves out an argument that it cannot read, unless `AreAll`.
  void mend(OverloadExpr *Name, ArrayRef<Expr *> Written, bool AreAll) {
    if (!Matters(Name->getName().getAsIdentifierInfo()) ||
        llvm::any_of(Name->template_arguments(), isUnknown))
      return;
    for (NamedDecl *Found : Name->decls()) {
      FunctionDecl *Callee = Found->getUnderlyingDecl()->getAsFunction();
      if (!Callee)
        continue;
      SmallVector<Expr *> Arguments(Written);
      if (!AreAll && Arguments.size() != Callee->getNumParams())
        Arguments.assign(Callee->getNumParams(), nullptr);
      if (FunctionTemplateDecl *Template = Callee->getDescribedFunctionTemplate())
        Callee = deduce(Name, Template, Arguments);
      if (Callee)
        use(Callee, Name->getNameLoc());
    }
  }

  FunctionDecl *deduce(OverloadExpr *Name, FunctionTemplateDecl *Template,
                       MutableArrayRef<Expr *> Arguments) {
    SourceLocation At = Name->getNameLoc();
    if (Template->getDeclContext()->isDependentContext() ||
        (llvm::any_of(Arguments, isUnknownValue) &&
         couldGuess(S, Template, Name->getNumTemplateArgs()))) {
      Doubtful.insert(At);
      return nullptr;
    }
    // Nothing is deduced from empty braces.
    for (Expr *&Argument : Arguments)
      if (isUnknownValue(Argument))
        Argument = S.BuildInitList(At, {}, At).get();
    TemplateArgumentListInfo Explicit;
    Name->copyTemplateArgumentsInto(Explicit);
    sema::TemplateDeductionInfo Info(At);
    FunctionDecl *Instance = nullptr;
    TemplateDeductionResult Result = S.DeduceTemplateArguments(
        Template, &Explicit, Arguments, Instance, Info, /*PartialOverloading=*/false,
        /*AggregateDeductionCandidate=*/false, /*PartialOrdering=*/false, QualType(),
        Expr::Classification(), /*ForOverloadSetAddressResolution=*/false,
        [](ArrayRef<QualType>, bool) { return false; });
    if (Result == TemplateDeductionResult::Incomplete)
      Doubtful.insert(At);
    return Result == TemplateDeductionResult::Success ? Instance : nullptr;
  }

  Sema &S;
  NameFilter Matters;
  llvm::DenseSet<SourceLocation> Accounted, Doubtful;
  llvm::DenseSet<const FunctionDecl *> Made;
  bool MadeMore = false;
};

} // namespace

KnownNames mendBrokenCalls(Sema &S, NameFilter Matters) {
  CallMender Mender(S, Matters);
  do {
    S.PerformPendingInstantiations();
    for (Decl *D : llvm::to_vector(S.Context.getTranslationUnitDecl()->noload_decls()))
      Mender.TraverseDecl(D);
  } while (Mender.madeMore());
  return Mender.known();
}

} // namespace cu2cl::frontend

#include "Instantiations.h"
#include "Kernels.h"
#include "Launchers.h"
#include "Names.h"
#include "cu2cl/Dialect/BrokenCalls.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/TemplateDeduction.h"

using namespace clang;

namespace cu2cl::frontend {
namespace {

/// Instantiates each kernel that the name and its template arguments fit.
bool instantiate(Sema &S, clang::Expr *Name) {
  if (const auto *Single = dyn_cast<DeclRefExpr>(Name))
    return Single->getDecl()->hasAttr<CUDAGlobalAttr>();
  auto *Overloads = dyn_cast<OverloadExpr>(Name);
  if (!Overloads)
    return false;
  bool Found = false;
  for (NamedDecl *D : Overloads->decls()) {
    FunctionDecl *Kernel = D->getUnderlyingDecl()->getAsFunction();
    if (!Kernel || !Kernel->hasAttr<CUDAGlobalAttr>())
      continue;
    TemplateArgumentListInfo Explicit;
    Overloads->copyTemplateArgumentsInto(Explicit);
    sema::TemplateDeductionInfo Info(Name->getExprLoc());
    if (FunctionTemplateDecl *Template = Kernel->getDescribedFunctionTemplate();
        Template && S.DeduceTemplateArguments(Template, &Explicit, Kernel, Info) !=
                        TemplateDeductionResult::Success)
      continue;
    S.MarkFunctionReferenced(Name->getExprLoc(), Kernel);
    Found = true;
  }
  return Found;
}

bool isRequested(const Unit &U, const FunctionDecl *Kernel) {
  return llvm::any_of(U.Whole.Options.Instantiations, [&](StringRef Request) {
    StringRef Name = Request.split('<').first.trim();
    return Name == Kernel->getName() || Name.ends_with("::" + Kernel->getName().str());
  });
}

} // namespace

void instantiateRequested(Unit &U) {
  Sema &S = U.Parsed->Compiler->getSema();
  for (auto [Index, Request] : llvm::enumerate(U.Whole.Options.Instantiations)) {
    const auto *Holder = U.Context.getTranslationUnitDecl()
                             ->lookup(&U.Context.Idents.get(instanceRequest(Index)))
                             .find_first<FunctionTemplateDecl>();
    auto *Body =
        cast_or_null<CompoundStmt>(Holder ? Holder->getTemplatedDecl()->getBody() : nullptr);
    auto *Call = dyn_cast_or_null<CallExpr>(Body ? Body->body_front() : nullptr);
    // Otherwise the parser has reported an error.
    if (Call && !Call->containsErrors() &&
        !instantiate(S, Call->getCallee()->IgnoreParenImpCasts()))
      U.Whole.Diags.error(diag::UnknownKernel, {},
                          "--instantiate '" + Request +
                              "': these arguments do not select one kernel");
  }
  if (!U.Whole.Options.Instantiations.empty())
    S.PerformPendingInstantiations();
}

std::vector<std::string> symbolsOfNameExpressions(Unit &U) {
  std::vector<std::string> Symbols;
  for (auto [Index, Text] : llvm::enumerate(U.Whole.Options.NameExpressions)) {
    const auto *Holder = U.Context.getTranslationUnitDecl()
                             ->lookup(&U.Context.Idents.get(nameRequest(Index)))
                             .find_first<VarDecl>();
    const APValue *Address = Holder && Holder->hasInit() && !Holder->getInit()->containsErrors()
                                 ? Holder->evaluateValue()
                                 : nullptr;
    const ValueDecl *Named = Address && Address->isLValue() && Address->getLValueOffset().isZero()
                                 ? Address->getLValueBase().dyn_cast<const ValueDecl *>()
                                 : nullptr;
    if (Named && (isa<VarDecl>(Named) ? isDeviceVariable(cast<VarDecl>(Named))
                                      : Named->hasAttr<CUDAGlobalAttr>()))
      Symbols.push_back(U.symbol(Named));
    else if (!U.Whole.Diags.hasErrors())
      U.Whole.Diags.error(diag::UnknownKernel, {},
                          "the name expression '" + Text +
                              "' is not the address of a kernel or of a device variable");
  }
  return Symbols;
}

void recoverLaunches(Unit &U, Severity OfLoss) {
  Launchers Templates(U);
  KnownNames Known =
      mendBrokenCalls(U.Parsed->Compiler->getSema(), [&](const IdentifierInfo *Name) {
        return Templates.kernelOf(Name) != nullptr;
      });

  llvm::DenseSet<std::pair<SourceLocation, const FunctionDecl *>> Reported;
  for (const Launchers::Mention &Use : Templates.mentionsInCodeThatRuns()) {
    bool Kept =
        (Use.Instantiated || Known.Bound.contains(Use.At)) && !Known.Doubtful.contains(Use.At);
    if (Kept || isRequested(U, Use.Kernel) ||
        !Reported.insert({U.Sources.getFileLoc(Use.At), Use.Kernel}).second)
      continue;
    std::string Name = writableName(Use.Kernel);
    U.Whole.Diags.all().push_back(
        {OfLoss, &diag::UninstantiatedKernel, U.location(Use.At).position(),
         "errors in host code hide which instantiation of the kernel '" + Name +
             "' this launches; name it with --instantiate '" + Name + "<...>'",
         /*Notes=*/{}, /*Kernels=*/{Name + "<...>"}});
  }
}

} // namespace cu2cl::frontend

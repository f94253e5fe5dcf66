// Takes device code out of the host's text. A device function goes whole, unless the code that
// stays mentions its name or depends on its presence; then it keeps its signature.

#include "Analysis.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cu2cl::host {
namespace {

using Need = DeviceEdit::Need;

/// Finds what only a device has, such as `threadIdx` or `__syncthreads`, in a function's body.
class DeviceUseFinder : public DynamicRecursiveASTVisitor {
public:
  static bool usesDevice(const FunctionDecl &Function, const Places &Where) {
    return Function.doesThisDeclarationHaveABody() &&
           !DeviceUseFinder(Where).TraverseStmt(Function.getBody());
  }

  bool VisitDeclRefExpr(DeclRefExpr *Use) override {
    const ValueDecl &Used = *Use->getDecl();
    return !isDeviceOnly(Used) || Where.isInUserCode(Used.getLocation());
  }

private:
  explicit DeviceUseFinder(const Places &Where) : Where(Where) {}
  const Places &Where;
};

bool isEmptyDefinition(const FunctionDecl &Function) {
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function);
  return Function.hasTrivialBody() &&
         !(Constructor && llvm::any_of(Constructor->inits(), [](const CXXCtorInitializer *Init) {
             return Init->isWritten();
           }));
}

/// Whether removing the function would change a type, or leave a declaration without a meaning.
bool isStructural(const FunctionDecl &Function) {
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Function))
    if (Method->isVirtual() || !Method->getIdentifier())
      return true;
  return Function.getFriendObjectKind() != Decl::FOK_None || Function.isDeleted();
}

class DeviceCodePlanner : public UserCodeVisitor {
public:
  using UserCodeVisitor::UserCodeVisitor;

  void run() {
    TraverseAST(Unit.Context);
    // The host may evaluate a constexpr function, so it keeps its body, and what that mentions.
    for (bool Grew = true; std::exchange(Grew, false);)
      for (size_t Index = 0; Index < Functions.size(); ++Index)
        if (FunctionDecl *Function = Functions[Index];
            Function->isConstexpr() && isNeeded(*Function) && Kept.insert(Function).second)
          Grew = UserCodeVisitor::TraverseDecl(Function);
    for (const FunctionDecl *Function : Functions)
      planFunction(*Function);
  }

  bool TraverseDecl(Decl *D) override {
    auto *Function = dyn_cast_or_null<FunctionDecl>(D);
    if (!Function || !Unit.Where.isInUserCode(D->getLocation()) || !runsOnlyOnDevice(*Function))
      return UserCodeVisitor::TraverseDecl(D);
    if (Function->isTemplateInstantiation()) {
      if (Function->getTemplateSpecializationKind() != TSK_ImplicitInstantiation)
        Mentioned.insert(Function->getDeclName());
      return true;
    }
    if (!isKernel(*Function))
      addFunction(*Function);
    else if (Function->doesThisDeclarationHaveABody() && Function->getBody())
      planKernelStub(*Function, Unit);
    if (TypeSourceInfo *Signature = Function->getTypeSourceInfo())
      TraverseTypeLoc(Signature->getTypeLoc());
    return true;
  }

  bool TraverseLambdaExpr(LambdaExpr *Lambda) override {
    if (!isDeviceOnly(*Lambda->getCallOperator()) &&
        !Unit.KernelLambdas.contains(Lambda->getLambdaClass()->getLocation()))
      return UserCodeVisitor::TraverseLambdaExpr(Lambda);
    planDeviceLambda(*Lambda, Unit);
    return lambdaForm(*Lambda->getLambdaClass(), Unit) != LambdaForm::WithBody ||
           UserCodeVisitor::TraverseLambdaExpr(Lambda);
  }

  bool VisitDeclRefExpr(DeclRefExpr *Use) override { return mention(Use->getNameInfo()); }
  bool VisitMemberExpr(MemberExpr *Use) override { return mention(Use->getMemberNameInfo()); }
  bool VisitOverloadExpr(OverloadExpr *Use) override { return mention(Use->getNameInfo()); }
  bool VisitUsingDecl(UsingDecl *Use) override { return mention(Use->getNameInfo()); }
  bool VisitUnresolvedUsingValueDecl(UnresolvedUsingValueDecl *Use) override {
    return mention(Use->getNameInfo());
  }
  bool VisitDependentScopeDeclRefExpr(DependentScopeDeclRefExpr *Use) override {
    return mention(Use->getNameInfo());
  }
  bool VisitCXXDependentScopeMemberExpr(CXXDependentScopeMemberExpr *Use) override {
    return mention(Use->getMemberNameInfo());
  }

private:
  bool mention(const DeclarationNameInfo &Name) {
    Mentioned.insert(Name.getName());
    return true;
  }

  /// A `__host__ __device__` function that uses the device unconditionally never ran on the host.
  bool runsOnlyOnDevice(const FunctionDecl &Function) const {
    return isKernel(Function) || isDeviceOnly(Function) ||
           (isMarked<CUDADeviceAttr>(Function) &&
            DeviceUseFinder::usesDevice(Function, Unit.Where));
  }

  void addFunction(FunctionDecl &Function) {
    if (Function.isImplicit() || Function.isDefaulted())
      return;
    if (isStructural(Function))
      Mentioned.insert(Function.getDeclName());
    // As in `__device__ int f(), g();`.
    if (!Functions.empty() && Functions.back()->getBeginLoc() == Function.getBeginLoc())
      Mentioned.insert_range(std::array{Functions.back()->getDeclName(), Function.getDeclName()});
    Functions.push_back(&Function);
  }

  bool isNeeded(const FunctionDecl &Function) const {
    return Mentioned.contains(Function.getDeclName());
  }

  /// Everything that goes with the function, or an invalid range if that is not certain.
  SourceRange wholeDeclaration(const FunctionDecl &Function) const {
    const Decl *Outer = &Function;
    if (const FunctionTemplateDecl *Template = Function.getDescribedFunctionTemplate())
      Outer = Template;
    const auto *Linkage = dyn_cast<LinkageSpecDecl>(Outer->getLexicalDeclContext());
    const SourceManager &Sources = Unit.Context.getSourceManager();
    SourceLocation Begin =
        Linkage && !Linkage->hasBraces() ? Linkage->getBeginLoc() : Outer->getBeginLoc();
    if (Sources.isBeforeInTranslationUnit(Function.getOuterLocStart(), Begin))
      Begin = Function.getOuterLocStart();
    for (const Attr *Mark : Function.attrs())
      if (!Mark->isInherited() && !Mark->isImplicit() &&
          Sources.isBeforeInTranslationUnit(Mark->getLocation(), Begin))
        return {};
    return {Begin, Function.doesThisDeclarationHaveABody()
                       ? Function.getEndLoc()
                       : Unit.Where.semicolonAfter(Function.getEndLoc())};
  }

  /// Members that must be initialised leave a constructor no choice but to become a declaration.
  std::optional<DeviceEdit> constructorEdit(const CXXConstructorDecl &Constructor) const {
    bool InClass = !Constructor.isOutOfLine();
    SourceRange Tokens =
        InClass ? Constructor.getBody()->getSourceRange() : wholeDeclaration(Constructor);
    auto First = llvm::find_if(Constructor.inits(), [](const CXXCtorInitializer *Init) {
      return Init->isWritten() && Init->getSourceOrder() == 0;
    });
    bool HasInitializers = InClass && First != Constructor.init_end();
    if (HasInitializers)
      Tokens.setBegin((*First)->getSourceLocation());
    std::optional<DeviceEdit> Edit = Unit.Where.editOf(Tokens);
    if (Edit) {
      Edit->Shape = HasInitializers ? DeviceEdit::Form::Initializers : DeviceEdit::Form::Text;
      Edit->Text = InClass ? ";" : "";
    }
    return Edit;
  }

  /// What to do if the function is needed.
  std::optional<DeviceEdit> stubEdit(const FunctionDecl &Function) const {
    if (!Function.doesThisDeclarationHaveABody() || !Function.getBody())
      return Unit.Where.editOf(Function.getLocation());
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function))
      return constructorEdit(*Constructor);
    std::optional<DeviceEdit> Edit = Unit.Where.editOf(Function.getBody()->getSourceRange());
    if (Edit) {
      Edit->Shape = DeviceEdit::Form::Body;
      Edit->Text = "CU2CL_DEVICE_ONLY;";
    }
    return Edit;
  }

  void planFunction(const FunctionDecl &Function) {
    std::optional<DeviceEdit> Edit = stubEdit(Function);
    if (!Edit)
      return;
    Edit->Name = Function.getNameAsString();
    // A macro may declare several functions, of which some are needed.
    if (!Function.getEndLoc().isMacroID())
      Edit->Declaration = Unit.Where.rangeInFile(wholeDeclaration(Function), Edit->File);
    bool CanStay = !Function.doesThisDeclarationHaveABody() || isEmptyDefinition(Function);
    if (!isNeeded(Function) && Edit->Declaration)
      Edit->HostNeeds = Need::Nothing;
    else if (CanStay || Function.isConstexpr())
      Edit->HostNeeds = Need::Original;
    Unit.Result.Edits.push_back(std::move(*Edit));
  }

  std::vector<FunctionDecl *> Functions;
  llvm::DenseSet<DeclarationName> Mentioned;
  llvm::DenseSet<const FunctionDecl *> Kept;
};

class HostFunctionFinder : public UserCodeVisitor {
public:
  using UserCodeVisitor::UserCodeVisitor;

  bool VisitFunctionDecl(FunctionDecl *Function) override {
    if (Function->isTemplateInstantiation() ||
        Unit.Context.getSourceManager().isInMainFile(Function->getLocation()))
      return true;
    // Any of these may be where a CUDA unit's edit starts.
    std::vector<SourceRange> Starts = {Function->getLocation()};
    if (Function->doesThisDeclarationHaveABody() && Function->getBody())
      Starts = {Function->getBody()->getSourceRange(), Function->getSourceRange()};
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function))
      for (const CXXCtorInitializer *Init : Constructor->inits())
        if (Init->isWritten())
          Starts.emplace_back(Init->getSourceLocation(), Function->getEndLoc());
    for (SourceRange Tokens : Starts)
      if (std::optional<DeviceEdit> Edit = Unit.Where.editOf(Tokens)) {
        Edit->HostNeeds = Need::Original;
        Unit.Result.Edits.push_back(std::move(*Edit));
      }
    return true;
  }
};

} // namespace

void planDeviceCode(ParsedUnit &Unit) { DeviceCodePlanner(Unit).run(); }

void keepHostFunctions(ParsedUnit &Unit) { HostFunctionFinder(Unit).TraverseAST(Unit.Context); }

} // namespace cu2cl::host

// Compilers lay closures out differently, so a lambda cannot cross from one compiler's host code to
// a kernel. It becomes `cu2cl::deviceLambda<Id>(captures...)`, with the captures in Clang's order.
// cu2cl/migrated_lambdas.h has that, and the wrappers that add a result type or a body to it.

#include "Names.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/RecordLayout.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace cu2cl::host {
namespace {

std::string capturedValue(const LambdaCapture &Capture, const LambdaExpr &Lambda,
                          const ParsedUnit &Unit) {
  if (Capture.capturesThis())
    return Capture.getCaptureKind() == LCK_StarThis ? "*this" : "this";
  if (!Capture.capturesVariable())
    return "CU2CL_UNPORTED";
  const auto *Variable = dyn_cast<VarDecl>(Capture.getCapturedVar());
  if (!Variable || !Lambda.isInitCapture(&Capture) || !Variable->getInit())
    return Capture.getCapturedVar()->getNameAsString();
  // The initialiser's own range may take in the name and the brackets of `x{1}` or `x(1)`.
  const Expr *Value = Variable->getInit()->IgnoreUnlessSpelledInSource();
  if (const auto *List = dyn_cast<InitListExpr>(Value); List && List->getNumInits() == 1)
    Value = List->getInit(0);
  return Unit.Where.spellingAt(Value->getSourceRange(), Lambda.getEndLoc());
}

/// Whether `cu2cl::CaptureLayout`, which sees only canonical types, puts each field where Clang
/// does.
bool hasNaturalLayout(const CXXRecordDecl &Closure, const ASTContext &Context) {
  const ASTRecordLayout &Layout = Context.getASTRecordLayout(&Closure);
  uint64_t End = 0;
  for (const FieldDecl *Field : Closure.fields()) {
    TypeInfo Info = Context.getTypeInfo(Field->getType().getCanonicalType());
    uint64_t Start = llvm::alignTo(End, Info.Align);
    if (Layout.getFieldOffset(Field->getFieldIndex()) != Start)
      return false;
    End = Start + Info.Width;
  }
  return true;
}

/// Finds what host code could not compile.
class DeviceOnlyFinder : public DynamicRecursiveASTVisitor {
public:
  bool VisitDeclRefExpr(DeclRefExpr *Use) override { return !isDeviceOnly(*Use->getDecl()); }
  bool VisitMemberExpr(MemberExpr *Use) override { return !isDeviceOnly(*Use->getMemberDecl()); }
};

/// Whether the end of the unit can name the type. In a template, each instantiation decides.
bool isNameable(QualType Type, const ASTContext &Context) {
  if (Type->isDependentType() || Type->isUndeducedType())
    return true;
  const TagDecl *Tag = Type.getNonReferenceType()->getAsTagDecl();
  std::string Text = Type.getCanonicalType().getAsString(Context.getPrintingPolicy());
  return !Type->hasUnnamedOrLocalType() && !StringRef(Text).contains("(lambda") &&
         !(Tag && (Tag->getAccess() == AS_private || Tag->getAccess() == AS_protected));
}

/// The host's copy of the body is made anew for each call, from variables named like the captures.
bool canKeepBody(const CXXRecordDecl &Closure, ParsedUnit &Unit) {
  const CXXMethodDecl &Call = *Closure.getLambdaCallOperator();
  auto IsPlainVariable = [&](const LambdaCapture &Capture) {
    if (!Capture.capturesVariable() || Capture.getCapturedVar()->isInitCapture())
      return false;
    const auto *Inner =
        Capture.getCapturedVar()->getType().getNonReferenceType()->getAsCXXRecordDecl();
    return !Inner || !Inner->isLambda() || canKeepBody(*Inner, Unit);
  };
  auto HasNameableType = [&](const ParmVarDecl *Parameter) {
    return isNameable(Parameter->getType(), Unit.Context);
  };
  return isMarked<CUDAHostAttr>(Call) && Call.isConst() && !Closure.isGenericLambda() &&
         isNameable(Call.getReturnType(), Unit.Context) &&
         llvm::all_of(Call.parameters(), HasNameableType) &&
         llvm::all_of(Closure.captures(), IsPlainVariable) &&
         DeviceOnlyFinder().TraverseStmt(Call.getBody());
}

/// How to write the result's type where the lambda is, for every instantiation. Empty if there is
/// no way, or no result.
std::string resultText(const CXXRecordDecl &Closure, ParsedUnit &Unit) {
  const FunctionDecl *Call = Closure.getLambdaCallOperator();
  QualType Result = Call->getReturnType();
  if (Result->isVoidType() || Result->isDependentType() || Result->isUndeducedType() ||
      !isNameable(Result, Unit.Context))
    return "";
  const FunctionDecl *Pattern = Call->getTemplateInstantiationPattern();
  if (!Pattern || (!Pattern->getReturnType()->isDependentType() &&
                   !Pattern->getDeclaredReturnType()->getContainedAutoType()))
    return NameWriter(Unit).type(Result);
  if (Pattern->getDeclaredReturnType()->getContainedAutoType())
    return "";
  // The lambda's parameters, which `decltype` may name, are gone.
  SourceRange Written = Pattern->getFunctionTypeLoc().getReturnLoc().getSourceRange();
  std::string Text = Unit.Where.spellingAt(Written, Pattern->getEndLoc());
  // The range would also leave out the `const` of `const T &`.
  bool IsIndirect = Pattern->getReturnType()->isPointerOrReferenceType();
  return StringRef(Text).contains("decltype") ||
                 (IsIndirect && Result->getPointeeType().hasQualifiers())
             ? ""
             : Text;
}

void addInsertion(DeviceEdit Edit, TextPoint At, std::string Text, ParsedUnit &Unit) {
  Edit.Range = {At, At};
  Edit.Text = std::move(Text);
  Unit.Result.Edits.push_back(std::move(Edit));
}

} // namespace

LambdaForm lambdaForm(const CXXRecordDecl &Closure, ParsedUnit &Unit) {
  if (canKeepBody(Closure, Unit))
    return LambdaForm::WithBody;
  return resultText(Closure, Unit).empty() ? LambdaForm::Captures : LambdaForm::WithResult;
}

std::string lambdaId(const CXXRecordDecl &Closure, const ParsedUnit &Unit) {
  // A lambda's closing brace is in its own text, even if a macro supplies its start.
  const FunctionDecl *Call = Closure.getLambdaCallOperator();
  if (const FunctionDecl *Pattern = Call->getTemplateInstantiationPattern())
    Call = Pattern;
  Position End =
      Unit.Where.position(Unit.Context.getSourceManager().getSpellingLoc(Call->getEndLoc()));
  StringRef File = End.File;
  File.consume_front(Unit.Root);
  constexpr uint64_t TwelveDigits = (uint64_t{1} << 48) - 1;
  uint64_t Hash = llvm::xxh3_64bits((File + ":" + Twine(End.Line) + ":" + Twine(End.Column)).str());
  return "0x" + llvm::utohexstr(Hash & TwelveDigits, /*LowerCase=*/true);
}

std::string lambdaObstacle(const CXXRecordDecl &Closure, const ParsedUnit &Unit) {
  if (Closure.isInvalidDecl() || !Unit.Where.isInUserCode(Closure.getLocation()))
    return "it takes a lambda that cannot be rewritten";
  for (const FieldDecl *Field : Closure.fields()) {
    if (Field->getType()->isReferenceType())
      return "it takes a lambda that captures by reference";
    if (!Field->getType().isTriviallyCopyableType(Unit.Context))
      return "it takes a lambda that captures a '" + Field->getType().getAsString() +
             "', which is not trivially copyable";
  }
  llvm::DenseSet<const IdentifierInfo *> Names;
  for (const LambdaCapture &Capture : Closure.captures())
    if (Capture.capturesVariable() &&
        !Names.insert(Capture.getCapturedVar()->getIdentifier()).second)
      return "it takes a lambda that captures a parameter pack";
  return hasNaturalLayout(Closure, Unit.Context) ? ""
                                                 : "it takes a lambda with an over-aligned capture";
}

void planDeviceLambda(const LambdaExpr &Lambda, ParsedUnit &Unit) {
  std::optional<DeviceEdit> Edit = Unit.Where.editOf(Lambda.getSourceRange());
  if (!Edit)
    return;
  const CXXRecordDecl &Closure = *Lambda.getLambdaClass();
  LambdaForm Form = lambdaForm(Closure, Unit);
  std::vector<std::string> Values;
  // Only an instantiation shows what a lambda in a template captures, so its text must win.
  if (Closure.isDependentContext()) {
    if (Form == LambdaForm::WithBody)
      return;
    Edit->HostNeeds = DeviceEdit::Need::Nothing;
  } else {
    for (const LambdaCapture &Capture : Lambda.captures())
      Values.push_back(capturedValue(Capture, Lambda, Unit));
  }
  Edit->Name = "lambda";
  Edit->Text =
      "cu2cl::deviceLambda<" + lambdaId(Closure, Unit) + ">(" + llvm::join(Values, ", ") + ")";
  if (Form == LambdaForm::WithBody) {
    for (std::string &Name : Values)
      Name.insert(0, "auto &");
    addInsertion(
        *Edit, Edit->Range.first,
        "cu2cl::withBody(" + Edit->Text + ", [](" + llvm::join(Values, ", ") + ") { return ", Unit);
    return addInsertion(*Edit, Edit->Range.second, "; })", Unit);
  }
  if (Form == LambdaForm::WithResult)
    Edit->Text = "cu2cl::withResult<" + resultText(Closure, Unit) + ">(" + Edit->Text + ")";
  Unit.Result.Edits.push_back(std::move(*Edit));
}

} // namespace cu2cl::host

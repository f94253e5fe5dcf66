// Compilers lay closures out differently, so a lambda cannot cross from one compiler's host code to
// a kernel. It becomes `cu2cl::deviceLambda<Id>(captures...)`, with the captures in Clang's order.

#include "Analysis.h"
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

} // namespace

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
  std::vector<std::string> Values;
  // Only an instantiation shows what a lambda in a template captures, so its text must win.
  if (Lambda.getLambdaClass()->isDependentContext())
    Edit->HostNeeds = DeviceEdit::Need::Nothing;
  else
    for (const LambdaCapture &Capture : Lambda.captures())
      Values.push_back(capturedValue(Capture, Lambda, Unit));
  Edit->Name = "lambda";
  Edit->Text = "cu2cl::deviceLambda<" + lambdaId(*Lambda.getLambdaClass(), Unit) + ">(" +
               llvm::join(Values, ", ") + ")";
  Unit.Result.Edits.push_back(std::move(*Edit));
}

} // namespace cu2cl::host

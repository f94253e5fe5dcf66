// A kernel keeps its signature, and its body becomes `CU2CL_ENQUEUE(itself, parameters...)`. Its
// address then identifies it to the runtime, as it does under nvcc.

#include "Analysis.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cu2cl::host {
namespace {

class StubWriter {
public:
  StubWriter(const FunctionDecl &Kernel, ParsedUnit &Unit) : Kernel(Kernel), Unit(Unit) {}

  std::string statement() {
    if (llvm::any_of(Kernel.parameters(), [](const ParmVarDecl *Parameter) {
          return Parameter->getType()->isReferenceType();
        }))
      return "CU2CL_REFUSED_KERNEL;";
    std::string Text = "CU2CL_ENQUEUE(" + scope() + ownName() + templateArguments();
    for (auto [Index, Parameter] : llvm::enumerate(Kernel.parameters()))
      Text += ", " + use(*Parameter, "unnamed" + Twine(Index + 1));
    return Text + ");";
  }

private:
  std::string spaced(const std::string &Name, SourceLocation Before) const {
    if (Before.isInvalid())
      return Name;
    const char *Next = Unit.Context.getSourceManager().getCharacterData(Before);
    return (StringRef(" \t*").contains(Next[-1]) ? "" : " ") + Name + (*Next == '=' ? " " : "");
  }

  /// A parameter that has no name gets one.
  std::string use(const NamedDecl &Parameter, const Twine &NewName) {
    std::string Name = Parameter.getNameAsString();
    if (Name.empty()) {
      Name = NewName.str();
      if (std::optional<DeviceEdit> Edit = Unit.Where.insertionAt(
              Parameter.getLocation(), spaced(Name, Parameter.getLocation())))
        Unit.Result.Edits.push_back(std::move(*Edit));
    }
    return Parameter.isParameterPack() ? Name + "..." : Name;
  }

  /// Needed only where a parameter has the kernel's name.
  std::string scope() const {
    if (llvm::none_of(Kernel.parameters(), [&](const ParmVarDecl *Parameter) {
          return Parameter->getDeclName() == Kernel.getDeclName();
        }))
      return "";
    PrintingPolicy Policy(Unit.Context.getLangOpts());
    Policy.SuppressUnwrittenScope = true;
    std::string Scope = "::";
    llvm::raw_string_ostream Out(Scope);
    Kernel.printNestedNameSpecifier(Out, Policy);
    return Scope;
  }

  std::string ownName() const {
    SourceRange Tokens = Kernel.getLocation();
    const ASTTemplateArgumentListInfo *Written = Kernel.getTemplateSpecializationArgsAsWritten();
    if (Written && Written->getRAngleLoc().isValid())
      Tokens.setEnd(Written->getRAngleLoc());
    std::string Name = Unit.Where.spellingAt(Tokens, Kernel.getBody()->getEndLoc());
    if (!Name.empty())
      return Name;
    llvm::raw_string_ostream Out(Name);
    Kernel.getNameForDiagnostic(Out, Unit.Context.getPrintingPolicy(), /*Qualified=*/false);
    return Name;
  }

  std::string templateArguments() {
    const FunctionTemplateDecl *Template = Kernel.getDescribedFunctionTemplate();
    if (!Template)
      return "";
    std::vector<std::string> Arguments;
    for (auto [Index, Parameter] : llvm::enumerate(*Template->getTemplateParameters())) {
      // An `auto` parameter's type can only be deduced.
      if (Parameter->isImplicit())
        break;
      Arguments.push_back(use(*Parameter, "Unnamed" + Twine(Index + 1)));
      if (Parameter->isParameterPack())
        break;
    }
    return "<" + llvm::join(Arguments, ", ") + ">";
  }

  const FunctionDecl &Kernel;
  ParsedUnit &Unit;
};

} // namespace

void planKernelStub(const FunctionDecl &Kernel, ParsedUnit &Unit) {
  std::optional<DeviceEdit> Edit = Unit.Where.editOf(Kernel.getBody()->getSourceRange());
  if (!Edit)
    return;
  Edit->Shape = DeviceEdit::Form::Body;
  Edit->HostNeeds = DeviceEdit::Need::KernelStub;
  Edit->Name = Kernel.getNameAsString();
  Edit->Text = StubWriter(Kernel, Unit).statement();
  Unit.Result.Edits.push_back(std::move(*Edit));
}

} // namespace cu2cl::host

// What a unit must register with the runtime, and what ties it to other units.

#include "Names.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/Mangle.h"
#include "llvm/ADT/StringMap.h"

using namespace clang;

namespace cu2cl::host {
namespace {

bool isDeviceVariable(const VarDecl &Variable) {
  QualType Type = Variable.getType();
  return isMarked<CUDADeviceAttr>(Variable) || isMarked<CUDAConstantAttr>(Variable) ||
         isMarked<CUDASharedAttr>(Variable) || Type->isCUDADeviceBuiltinTextureType() ||
         Type->isCUDADeviceBuiltinSurfaceType();
}

class SymbolCollector : public UserCodeVisitor {
public:
  explicit SymbolCollector(ParsedUnit &Unit)
      : UserCodeVisitor(Unit), Mangler(Unit.Context.createMangleContext()) {}

  bool VisitFunctionDecl(FunctionDecl *Function) override {
    if (Function->isTemplated() || Function->isInvalidDecl() ||
        isa<CXXDeductionGuideDecl>(Function))
      return true;
    if (isKernel(*Function) && Function->doesThisDeclarationHaveABody())
      addKernel(*Function);
    const auto *Method = dyn_cast<CXXMethodDecl>(Function);
    bool IsNeeded = Function->isUsed() || (Method && Method->isVirtual()) ||
                    isMarked<CUDADeviceAttr>(*Function);
    if (Function->isExternallyVisible() && !Function->isInlined() &&
        (Function->isDefined() || IsNeeded))
      addSymbol(symbolOf(*Function), Function->isDefined(), !isDeviceOnly(*Function),
                isMarked<CUDADeviceAttr>(*Function));
    return true;
  }

  /// C may call a function that it never declares.
  bool VisitDeclRefExpr(DeclRefExpr *Use) override {
    auto *Function = dyn_cast<FunctionDecl>(Use->getDecl());
    return !Function || !Function->isImplicit() || VisitFunctionDecl(Function);
  }

  bool VisitVarDecl(VarDecl *Variable) override {
    if (!Variable->hasGlobalStorage() || Variable->isStaticLocal() || Variable->isTemplated() ||
        Variable->isInvalidDecl())
      return true;
    bool OnDevice = isDeviceVariable(*Variable), IsShared = isMarked<CUDASharedAttr>(*Variable);
    bool IsDefined = Variable->hasDefinition() != VarDecl::DeclarationOnly;
    if (Variable->isExternallyVisible() && !Variable->isInline() &&
        (IsDefined || (Variable->isReferenced() && !IsShared)))
      addSymbol(symbolOf(*Variable), IsDefined, true,
                OnDevice && !IsShared && !isa<VarTemplateSpecializationDecl>(Variable));
    if (Variable->isThisDeclarationADefinition() == VarDecl::DeclarationOnly)
      return true;
    if (OnDevice)
      addVariable(*Variable);
    else if (Variable->hasInit() && !Variable->hasConstantInitialization())
      Unit.Result.RunsCodeAtStart |=
          Unit.Context.getLangOpts().CPlusPlus && Variable->getInit()->HasSideEffects(Unit.Context);
    return true;
  }

private:
  std::string symbolOf(const NamedDecl &Entity) {
    if (!Mangler->shouldMangleDeclName(&Entity))
      return Entity.getNameAsString();
    std::string Symbol;
    llvm::raw_string_ostream Out(Symbol);
    const auto *Function = dyn_cast<FunctionDecl>(&Entity);
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Entity))
      Mangler->mangleName(GlobalDecl(Constructor, Ctor_Complete), Out);
    else if (const auto *Destructor = dyn_cast<CXXDestructorDecl>(&Entity))
      Mangler->mangleName(GlobalDecl(Destructor, Dtor_Complete), Out);
    else if (Function && isKernel(*Function))
      Mangler->mangleName(GlobalDecl(Function, KernelReferenceKind::Kernel), Out);
    else
      Mangler->mangleName(GlobalDecl(&Entity), Out);
    return Symbol;
  }

  void addSymbol(const std::string &Symbol, bool IsDefined, bool OnHost, bool OnDevice) {
    auto List = IsDefined ? &LinkSymbols::Defined : &LinkSymbols::Undefined;
    if (OnHost)
      (Unit.Result.HostSymbols.*List).insert(Symbol);
    if (OnDevice)
      (Unit.Result.DeviceSymbols.*List).insert(Symbol);
  }

  void addKernel(const FunctionDecl &Function) {
    HostKernel Kernel;
    Kernel.Symbol = symbolOf(Function);
    if (!Listed.insert(Kernel.Symbol).second)
      return;
    llvm::raw_string_ostream Name(Kernel.CudaName);
    Function.getNameForDiagnostic(Name, Unit.Context.getPrintingPolicy(), /*Qualified=*/true);
    Kernel.Where = Unit.Where.position(Function.getLocation());
    NameWriter Names(Unit);
    Kernel.Reference = Names.reference(Function);
    Kernel.ParameterTypes = Names.parameterTypes(Function);
    Kernel.Obstacle = Names.Obstacle;

    std::vector<HostKernel> &Kernels = Unit.Result.Kernels;
    auto [Twin, IsNew] =
        Stubs.try_emplace(Kernel.Reference + Kernel.ParameterTypes, Kernels.size());
    if (!IsNew)
      Kernel.Obstacle = Kernels[Twin->second].Obstacle =
          "two of its instantiations would be one in plain C++, since their lambdas have the same "
          "text and capture the same types";
    Kernels.push_back(std::move(Kernel));
  }

  void addVariable(const VarDecl &Declaration) {
    HostVariable Variable{symbolOf(Declaration), NameWriter(Unit).reference(Declaration), {}};
    if (!Listed.insert(Variable.Symbol).second)
      return;
    const auto *Linkage = dyn_cast<LinkageSpecDecl>(Declaration.getLexicalDeclContext());
    if (Declaration.getStorageClass() == SC_None && Declaration.isFirstDecl() &&
        Declaration.getKind() == Decl::Var && !(Linkage && !Linkage->hasBraces()))
      Variable.MakeStatic = Unit.Where.insertionAt(Declaration.getBeginLoc(), "static ");
    Unit.Result.Variables.push_back(std::move(Variable));
  }

  std::unique_ptr<MangleContext> Mangler;
  std::set<std::string> Listed;
  /// The index of each kernel, by how plain C++ names it.
  llvm::StringMap<size_t> Stubs;
};

} // namespace

void collectSymbols(ParsedUnit &Unit) { SymbolCollector(Unit).TraverseAST(Unit.Context); }

} // namespace cu2cl::host

#include "Kernels.h"
#include "BlockSizes.h"
#include "Names.h"
#include "SharedRequests.h"

using namespace clang;

namespace cu2cl::frontend {
namespace {

using DeclVisitor = llvm::function_ref<void(const NamedDecl *)>;

void forEachWrittenKernel(Unit &U, llvm::function_ref<void(const FunctionDecl *)> Visit) {
  forEachDeclaration(U.Context.getTranslationUnitDecl(), [&](const NamedDecl *D) {
    const auto *F = dyn_cast<FunctionDecl>(D);
    if (F && F->hasAttr<CUDAGlobalAttr>() && F->isThisDeclarationADefinition())
      Visit(F);
  });
}

/// An instantiation always shows its arguments. The rest joins only to tell two kernels apart,
/// whichever of them the options select.
std::vector<std::string> kernelNames(Unit &U, ArrayRef<const FunctionDecl *> Kernels) {
  std::vector<ir::Entity> Parts(Kernels.size());
  for (auto [Kernel, Entity] : llvm::zip(Kernels, Parts)) {
    nameFunction(U, Kernel, Entity);
    Entity.Name = joinWords(Entity.Name, Entity.TemplateSuffix);
  }
  auto Extend = [&](std::string ir::Entity::*Part, bool InFront) {
    llvm::StringMap<llvm::StringSet<>> Variants;
    for (const ir::Entity &E : Parts)
      Variants[E.Name].insert(E.*Part);
    for (ir::Entity &E : Parts)
      if (Variants[E.Name].size() > 1)
        E.Name = InFront ? joinWords(E.*Part, E.Name) : joinWords(E.Name, E.*Part);
  };
  Extend(&ir::Entity::Scope, /*InFront=*/true);
  Extend(&ir::Entity::OverloadSuffix, /*InFront=*/false);
  std::vector<std::string> Names;
  llvm::StringMap<unsigned> Counts;
  for (ir::Entity &E : Parts) {
    // PoCL names files after kernels, and Thrust's types can fill more than a file's name holds.
    constexpr size_t LongestName = 235, CutName = 80;
    if (E.Name.size() > LongestName)
      E.Name.resize(CutName);
    unsigned Count = ++Counts[E.Name];
    Names.push_back(Count == 1 ? E.Name : joinWords(E.Name, std::to_string(Count)));
  }
  return Names;
}

void checkOptionNames(Unit &U) {
  Program &P = U.Whole;
  auto Require = [&](StringRef Option, const std::string &Name) {
    if (llvm::none_of(P.M.Kernels, [&](ir::Function *K) { return isNamed(K, Name); }))
      P.Diags.error(diag::UnknownKernel, {P.Options.Input.Path},
                    Option.str() + ": there is no kernel '" + Name + "'");
  };
  for (const std::string &Name : P.Options.Kernels)
    Require("--kernel", Name);
  for (const Specialization &S : P.Options.Specializations)
    Require("--specialize", S.Kernel);
}

} // namespace

void forEachDeclaration(const Decl *D, DeclVisitor Visit) {
  if (const auto *Template = dyn_cast<RedeclarableTemplateDecl>(D)) {
    forEachDeclaration(Template->getTemplatedDecl(), Visit);
    auto VisitAll = [&](const auto *Primary) {
      if (Primary && Primary->isCanonicalDecl())
        for (const Decl *Specialization : Primary->specializations())
          forEachDeclaration(Specialization, Visit);
    };
    VisitAll(dyn_cast<FunctionTemplateDecl>(D));
    VisitAll(dyn_cast<VarTemplateDecl>(D));
    VisitAll(dyn_cast<ClassTemplateDecl>(D));
  } else if (isa<FunctionDecl, VarDecl>(D)) {
    Visit(cast<NamedDecl>(D));
  } else if (isa<TranslationUnitDecl, NamespaceDecl, LinkageSpecDecl, CXXRecordDecl>(D)) {
    const auto *Namespace = dyn_cast<NamespaceDecl>(D);
    if (Namespace && (Namespace->isStdNamespace() || Namespace->getName() == "__gnu_cxx"))
      return;
    // The precompiled prelude defines no kernel, and is costly to load.
    const auto *Scope = cast<DeclContext>(D);
    for (const Decl *Member : isa<TranslationUnitDecl>(D) ? Scope->noload_decls() : Scope->decls())
      if (!isa<TranslationUnitDecl>(D) || !Member->isFromASTFile())
        forEachDeclaration(Member, Visit);
  }
}

std::string writableName(const NamedDecl *D) {
  PrintingPolicy Policy = D->getASTContext().getPrintingPolicy();
  Policy.SuppressUnwrittenScope = true;
  std::string Name;
  llvm::raw_string_ostream Out(Name);
  D->printQualifiedName(Out, Policy);
  return Name;
}

void forEachDeviceDefinition(Unit &U, DeclVisitor Visit) {
  llvm::DenseSet<const Decl *> Seen;
  forEachDeclaration(U.Context.getTranslationUnitDecl(), [&](const NamedDecl *D) {
    const NamedDecl *Definition = nullptr;
    if (D->isTemplated() || D->isInvalidDecl())
      return;
    if (const auto *F = dyn_cast<FunctionDecl>(D)) {
      if (F->hasAttr<CUDAGlobalAttr>() || F->hasAttr<CUDADeviceAttr>())
        Definition = F->getDefinition();
    } else if (isDeviceVariable(cast<VarDecl>(D))) {
      Definition = cast<VarDecl>(D)->getDefinition();
    }
    if (Definition && Seen.insert(Definition).second)
      Visit(Definition);
  });
}

bool isNamed(const ir::Function *Kernel, StringRef Name) {
  auto Compact = [](StringRef Text) {
    std::string Result = Text.str();
    llvm::erase(Result, ' ');
    return Result;
  };
  if (Name == Kernel->Name || Name == Kernel->Symbol)
    return true;
  std::string Full = "::" + Compact(Kernel->CudaName), Wanted = "::" + Compact(Name);
  return StringRef(Full).ends_with(Wanted) || StringRef(Full).split('<').first.ends_with(Wanted);
}

void importKernels(Unit &U) {
  std::vector<const FunctionDecl *> Kernels;
  forEachDeviceDefinition(U, [&](const NamedDecl *D) {
    if (D->hasAttr<CUDAGlobalAttr>())
      Kernels.push_back(cast<FunctionDecl>(D));
    else if (isa<VarDecl>(D) && !U.isLibrary(D))
      U.global(cast<VarDecl>(D));
  });
  const std::vector<std::string> &Wanted = U.Whole.Options.Kernels;
  for (auto [Kernel, Name] : llvm::zip(Kernels, kernelNames(U, Kernels))) {
    ir::Function Probe;
    Probe.Name = Name;
    Probe.Symbol = U.symbol(Kernel);
    Probe.CudaName = cudaName(Kernel);
    if (!Wanted.empty() && llvm::none_of(Wanted, [&](StringRef W) { return isNamed(&Probe, W); }))
      continue;
    ir::Function *F = U.function(Kernel, Kernel->getLocation());
    F->Stem = std::exchange(F->Name, Name);
    F->Scope = F->TemplateSuffix = F->OverloadSuffix = "";
    // A variable's initial value may have named it.
    if (!llvm::is_contained(U.M.Kernels, F))
      U.M.Kernels.push_back(F);
  }
  checkOptionNames(U);
  noteBlockSizes(U);
  noteSharedRequests(U);
}

void warnOfMissingKernels(Unit &U) {
  Program &P = U.Whole;
  bool Warned = false;
  forEachWrittenKernel(U, [&](const FunctionDecl *Kernel) {
    const FunctionTemplateDecl *Template = Kernel->getDescribedFunctionTemplate();
    if (!Template || U.isLibrary(Kernel) || !P.Options.Kernels.empty() ||
        llvm::any_of(Template->specializations(), [](FunctionDecl *F) { return F->isDefined(); }))
      return;
    std::string Name = writableName(Kernel);
    P.Diags.warning(diag::UninstantiatedKernel, U.location(Kernel->getLocation()).position(),
                    "nothing instantiates the template kernel '" + Name +
                        "'; name its arguments with --instantiate '" + Name + "<...>'");
    Warned = true;
  });
  if (P.M.Kernels.empty() && !Warned)
    P.Diags.warning(diag::NoKernels, {P.Options.Input.Path}, "the file defines no kernel");
}

bool isInsideKernel(Unit &U, SourceLocation Loc) {
  bool Inside = false;
  if (U.Whole.Options.Kernels.empty())
    forEachWrittenKernel(
        U, [&](const FunctionDecl *Kernel) { Inside |= U.covers(Kernel->getSourceRange(), Loc); });
  return Inside;
}

} // namespace cu2cl::frontend

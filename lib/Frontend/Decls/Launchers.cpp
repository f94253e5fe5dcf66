#include "Launchers.h"
#include "Kernels.h"

using namespace clang;

namespace cu2cl::frontend {

Launchers::Launchers(Unit &U) : U(U) {
  forEachDeclaration(U.Context.getTranslationUnitDecl(), [&](const NamedDecl *D) {
    const auto *F = dyn_cast<FunctionDecl>(D);
    if (F && F->isTemplateInstantiation()) {
      Instantiated.insert(F->getPointOfInstantiation());
      if (F->isInvalidDecl())
        InvalidPatterns.insert(F->getLocation());
    } else if (F && F->doesThisDeclarationHaveABody()) {
      Written.emplace(U.Sources.getExpansionLoc(F->getBeginLoc()), F);
      if (F->isTemplated() && F->hasAttr<CUDAGlobalAttr>() && F->getIdentifier())
        Kernels.try_emplace(F->getIdentifier(), F);
    }
  });
  for (size_t Known = 0; std::exchange(Known, Kernels.size()) < Kernels.size();)
    for (auto [Name, At] : U.Parsed->Identifiers) {
      const FunctionDecl *Kernel = Kernels.lookup(Name), *User = Kernel ? functionAt(At) : nullptr;
      if (!User || !User->isTemplated())
        continue;
      const auto *Method = dyn_cast<CXXMethodDecl>(User);
      if (User->getIdentifier())
        Kernels.try_emplace(User->getIdentifier(), Kernel);
      else if (const IdentifierInfo *Class =
                   Method ? Method->getParent()->getIdentifier() : nullptr;
               Class && Kernels.try_emplace(Class, Kernel).second)
        Classes.insert(Class);
    }
}

const FunctionDecl *Launchers::functionAt(SourceLocation At) const {
  auto Next = Written.upper_bound(U.Sources.getExpansionLoc(At));
  const FunctionDecl *F = Next == Written.begin() ? nullptr : std::prev(Next)->second;
  return F && U.covers(F->getSourceRange(), At) ? F : nullptr;
}

bool Launchers::isBroken(const FunctionDecl *F) const {
  return hasErrors(U, F) || InvalidPatterns.contains(F->getLocation());
}

std::vector<Launchers::Mention> Launchers::mentionsInCodeThatRuns() const {
  std::vector<Mention> Found;
  for (auto [Name, At] : U.Parsed->Identifiers) {
    const FunctionDecl *Kernel = Kernels.lookup(Name);
    if (!Kernel || U.Sources.isInSystemHeader(At))
      continue;
    const FunctionDecl *User = functionAt(At);
    bool Counts = false;
    if (!User) {
      // An explicit instantiation or an initialiser.
      Counts = llvm::any_of(
          U.Parsed->Errors, [&, Line = U.location(At).position()](const ParseError &Error) {
            return Error.Report.Where.Line == Line.Line && Error.Report.Where.File == Line.File;
          });
    } else {
      Counts = (!User->isTemplated() && !Classes.contains(Name)) || isBroken(User);
    }
    if (Counts)
      Found.push_back({At, Kernel, Instantiated.contains(At)});
  }
  return Found;
}

} // namespace cu2cl::frontend

#include "Launchers.h"
#include "Kernels.h"
#include "clang/Lex/Lexer.h"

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
        add(F, F);
    }
  });
  auto Count = [&] { return Kernels.size() + Functions.size(); };
  for (size_t Known = 0; std::exchange(Known, Count()) < Count();)
    for (auto [Name, At] : U.Parsed->Identifiers) {
      const FunctionDecl *Kernel = kernelAt(Name, At), *User = Kernel ? functionAt(At) : nullptr;
      if (!User || !User->isTemplated())
        continue;
      const auto *Method = dyn_cast<CXXMethodDecl>(User);
      if (User->getIdentifier())
        add(User, Kernel);
      else if (const IdentifierInfo *Class =
                   Method ? Method->getParent()->getIdentifier() : nullptr;
               Class && Kernels.try_emplace(Class, Kernel).second)
        Classes.insert(Class);
    }
}

void Launchers::add(const FunctionDecl *Launcher, const FunctionDecl *Kernel) {
  Kernels.try_emplace(Launcher->getIdentifier(), Kernel);
  if (!Functions.insert(Launcher).second)
    return;
  // A template can name a member of a class that comes later.
  SourceLocation From =
      isa<CXXMethodDecl>(Launcher) ? SourceLocation() : Launcher->getFirstDecl()->getLocation();
  auto [Entry, IsNew] = VisibleFrom.try_emplace(Launcher->getIdentifier(), From);
  if (Entry->second.isValid() &&
      (From.isInvalid() || U.Sources.isBeforeInTranslationUnit(From, Entry->second)))
    Entry->second = From;
}

const FunctionDecl *Launchers::kernelAt(const IdentifierInfo *Name, SourceLocation At) const {
  const FunctionDecl *Kernel = Kernels.lookup(Name);
  SourceLocation From = Kernel ? VisibleFrom.lookup(Name) : SourceLocation();
  if (From.isInvalid() || !U.Sources.isBeforeInTranslationUnit(At, From))
    return Kernel;
  // Before its declaration, only a call can find a function, by the types of its arguments.
  std::optional<Token> Next =
      Lexer::findNextToken(U.Sources.getSpellingLoc(At), U.Sources, U.Context.getLangOpts());
  return !Next || Next->isOneOf(tok::l_paren, tok::lesslessless) ? Kernel : nullptr;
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
    const FunctionDecl *Kernel = kernelAt(Name, At);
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

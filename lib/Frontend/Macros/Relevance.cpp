#include "Relevance.h"
#include "clang/AST/DeclFriend.h"

using namespace clang;

namespace cu2cl::frontend {

// The locations of one file are consecutive numbers, so ranges within files compare as such.
SourceRange Relevance::inFile(SourceRange Range) const {
  SourceRange Written = Sources.getExpansionRange(Range).getAsRange();
  if (Written.isInvalid() || Sources.isWrittenInSameFile(Written.getBegin(), Written.getEnd()))
    return Written;
  return {Written.getBegin(), Sources.getLocForEndOfFile(Sources.getFileID(Written.getBegin()))};
}

bool Relevance::need(const Decl *D) {
  if (!Seen.insert(D).second)
    return false;
  Names.insert(Sources.getExpansionLoc(D->getLocation()));
  if (!isa<TagDecl>(D))
    need(D->getSourceRange());
  return true;
}

void Relevance::need(SourceRange Range) {
  if (Range.isValid() && Distinct.insert(Range).second)
    Needed.push_back(inFile(Range));
}

void Relevance::classify(const TranslationUnitDecl *Unit) {
  for (const Decl *D : Unit->noload_decls())
    if (!D->isFromASTFile())
      classifyDeclaration(D);
}

void Relevance::classifyDeclaration(const Decl *D) {
  if (D->isImplicit() || D->getLocation().isInvalid() || Sources.isInSystemHeader(D->getLocation()))
    return;
  SourceRange Range = inFile(D->getSourceRange());
  if (const auto *Friend = dyn_cast<FriendDecl>(D); Friend && Friend->getFriendDecl())
    D = Friend->getFriendDecl();
  if (const auto *Template = dyn_cast<RedeclarableTemplateDecl>(D))
    D = Template->getTemplatedDecl();

  if (isa<TagDecl>(D)) {
    auto Inside = Names.lower_bound(Range.getBegin());
    if (Inside == Names.end() || Range.getEnd() < *Inside)
      return Idle.push_back(Range);
    Types.push_back(Range);
  }
  if (isa<TagDecl, NamespaceDecl, LinkageSpecDecl>(D)) {
    for (const Decl *Member : cast<DeclContext>(D)->decls())
      classifyDeclaration(Member);
  } else if (const auto *Assertion = dyn_cast<StaticAssertDecl>(D)) {
    Assertions.push_back(Assertion);
  } else if (isa<ValueDecl, TypedefNameDecl>(D) &&
             !Names.count(Sources.getExpansionLoc(D->getLocation()))) {
    Idle.push_back(Range);
  }
}

bool Relevance::overlaps(ArrayRef<SourceRange> Ranges, SourceRange Range) const {
  return llvm::any_of(Ranges, [&](SourceRange Other) {
    return Other.getBegin() <= Range.getEnd() && Range.getBegin() <= Other.getEnd();
  });
}

bool Relevance::isInsideIdle(SourceRange Range) const {
  return llvm::any_of(Idle, [&](SourceRange Outer) { return Outer.fullyContains(Range); });
}

} // namespace cu2cl::frontend

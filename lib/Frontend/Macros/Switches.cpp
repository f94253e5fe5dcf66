#include "Switches.h"

using namespace clang;

namespace cu2cl::frontend {
namespace {

using NameSet = llvm::DenseSet<const IdentifierInfo *>;

/// The definition of `N`, if the conditional tests only that `N` is undefined and then defines it.
const MacroInfo *ownDefinition(const ConditionalLog &Log, const Conditional &Group) {
  if (Group.Tests.size() != 1 || !Group.Tests[0].Open || Group.Tests[0].ByValue)
    return nullptr;
  const MacroInfo *Definition = Log.firstDefinition(Group.Tests[0].Name);
  return Definition && Group.Range.fullyContains(Definition->getDefinitionLoc()) ? Definition
                                                                                 : nullptr;
}

/// The words of the code that the kernels need, and of the macros in it.
NameSet wordsInUse(const Preprocessor &PP, const MacroLog &Macros, const Relevance &Source) {
  NameSet Words;
  for (SourceRange Range : Source.needed())
    forEachRawToken(PP, Range.getBegin(), [&](const Token &Next) {
      Words.insert(Next.getIdentifierInfo());
      return Next.getLocation() < Range.getEnd();
    });
  llvm::DenseSet<const MacroInfo *> Seen;
  for (const MacroUse &Use : Macros.uses())
    if (!Use.Idle && !Use.InCondition && Seen.insert(Use.Definition).second) {
      Words.insert(Use.Name);
      for (const Token &Part : Use.Definition->tokens())
        Words.insert(Part.getIdentifierInfo());
    }
  return Words;
}

bool isInsideNeeded(const Relevance &Source, const Conditional &Group) {
  return Source.overlapsNeeded(Group.Range.getBegin());
}

bool codeMatters(const Relevance &Source, const Conditional &Group, const Branches &Text) {
  if (!Text.HasCode)
    return false;
  if (Source.overlapsNeeded(Group.Range))
    return true;
  return !Source.isInsideIdle(Group.Range) &&
         (!Text.OnlyForHost || Source.overlapsType(Group.Range));
}

} // namespace

Switches findSwitches(const Preprocessor &PP, const ConditionalLog &Conditionals,
                      const MacroLog &Macros, const Relevance &Source) {
  NameSet Expanded;
  for (const MacroUse &Use : Macros.uses())
    Expanded.insert(Use.Name);

  Switches Result;
  std::vector<std::pair<const Conditional *, Branches>> Undecided;
  for (const Conditional &Group : Conditionals.all()) {
    Branches Text = Conditionals.read(Group);
    if (const MacroInfo *Definition = ownDefinition(Conditionals, Group)) {
      const IdentifierInfo *Name = Group.Tests[0].Name;
      if (!Text.HasCode && !Text.HasOtherEffects && !Text.Undefines &&
          llvm::all_equal(Text.Macros)) {
        Result.Defaults.insert(Definition);
        continue;
      }
      bool GuardsInclusion = !Text.HasElse && Text.Macros.front() == Name &&
                             !Expanded.contains(Name) && !isInsideNeeded(Source, Group);
      if (GuardsInclusion)
        continue;
    }
    Undecided.emplace_back(&Group, std::move(Text));
  }
  if (Undecided.empty())
    return Result;

  // A conditional can define what another one tests.
  NameSet Words = wordsInUse(PP, Macros, Source);
  auto IsInUse = [&](const IdentifierInfo *Name) {
    return Words.contains(Name) || Conditionals.isTestedByLibrary(Name);
  };
  for (size_t Before = 0; std::exchange(Before, Undecided.size()) != Undecided.size();)
    llvm::erase_if(Undecided, [&](const auto &Entry) {
      const auto &[Group, Text] = Entry;
      if (!Text.HasOtherEffects && llvm::none_of(Text.Macros, IsInUse) &&
          !codeMatters(Source, *Group, Text))
        return false;
      Result.Deciding.push_back(Group);
      for (const TestedName &Test : Group->Tests)
        Words.insert(Test.Name);
      return true;
    });
  return Result;
}

} // namespace cu2cl::frontend

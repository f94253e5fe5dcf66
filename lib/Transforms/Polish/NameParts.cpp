#include "NameParts.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

namespace cu2cl::ir {
namespace {

using Words = llvm::SmallVector<llvm::StringRef, 4>;
using Part = std::string Entity::*;

constexpr size_t MostSpaces = 4, LongestPart = 24;

/// Leaves only the words in which the lists differ.
void dropCommonWords(std::vector<Words> &Lists, Part Which) {
  bool EquallyLong =
      llvm::all_equal(llvm::map_range(Lists, [](const Words &List) { return List.size(); }));
  // Lists of other lengths are those of other pointers.
  if (Which == &Entity::SpaceSuffix && !EquallyLong)
    return;
  auto AllHave = [&](auto Word) {
    return llvm::none_of(Lists, [](const Words &List) { return List.empty(); }) &&
           llvm::all_equal(llvm::map_range(Lists, Word));
  };
  while (AllHave([](const Words &List) { return List.front(); }))
    for (Words &List : Lists)
      List.erase(List.begin());
  if (Which == &Entity::Scope)
    return;
  while (AllHave([](const Words &List) { return List.back(); }))
    for (Words &List : Lists)
      List.pop_back();
  if (!EquallyLong)
    return;
  for (size_t Index = Lists[0].size(); Index-- > 0;)
    if (AllHave([&](const Words &List) { return List[Index]; }))
      for (Words &List : Lists)
        List.erase(List.begin() + Index);
}

std::string joined(Words List, Part Which) {
  if (Which == &Entity::SpaceSuffix && (llvm::all_equal(List) || List.size() > MostSpaces)) {
    List.erase(llvm::unique(List), List.end());
    List.truncate(std::min(List.size(), MostSpaces));
  }
  // A number tells the rest apart.
  while (Which != &Entity::SpaceSuffix && List.size() > 1 &&
         llvm::join(List, "_").size() > LongestPart)
    List.erase(Which == &Entity::Scope ? List.begin() : std::prev(List.end()));
  return llvm::join(List, "_");
}

void join(llvm::ArrayRef<Entity *> Entities, Part Which,
          const llvm::DenseSet<const Entity *> &Interface) {
  llvm::StringMap<std::vector<Entity *>> Namesakes;
  for (Entity *E : Entities)
    Namesakes[E->Name].push_back(E);
  for (auto &[Name, Group] : Namesakes) {
    std::vector<Words> Lists;
    for (const Entity *E : Group)
      llvm::SplitString(E->*Which, Lists.emplace_back(), "_");
    dropCommonWords(Lists, Which);
    bool Whole = Which != &Entity::SpaceSuffix &&
                 llvm::any_of(Group, [&](const Entity *E) { return Interface.contains(E); });
    std::vector<std::string> Texts;
    for (auto [E, List] : llvm::zip(Group, Lists))
      Texts.push_back(Whole ? llvm::StringRef(E->*Which).trim('_').str() : joined(List, Which));
    for (auto [E, Text] : llvm::zip(Group, Texts))
      if (!Text.empty() && !llvm::all_equal(Texts))
        E->Name = Which == &Entity::Scope ? Text + "_" + E->Name : E->Name + "_" + Text;
  }
}

} // namespace

void joinNameParts(llvm::ArrayRef<Entity *> Entities, llvm::ArrayRef<Function *> Kernels) {
  llvm::DenseSet<const Entity *> Interface;
  for (const Function *Kernel : Kernels)
    for (const Variable *Parameter : Kernel->Parameters)
      for (const Type *Ty = Parameter->Ty; Ty; Ty = Ty->Element)
        Interface.insert(Ty->Sugar ? static_cast<Entity *>(Ty->Sugar) : Ty->Rec);
  for (Part Which :
       {&Entity::Scope, &Entity::TemplateSuffix, &Entity::OverloadSuffix, &Entity::SpaceSuffix})
    join(Entities, Which, Interface);
}

} // namespace cu2cl::ir

#include "Project.h"

namespace cu2cl::splitting {
namespace {

/// Equal for parts that mean the same. A unit chooses among a helper's variants by itself.
std::string identityOf(const Item &New, const std::deque<Item> &Items) {
  std::string Key = New.Where.File + '\0' + std::to_string(New.Where.Line) + '\0';
  for (unsigned Needed : New.Needs)
    if (Items[Needed].From != Part::Helper)
      Key += std::to_string(Needed) + ' ';
  for (const CodeLine &L : New.Lines)
    Key += '\0' + std::to_string(L.Targets) + ' ' + L.Text;
  return Key;
}

} // namespace

Project::Project(llvm::ArrayRef<SplitUnit> Units) : Units(Units) {
  llvm::StringMap<unsigned> Known;
  for (auto [Index, Unit] : llvm::enumerate(Units)) {
    std::vector<unsigned> Places;
    for (const Part &P : Unit.Program->Parts) {
      Item New{P, UnitSet(Units.size())};
      for (unsigned &Needed : New.Needs)
        Needed = Places[Needed];
      llvm::sort(New.Needs);
      for (CodeLine &L : New.Lines)
        if (L.Targets == Unit.Program->Targets)
          L.Targets = ~0;
      auto [Entry, IsNew] = Known.try_emplace(identityOf(New, Items), Items.size());
      if (IsNew)
        Words.add(Items.emplace_back(New));
      Item &Same = Items[Entry->second];
      Same.Units.set(Index);
      for (unsigned Needed : New.Needs)
        if (!llvm::is_contained(Same.Needs, Needed))
          Same.Needs.push_back(Needed);
      Places.push_back(Entry->second);
    }
  }
}

} // namespace cu2cl::splitting

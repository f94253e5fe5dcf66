#include "Project.h"

namespace cu2cl::splitting {
namespace {

using llvm::StringRef;

/// Whether it does more than declare its name, or needs what a device may lack.
bool hasEffects(const Item &I, const llvm::StringSet<> &Words) {
  auto Acts = [&](const CodeLine &L) {
    StringRef Text = L.Text;
    bool Redefines = I.From == Part::Helper && Text.consume_front("#define ") &&
                     !Text.starts_with_insensitive("cu2cl_");
    return Redefines || Text.starts_with("#error") || Text.starts_with("#pragma OPENCL");
  };
  return I.Is == Part::Kernel || llvm::any_of(I.Lines, Acts) ||
         llvm::any_of(Words.keys(), [](StringRef Word) {
           return Word.rtrim("234") == "double" || Word.starts_with("atom_") ||
                  Word.starts_with("image");
         });
}

} // namespace

void findPrivateItems(Project &All) {
  if (All.Units.size() < 2)
    return;
  std::vector<llvm::StringSet<>> Words;
  llvm::StringMap<std::vector<unsigned>> Declarers;
  std::vector<UnitSet> Strangers;
  for (auto [Index, I] : llvm::enumerate(All.Items)) {
    Words.push_back(wordsOf(I));
    Declarers[I.Name].push_back(Index);
    Strangers.push_back(UnitSet(All.Files[I.Home].Includers).reset(I.Units));
    I.IsPrivate = Strangers.back().any() && hasEffects(I, Words.back());
  }
  // Two items that no unit has both of may mean different things by a name.
  auto HideFrom = [&](unsigned Index, const Item &Other) {
    All.Items[Index].IsPrivate |= Strangers[Index].anyCommon(All.Files[Other.Home].Includers);
  };
  for (auto [Index, I] : llvm::enumerate(All.Items))
    for (StringRef Word : Words[Index].keys())
      if (auto Found = Declarers.find(Word); Found != Declarers.end())
        for (unsigned Other : Found->second)
          if (!I.Units.anyCommon(All.Items[Other].Units)) {
            HideFrom(Index, All.Items[Other]);
            HideFrom(Other, I);
          }
  for (const File &F : All.Files)
    for (unsigned Index : F.Items)
      for (unsigned Needed : All.Items[Index].Needs)
        All.Items[Index].IsPrivate |= All.Items[Needed].IsPrivate && Strangers[Index].any();
}

} // namespace cu2cl::splitting

#include "Project.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"

namespace cu2cl::splitting {
namespace {

constexpr unsigned HelpersFile = 0, LibraryFile = 1;

bool hasSource(const Item &I) { return !I.Where.File.empty() && I.Where.File[0] != '<'; }

class Placer {
public:
  explicit Placer(Project &All) : All(All), Items(All.Items) {}

  void run() {
    All.Files = {{File::Helpers}, {File::Library}};
    addHeaders();
    FirstMain = All.Files.size();
    for (const SplitUnit &Unit : All.Units)
      All.Files.push_back({File::Main, Unit.Source});
    chooseHomes();
    for (auto [Index, I] : llvm::enumerate(Items))
      All.Files[I.Home].Items.push_back(Index);
    for (auto [Index, F] : llvm::enumerate(All.Files))
      sort(F, Index);
    findIncludes();
  }

private:
  bool isOwnCode(const Item &I) const {
    return I.Units.count() == 1 && I.Where.File == All.Units[I.Units.find_first()].Source;
  }

  /// Whether the source has it as it stands, so that it belongs in that source's file.
  static bool isWritten(const Item &I) {
    return I.From == Part::User && hasSource(I) && I.Template.Arguments.empty() &&
           I.Is != Part::Check;
  }

  /// The source of the header that it asks for, if it does.
  std::optional<std::string> headerOf(const Item &I) const {
    if (I.From != Part::User || I.Is == Part::Check || isOwnCode(I) ||
        (!isWritten(I) && I.Units.count() == 1))
      return std::nullopt;
    return hasSource(I) ? I.Where.File : "";
  }

  /// Each after those that it needs, as far as there is no cycle.
  void addHeaders() {
    llvm::MapVector<std::string, std::vector<std::string>, llvm::StringMap<unsigned>> Needs;
    for (const Item &I : Items)
      if (std::optional<std::string> Own = headerOf(I)) {
        std::vector<std::string> &List = Needs[*Own];
        for (unsigned Needed : I.Needs)
          if (std::optional<std::string> Other =
                  isWritten(I) ? headerOf(Items[Needed]) : std::nullopt)
            List.push_back(*Other);
      }
    llvm::StringSet<> Seen;
    auto Add = [&](const std::string &Source, auto &Again) -> void {
      if (!Seen.insert(Source).second)
        return;
      for (const std::string &Other : Needs.find(Source)->second)
        Again(Other, Again);
      Headers[Source] = All.Files.size();
      All.Files.push_back({File::Header, Source});
    };
    for (const auto &Entry : Needs)
      Add(Entry.first, Add);
  }

  /// Those that no source has as they stand go where they are first used.
  void chooseHomes() {
    std::vector<unsigned> FirstUser(Items.size(), ~0U);
    std::vector<bool> IsLibrary;
    IsLibrary.reserve(Items.size());
    for (const Item &I : Items)
      IsLibrary.push_back(I.From != Part::User && llvm::all_of(I.Needs, [&](unsigned Needed) {
                            return Items[Needed].From == Part::Helper || IsLibrary[Needed];
                          }));
    for (size_t Index = Items.size(); Index-- > 0;) {
      Item &I = Items[Index];
      unsigned Main = FirstMain + I.Units.find_first();
      if (I.From == Part::Helper || I.isSizeCheck() || (I.Is == Part::Check && !isOwnCode(I)))
        I.Home = HelpersFile;
      else if (IsLibrary[Index] || (I.From == Part::Library && I.Units.count() > 1))
        I.Home = LibraryFile;
      else if (std::optional<std::string> Source = headerOf(I))
        I.Home = Headers[*Source];
      else
        I.Home = isWritten(I) ? Main : std::min(FirstUser[Index], Main);
      if (!I.isSizeCheck())
        for (unsigned Needed : I.Needs)
          FirstUser[Needed] = std::min(FirstUser[Needed], I.Home);
    }
    for (Item &I : Items)
      for (unsigned Needed : I.Needs)
        I.Home = std::max(I.Home, Items[Needed].Home);
  }

  /// As in the source, but each after those that it needs.
  void sort(File &F, unsigned Home) {
    std::vector<unsigned> Wanted = std::exchange(F.Items, {});
    llvm::DenseMap<unsigned, unsigned> Checks;
    for (unsigned Index : Wanted)
      if (Items[Index].isSizeCheck())
        Checks[*llvm::find_if(Items[Index].Needs, [&](unsigned Needed) {
          return Items[Needed].Is == Part::Record;
        })] = Index;
    auto Place = [&](unsigned Index) {
      const Position &At = Items[Index].Where;
      return At.File == F.Source && Items[Index].Is != Part::Check ? ir::Point(At.Line, At.Column)
                                                                   : ir::Point(~0U, 0);
    };
    // One unit's parts are in that order already.
    if (F.Is == File::Header)
      llvm::stable_sort(Wanted, [&](unsigned A, unsigned B) { return Place(A) < Place(B); });
    llvm::DenseSet<unsigned> Seen;
    auto Add = [&](unsigned Index, auto &Again) -> void {
      if (Items[Index].Home != Home || !Seen.insert(Index).second)
        return;
      for (unsigned Needed : Items[Index].Needs)
        Again(Needed, Again);
      F.Items.push_back(Index);
      if (Checks.contains(Index))
        Again(Checks[Index], Again);
    };
    for (unsigned Index : Wanted)
      Add(Index, Add);
  }

  void findIncludes() {
    for (const Item &I : Items) {
      for (unsigned Needed : I.Needs)
        All.Files[I.Home].Includes.insert(Items[Needed].Home);
      for (unsigned Unit : I.Units.set_bits())
        All.Files[FirstMain + Unit].Includes.insert(I.Home);
    }
    for (auto [Index, F] : llvm::enumerate(All.Files)) {
      F.Includes.erase(Index);
      F.Includers.resize(All.Units.size());
      if (F.Is == File::Main)
        F.Includers.set(Index - FirstMain);
    }
    for (const File &F : llvm::reverse(All.Files))
      for (unsigned Included : F.Includes)
        All.Files[Included].Includers |= F.Includers;
  }

  Project &All;
  std::deque<Item> &Items;
  llvm::StringMap<unsigned> Headers;
  unsigned FirstMain = 0;
};

} // namespace

void assignHomes(Project &All) { Placer(All).run(); }

} // namespace cu2cl::splitting

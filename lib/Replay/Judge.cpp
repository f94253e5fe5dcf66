// A difference is excused only by what the runs show, and only as far as that goes: an element that
// every order gives the same wrong value is a fault, however much its neighbours vary.

#include "Judge.h"

#include "Values.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace cu2cl::replay {
namespace {

/// What was seen in one field of all the elements behind one pointer.
struct Tally {
  struct Count {
    uint64_t Number = 0;
    /// Describes the first.
    Finding Example;
  };

  Leaf Type;
  /// Not as recorded; of those, the ones that no order explains; and those that vary at all.
  Count Differing, Unexplained, Varying;
  uint64_t Addresses = 0;
  bool IsFarOff = false, HasSeveralWriters = false, VariesWidely = false;
  double LargestError = 0;
  /// The sum of the values less the recorded sum, and the sum of their sizes.
  long double Excess = 0, Magnitude = 0;
  /// For each reordered run, a hash of the values that ignores their places.
  std::vector<uint64_t> Sets;

  /// Whether the order decides only where each value goes.
  bool isPermuted() const {
    return Varying.Number && !HasSeveralWriters && Sets.size() > 2 &&
           std::equal(Sets.begin() + 1, Sets.end(), Sets.begin());
  }
};

uint64_t scatter(uint64_t Bits) {
  Bits = (Bits ^ Bits >> 31) * 0x9E3779B97F4A7C15;
  return (Bits ^ Bits >> 29) * 0x9E3779B97F4A7C15;
}

class Judge {
public:
  Judge(const Evidence &Runs, const TypedMemory &Typed, const Placement &Placed, const Job &Work)
      : Runs(Runs), Typed(Typed), Placed(Placed), Close(Work, Typed.Contents, Typed.Kernel) {
    for (const auto *List : {&Runs.Plain, &Runs.Reordered, &Runs.Halves})
      for (const RunResult &Each : *List)
        All.push_back(&Each);
    WholeRuns = All.size() - Runs.Halves.size();
    Blocks.resize(All.size());
    Bits.resize(All.size());
  }

  std::vector<Finding> run() {
    for (Region = 0; Region < Typed.Recorded.Regions.size(); ++Region)
      for (size_t B = 0; B < Typed.Recorded.Regions[Region].After.Blocks.size(); ++B)
        if (load(B))
          compareBlock();
    std::vector<Finding> Findings;
    Findings.reserve(Fields.size() + 1);
    for (uint64_t Field : Fields)
      Findings.push_back(conclude(Tallies[Field]));
    comparePrinted(Findings);
    std::stable_partition(Findings.begin(), Findings.end(),
                          [](const Finding &Each) { return Each.Cause.empty(); });
    return Findings;
  }

private:
  /// False if every run has the block as recorded.
  bool load(size_t Block) {
    auto PlaceIn = [&](size_t Run) { return All[Run]->Regions[Region].Blocks[Block]; };
    bool Differs = false;
    for (size_t Run = 0; Run < All.size(); ++Run)
      Differs |= PlaceIn(Run) != 0;
    if (!Differs)
      return false;
    First = Block * BlockBytes;
    Typed.File.read(Typed.Recorded.Regions[Region].Before.Blocks[Block], Before);
    Typed.File.read(Typed.Recorded.Regions[Region].After.Blocks[Block], After);
    for (size_t Run = 0; Run < All.size(); ++Run)
      if (PlaceIn(Run))
        Runs.Scratch.read(PlaceIn(Run), Blocks[Run]);
      else
        Blocks[Run] = After;
    Typicals.clear();
    return true;
  }

  void compareBlock() {
    std::string Unlike(After.size(), 0);
    for (size_t Run = 0; Run < WholeRuns; ++Run)
      if (Run == 0 || Blocks[Run] != Blocks[Run - 1])
        for (size_t I = 0; I < After.size(); ++I)
          Unlike[I] = static_cast<char>(Unlike[I] | (Blocks[Run][I] ^ After[I]));
    // Also the words that both halves of a launch write.
    for (size_t Run = WholeRuns; Run + 1 < All.size(); Run += 2)
      for (size_t I = 0; I < After.size(); I += WordBytes) {
        size_t Size = std::min(WordBytes, After.size() - I);
        auto Wrote = [&](size_t Half) {
          return bitsAt(&Blocks[Half][I], Size) != bitsAt(&Before[I], Size);
        };
        if (Wrote(Run) && Wrote(Run + 1))
          Unlike.replace(I, Size, Size, 1);
      }
    for (size_t Offset = 0; (Offset = Unlike.find_first_not_of('\0', Offset)) != Unlike.npos;) {
      Leaf Found = Typed.leafAt(Region, First + Offset);
      Offset = Found.Start + Found.Size - First;
      if (!Found.IsPadding)
        compareElement(Found);
    }
  }

  uint64_t bitsIn(const std::string &Block, const Leaf &Where) const {
    return bitsAt(&Block[Where.Start - First], Where.Size);
  }

  /// The median size of what the recorded launch wrote to this field, in this block.
  double typical(uint64_t Field) {
    if (Typicals.empty()) {
      std::unordered_map<uint64_t, std::vector<double>> Sizes = {{Field, {}}};
      for (uint64_t Offset = First; Offset < First + After.size();) {
        Leaf Found = Typed.leafAt(Region, Offset);
        Offset = Found.Start + Found.Size;
        if (Found.isFloat() && bitsIn(Before, Found) != bitsIn(After, Found))
          if (long double Value = valueOf(bitsIn(After, Found), Found); std::isnormal(Value))
            Sizes[Found.Field].push_back(static_cast<double>(std::abs(Value)));
      }
      for (auto &[Each, List] : Sizes) {
        auto Middle = List.begin() + (List.empty() ? 0 : (List.size() - 1) / 2);
        std::nth_element(List.begin(), Middle, List.end());
        Typicals[Each] = List.empty() ? 0 : *Middle;
      }
    }
    return Typicals[Field];
  }

  bool areClose(uint64_t A, uint64_t B, const Leaf &Where) {
    return Close.areClose(A, B, Where, 0) ||
           (Where.isFloat() && Close.areClose(A, B, Where, typical(Where.Field)));
  }

  /// Objects can be built in an array of bytes, so this looks at the whole word.
  bool areForeignAddresses(const Leaf &Where) const {
    Leaf Word{Where.Size == 1 ? Where.Start / WordBytes * WordBytes : Where.Start, WordBytes};
    if ((Where.Size != 1 && !Where.canHoldAddress()) ||
        Word.Start + WordBytes > First + After.size())
      return false;
    uint64_t Recorded = bitsIn(After, Word), Replayed = bitsIn(Blocks[0], Word);
    return Recorded && Replayed && !Typed.regionAt(Recorded) &&
           (Placed.isUnrecordedAddress(Replayed) ||
            (Where.IsVtable && Typed.Recorded.ranOnCuda()) ||
            (Where.Kind == TypeClass::Pointer && !Typed.regionAt(Replayed, PointerSlack)));
  }

  /// Threads that run one after another lose no update, so orders do not show every race.
  bool hasSeveralWriters(const Leaf &Where) {
    uint64_t Old = bitsIn(Before, Where);
    for (size_t Run = WholeRuns; Run + 1 < All.size(); Run += 2)
      if (Bits[Run] != Old && Bits[Run + 1] != Old &&
          !(areClose(Bits[Run], Bits[0], Where) && areClose(Bits[Run + 1], Bits[0], Where)))
        return true;
    return false;
  }

  /// Whether the order only moves the rounding of a sum, and the recorded value is nowhere near.
  bool isFarOff(uint64_t Recorded, const Leaf &Where) const {
    long double Value = valueOf(Bits[0], Where), Spread = 0;
    for (size_t Run = 1; Run < WholeRuns; ++Run)
      Spread = std::max(Spread, std::abs(valueOf(Bits[Run], Where) - Value));
    return Where.isFloat() && Typed.Kernel.UsesAtomics && Runs.Reordered.size() > 2 &&
           Spread <= std::abs(Value) / 100 &&
           !(std::abs(valueOf(Recorded, Where) - Value) <= 50 * Spread);
  }

  void compareElement(const Leaf &Where) {
    uint64_t Recorded = bitsIn(After, Where);
    for (size_t Run = 0; Run < All.size(); ++Run)
      Bits[Run] = bitsIn(Blocks[Run], Where);
    bool Differs = !areClose(Recorded, Bits[0], Where), Varies = false, VariesWidely = false;
    uint64_t Other = Bits[0];
    for (size_t Run = 1; Run < WholeRuns && !VariesWidely; ++Run) {
      if (Bits[Run] == Bits[0])
        continue;
      Other = Bits[Run];
      VariesWidely = !areClose(Bits[0], Other, Where);
      // Without atomics, the two builds may just round differently.
      Varies = VariesWidely || Typed.Kernel.UsesAtomics;
    }
    bool IsShared = !Varies && hasSeveralWriters(Where);
    if (!Differs && !Varies && !IsShared)
      return;

    auto [Entry, IsNew] = Tallies.try_emplace(Where.Field, Tally{Where});
    Tally &Field = Entry->second;
    if (IsNew)
      Fields.push_back(Where.Field);
    auto Count = [&](Tally::Count &Which, uint64_t Replayed) {
      Names Called;
      if (Which.Number++)
        return;
      Typed.leafAt(Region, Where.Start, &Called);
      Which.Example = {Called.Parameter, Called.Field, Called.Element, spell(Recorded, Where),
                       spell(Replayed, Where)};
    };
    if (Differs)
      Count(Field.Differing, Bits[0]);
    if (Differs && areForeignAddresses(Where)) {
      ++Field.Addresses;
      return;
    }
    bool IsFarOff = Differs && Varies && isFarOff(Recorded, Where);
    if (Varies || IsShared)
      Count(Field.Varying, Other);
    if (Differs && ((!Varies && !IsShared) || IsFarOff))
      Count(Field.Unexplained, Bits[0]);
    Field.HasSeveralWriters |= IsShared;
    Field.IsFarOff |= IsFarOff;
    Field.VariesWidely |= VariesWidely;
    long double Value = valueOf(Bits[0], Where), Error = Value - valueOf(Recorded, Where);
    if (Differs)
      Field.LargestError =
          std::isnan(Error) ? INFINITY : std::max<double>(Field.LargestError, std::abs(Error));
    Field.Excess += Error;
    Field.Magnitude += std::abs(Value);
    Field.Sets.resize(Runs.Reordered.size());
    for (size_t I = 0; I < Field.Sets.size(); ++I)
      Field.Sets[I] += scatter(Bits[Runs.Plain.size() + I]);
  }

  bool isBalanced(long double Excess, const Tally &Field) const {
    return std::abs(Excess) <=
           (Field.Type.isFloat() ? Close.relative(Field.Type) * Field.Magnitude : 0);
  }

  bool isFault(const Tally &Field) const {
    bool KeepsSum = isBalanced(Field.Excess, Field);
    // The same values come out in every order, and they are not the recorded ones. On a GPU,
    // threads that each take several tickets can trade them between fields.
    if (Field.isPermuted() && !KeepsSum && !Field.Addresses) {
      long double Excess = 0;
      for (const auto &[Key, Other] : Tallies)
        Excess += Other.isPermuted() ? Other.Excess : 0;
      if (!isBalanced(Excess, Field))
        return true;
    }
    if (Field.IsFarOff || !Field.Varying.Number)
      return Field.Unexplained.Number;
    // The winner of a contest, or a thread's share of a queue, can be one that no order here gave.
    return 2 * Field.Unexplained.Number > Field.Varying.Number &&
           !(KeepsSum && Typed.Kernel.UsesAtomics);
  }

  std::string causeOf(const Tally &Field) const {
    if (!Field.Varying.Number || Field.Addresses)
      return "it holds addresses that no two builds share, of the device heap or of functions";
    if (Field.HasSeveralWriters)
      return "several threads write it without atomics, so the order of threads decides it";
    if (!Field.VariesWidely)
      return "its rounding changes with the order of threads";
    return std::string("it changes with the order of threads") +
           (Typed.Kernel.UsesAtomics ? "" : ", through a race, a clock or uninitialised memory");
  }

  Finding conclude(const Tally &Field) const {
    bool IsFault = isFault(Field);
    Finding Result = (IsFault && Field.Unexplained.Number ? Field.Unexplained
                      : Field.Differing.Number            ? Field.Differing
                                                          : Field.Varying)
                         .Example;
    Result.Differing = Field.Differing.Number;
    Result.LargestError = Field.LargestError;
    Result.Cause = IsFault ? "" : causeOf(Field);
    return Result;
  }

  void comparePrinted(std::vector<Finding> &Findings) const {
    // Beyond this, drivers drop text.
    constexpr size_t MaxLines = 4000, MaxBytes = 256 << 10;
    const std::string Recorded = Typed.File.read(Typed.Recorded.Printed), &Ours = All[0]->Printed;
    auto IsLong = [&](const std::string &Text) {
      return Text.size() > MaxBytes ||
             size_t(std::count(Text.begin(), Text.end(), '\n')) > MaxLines;
    };
    // The host's other threads may have printed during the recorded launch.
    if (!Typed.Kernel.UsesPrintf || IsLong(Recorded) || IsLong(Ours))
      return;
    auto Difference = Close.firstUnlikeLines(Recorded, Ours);
    decltype(Difference) Variation;
    for (size_t Run = 1; Run < WholeRuns && !Variation; ++Run)
      Variation = Close.firstUnlikeLines(Ours, All[Run]->Printed);
    if (const auto &Lines = Difference ? Difference : Variation)
      Findings.push_back({"printf", "printf", "a printed line", Lines->first, Lines->second,
                          Difference.has_value(), 0,
                          Variation ? "it changes with the order of threads" : ""});
  }

  const Evidence &Runs;
  const TypedMemory &Typed;
  const Placement &Placed;
  Closeness Close;
  /// The halves come last.
  std::vector<const RunResult *> All;
  size_t WholeRuns;
  std::unordered_map<uint64_t, Tally> Tallies;
  /// The keys of `Tallies`, in the order of their memory.
  std::vector<uint64_t> Fields;

  /// The block that is being compared, and the element, as recorded and from each run.
  size_t Region = 0;
  uint64_t First = 0;
  std::string Before, After;
  std::vector<std::string> Blocks;
  std::vector<uint64_t> Bits;
  std::unordered_map<uint64_t, double> Typicals;
};

} // namespace

std::vector<Finding> judge(const Evidence &Runs, const TypedMemory &Typed, const Placement &Placed,
                           const Job &Work) {
  return Judge(Runs, Typed, Placed, Work).run();
}

} // namespace cu2cl::replay

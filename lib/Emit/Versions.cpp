// Writes a function's versions as one, with the targets' own lines where they differ.

#include "Printers.h"
#include "llvm/ADT/Hashing.h"

namespace cu2cl::emit {
namespace {

using Lines = std::vector<CodeLine>;

/// Fewer lines than this between two differences read better repeated.
constexpr size_t ShortestRun = 3;

/// Equal for equal lines inside equal statements, so that braces pair up.
std::vector<size_t> keysOf(const Version &V) {
  std::vector<size_t> Keys, Path;
  for (const CodeLine &L : V.Lines) {
    size_t Own =
        llvm::hash_combine(L.Text, L.Trailing, L.Depth, L.Targets == V.Targets ? 0 : L.Targets);
    Path.resize(L.Depth + 1);
    if (llvm::StringRef(L.Text).starts_with("}"))
      Own = llvm::hash_combine(Own, Path[L.Depth]);
    Keys.push_back(L.Depth ? size_t(llvm::hash_combine(Own, Path[L.Depth - 1])) : Own);
    Path[L.Depth] = Keys.back();
  }
  return Keys;
}

bool isSame(const CodeLine &A, const CodeLine &B) {
  return std::tie(A.Text, A.Trailing, A.Depth) == std::tie(B.Text, B.Trailing, B.Depth);
}

/// For each line that all versions have, its index in each.
std::vector<std::vector<size_t>> commonLines(llvm::ArrayRef<Version> Versions) {
  std::vector<size_t> Keys = keysOf(Versions[0]);
  std::vector<std::vector<size_t>> Common;
  Common.reserve(Keys.size());
  for (size_t Index = 0; Index < Keys.size(); ++Index)
    Common.push_back({Index});
  for (const Version &Next : Versions.drop_front()) {
    std::vector<std::vector<size_t>> Kept;
    auto Left = llvm::map_to_vector(Common, [&](const auto &At) { return Keys[At[0]]; });
    for (auto [Ours, Theirs] : align(Left, keysOf(Next)))
      if (isSame(Versions[0].Lines[Common[Ours][0]], Next.Lines[Theirs]))
        Kept.emplace_back(std::move(Common[Ours])).push_back(Theirs);
    Common = std::move(Kept);
  }
  return Common;
}

bool follows(llvm::ArrayRef<size_t> Before, llvm::ArrayRef<size_t> After) {
  return llvm::equal(Before, After, [](size_t A, size_t B) { return A + 1 == B; });
}

/// No directive parts an `if` or a loop from a body without braces.
void dropBareHeads(std::vector<std::vector<size_t>> &Common, const Lines &First) {
  for (size_t After = Common.size(); After-- > 1;) {
    size_t At = Common[After - 1][0];
    llvm::StringRef Head = First[At].Text;
    if (First[At + 1].Depth > First[At].Depth && !Head.ends_with("{") && !Head.ends_with(":") &&
        !follows(Common[After - 1], Common[After]))
      Common.erase(Common.begin() + After - 1);
  }
}

void dropShortRuns(std::vector<std::vector<size_t>> &Common, const Lines &First) {
  std::vector<std::vector<size_t>> Kept;
  for (size_t Start = 0, End = 0; Start < Common.size(); Start = End) {
    bool HasBraces = false;
    do
      HasBraces |= First[Common[End++][0]].Text.find_first_of("{}") != std::string::npos;
    while (End < Common.size() && follows(Common[End - 1], Common[End]));
    if (HasBraces || End - Start >= ShortestRun || Start == 0)
      Kept.insert(Kept.end(), Common.begin() + Start, Common.begin() + End);
  }
  Common = std::move(Kept);
}

/// Versions that have the same lines there share them.
void appendDifferences(std::vector<Lines> Own, Lines &Out) {
  for (auto [Index, First] : llvm::enumerate(Own)) {
    for (Lines &Other : llvm::drop_begin(Own, Index + 1)) {
      if (!llvm::equal(First, Other, isSame))
        continue;
      for (auto [Ours, Theirs] : llvm::zip(First, Other))
        Ours.Targets |= Theirs.Targets;
      Other.clear();
    }
    llvm::append_range(Out, First);
  }
}

} // namespace

std::vector<CodeLine> mergeVersions(llvm::ArrayRef<Version> Versions) {
  if (Versions.size() == 1)
    return Versions[0].Lines;
  std::vector<std::vector<size_t>> Common = commonLines(Versions);
  dropBareHeads(Common, Versions[0].Lines);
  dropShortRuns(Common, Versions[0].Lines);
  Lines Out;
  std::vector<size_t> Done(Versions.size());
  auto CatchUp = [&](llvm::ArrayRef<size_t> Until) {
    std::vector<Lines> Own;
    for (auto [V, From, To] : llvm::zip(Versions, Done, Until))
      Own.emplace_back(V.Lines.begin() + std::exchange(From, To + 1), V.Lines.begin() + To);
    appendDifferences(std::move(Own), Out);
  };
  for (const std::vector<size_t> &At : Common) {
    CatchUp(At);
    Out.push_back(Versions[0].Lines[At[0]]);
    for (auto [V, Index] : llvm::zip(Versions, At))
      Out.back().Targets |= V.Lines[Index].Targets;
  }
  CatchUp(llvm::map_to_vector(Versions, [](const Version &V) { return V.Lines.size(); }));
  return Out;
}

} // namespace cu2cl::emit

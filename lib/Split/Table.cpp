#include "Table.h"
#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace cu2cl::splitting {
namespace {

using RowRange = llvm::MutableArrayRef<Row>;

/// Takes one statement, with those inside it.
void moveStatement(RowRange &From, std::vector<Row> &Out) {
  unsigned Depth = From[0].line().Depth;
  do
    Out.push_back(std::move(From.consume_front()));
  while (!From.empty() && (From[0].line().Depth > Depth ||
                           (From[0].line().Depth == Depth && From[0].line().Text[0] == '}')));
}

/// Keeps the order of each side, and as far as possible that of the source.
void interleave(RowRange Old, RowRange New, std::vector<Row> &Out) {
  while (!Old.empty() || !New.empty()) {
    bool NewFirst =
        Old.empty() || (!New.empty() && pointOf(New[0].line()) < pointOf(Old[0].line()));
    moveStatement(NewFirst ? New : Old, Out);
  }
}

bool isInBranch(const Part &Instance, const CodeLine &L) {
  return llvm::any_of(Instance.Template.Decisions, [&](const ir::Decision &D) {
    return covers(D.Holds ? D.Then : D.Else, pointOf(L));
  });
}

} // namespace

bool Table::tryToAdd(const Part &Instance, const Vocabulary &Words, bool Strictly) {
  std::vector<Shape> Own;
  Own.reserve(Instance.Lines.size());
  for (const CodeLine &L : Instance.Lines)
    Own.emplace_back(L, Words);
  std::vector<Row> New;
  New.reserve(Own.size());
  for (const Shape &S : Own)
    New.push_back({llvm::hash_value(S.key()), {{Instances.size(), &S}}});
  auto Keys = [](const std::vector<Row> &All) {
    return llvm::map_to_vector(All, [](const Row &R) { return R.Key; });
  };
  std::vector<std::pair<size_t, size_t>> Pairs = align(Keys(Rows), Keys(New));
  llvm::erase_if(
      Pairs, [&](auto Pair) { return Rows[Pair.first].model().key() != Own[Pair.second].key(); });

  std::vector<bool> IsShared(Own.size());
  for (auto Pair : Pairs)
    IsShared[Pair.second] = true;
  size_t Shared = 0, Unexplained = 0;
  for (auto [L, Matches] : llvm::zip(Instance.Lines, IsShared))
    if (L.Kind == CodeLine::Code && L.Text != "}") {
      Shared += Matches;
      Unexplained += !Matches && !isInBranch(Instance, L);
    }
  if (!Instances.empty() &&
      (Strictly ? Pairs.size() < std::max(Rows.size(), Own.size()) : Unexplained > 2 * Shared))
    return false;

  std::vector<Row> Merged;
  size_t OldDone = 0, NewDone = 0;
  auto CatchUp = [&](size_t OldEnd, size_t NewEnd) {
    interleave(RowRange(Rows).slice(OldDone, OldEnd - OldDone),
               RowRange(New).slice(NewDone, NewEnd - NewDone), Merged);
    OldDone = OldEnd + 1, NewDone = NewEnd + 1;
  };
  for (auto [Ours, Theirs] : Pairs) {
    CatchUp(Ours, Theirs);
    Merged.emplace_back(std::move(Rows[Ours])).Cells.push_back(New[Theirs].Cells[0]);
  }
  CatchUp(Rows.size(), New.size());
  Rows = std::move(Merged);
  Shapes.push_back(std::move(Own));
  Instances.push_back(&Instance);
  return true;
}

Members Table::membersOf(const Row &R) const {
  Members Set(Instances.size());
  for (auto [Index, S] : R.Cells)
    Set.set(Index);
  return Set;
}

} // namespace cu2cl::splitting

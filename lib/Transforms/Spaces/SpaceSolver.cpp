// Solves and summarises a function's flow graph.

#include "SpaceConstraints.h"
#include "llvm/ADT/BitVector.h"

namespace cu2cl::ir {
namespace {

/// Pushes values along the edges until nothing changes. `Merge` returns whether its target grew.
void propagate(const std::vector<Shape> &Successors,
               llvm::function_ref<bool(unsigned, unsigned)> Merge) {
  auto Pending = llvm::to_vector(llvm::reverse(llvm::seq<unsigned>(Successors.size())));
  while (!Pending.empty()) {
    unsigned From = Pending.pop_back_val();
    for (unsigned To : Successors[From])
      if (Merge(From, To))
        Pending.push_back(To);
  }
}

/// A pointer that is only ever null takes the space of one that it flows to, so that it needs no
/// tag. Failing that, it is global.
void settleNullPointers(const std::vector<Shape> &Successors, std::vector<SlotValue> &Values) {
  auto IsOpen = [&](unsigned Node) { return !(Values[Node] & AnySpace); };
  llvm::IntEqClasses Open(Values.size());
  for (auto [From, Targets] : llvm::enumerate(Successors))
    for (unsigned To : Targets)
      if (IsOpen(From) && IsOpen(To))
        Open.join(From, To);
  std::vector<SlotValue> Choices(Values.size(), GlobalSpace);
  for (auto [From, Targets] : llvm::enumerate(Successors))
    for (unsigned To : Targets)
      if (IsOpen(From) && !IsOpen(To))
        Choices[Open.findLeader(From)] = Values[To] & AnySpace;
  for (unsigned Node = 0; Node < Values.size(); ++Node)
    if (IsOpen(Node))
      Values[Node] |= Choices[Open.findLeader(Node)];
}

} // namespace

void SpaceConstraints::summarize() {
  Equal.compress();
  Successors.resize(Equal.getNumClasses());
  for (auto [From, To] : Flows)
    Successors[Equal[From]].push_back(Equal[To]);

  std::vector<SlotValue> Reaching(Successors.size());
  std::vector<llvm::BitVector> Sources(Successors.size());
  for (auto [Node, Seed] : llvm::enumerate(Seeds))
    Reaching[Equal[Node]] |= Seed;
  llvm::DenseMap<unsigned, unsigned> Leaders;
  for (auto [Index, Node] : llvm::enumerate(Interface))
    if (Leaders.try_emplace(Equal[Node], Index).second) {
      Sources[Equal[Node]].resize(Interface.size());
      Sources[Equal[Node]].set(Index);
    }
  propagate(Successors, [&](unsigned From, unsigned To) {
    bool Grows = (Reaching[From] & ~Reaching[To]) || Sources[From].test(Sources[To]);
    Reaching[To] |= Reaching[From];
    Sources[To] |= Sources[From];
    return Grows;
  });
  for (unsigned Node : Interface) {
    auto From = Sources[Equal[Node]].set_bits();
    Summary.push_back({Reaching[Equal[Node]], Leaders[Equal[Node]], {From.begin(), From.end()}});
  }
}

std::vector<SlotValue> SpaceConstraints::solve(llvm::ArrayRef<SlotValue> Given, bool Fixed,
                                               SlotValue Escaped) const {
  std::vector<SlotValue> Values(Successors.size());
  llvm::BitVector Frozen(Values.size());
  for (auto [Node, Seed] : llvm::enumerate(Seeds))
    Values[Equal[Node]] |= (Seed & ~AsEscaped) | (Seed & AsEscaped ? Escaped : 0);
  for (auto [Node, Value] : llvm::zip(Interface, Given)) {
    Values[Equal[Node]] |= Value;
    Frozen[Equal[Node]] = Fixed;
  }
  propagate(Successors, [&](unsigned From, unsigned To) {
    if (Frozen[To] || !(Values[From] & ~Values[To]))
      return false;
    Values[To] |= Values[From];
    return true;
  });
  settleNullPointers(Successors, Values);
  std::vector<SlotValue> Solution(Seeds.size());
  for (unsigned Node = 0; Node < Seeds.size(); ++Node)
    Solution[Node] = Values[Equal[Node]];
  return Solution;
}

} // namespace cu2cl::ir

#include "Linker.h"
#include "Paths.h"
#include "Steps.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace cu2cl::migrate {
namespace {

bool shareTarget(const Unit &A, const Unit &B) {
  return any_of(A.Targets, [&](const std::string &Name) { return is_contained(B.Targets, Name); });
}

bool mayShareProgram(const Unit &A, const Unit &B) {
  return A.Targets.empty() && B.Targets.empty() ? !(A.hasMain() && B.hasMain()) : shareTarget(A, B);
}

/// Without separate compilation, two units' variables of one name are two objects. Such units
/// cannot have been linked on the device.
bool repeatVariable(const std::vector<const Unit *> &Units) {
  StringSet<> Seen;
  for (const Unit *U : Units)
    for (const host::HostVariable &Variable : U->Host.Variables)
      if (U->Host.DeviceSymbols.Defined.count(Variable.Symbol) &&
          !Seen.insert(Variable.Symbol).second)
        return true;
  return false;
}

} // namespace

SymbolIndex::SymbolIndex(const std::deque<Unit> &Units, Side Symbols) : Symbols(Symbols) {
  for (const Unit &U : Units)
    if (U.IsBuilt)
      for (const std::string &Symbol : (U.Host.*Symbols).Defined)
        Definitions[Symbol].push_back(&U);
}

const Unit *SymbolIndex::provider(const std::string &Symbol, const Unit &Near,
                                  const Unit &User) const {
  auto Rank = [&](const Unit *U) {
    return std::tuple(!shareTarget(*U, Near), distance(Near.File, U->File).first, U->Host.HadErrors,
                      distance(User.File, U->File));
  };
  const Unit *Best = nullptr;
  for (const Unit *Candidate : Definitions.lookup(Symbol))
    if (!(Candidate->hasMain() && Near.hasMain()) && (!Best || Rank(Candidate) < Rank(Best)))
      Best = Candidate;
  return Best;
}

std::vector<const Unit *> SymbolIndex::closure(std::vector<const Unit *> Start) const {
  StringSet<> Defined;
  for (const Unit *U : Start)
    Defined.insert_range((U->Host.*Symbols).Defined);
  for (size_t Index = 0; Index < Start.size(); ++Index)
    for (const std::string &Symbol : (Start[Index]->Host.*Symbols).Undefined) {
      if (Defined.contains(Symbol))
        continue;
      if (const Unit *Provider = provider(Symbol, *Start.front(), *Start[Index])) {
        Start.push_back(Provider);
        Defined.insert_range((Provider->Host.*Symbols).Defined);
      }
    }
  return Start;
}

void linkDeviceCode(CodeBase &Code) {
  SymbolIndex Index(Code.Units, &host::UnitAnalysis::DeviceSymbols);
  std::set<const Unit *> Linked;
  for (Unit &U : Code.Units) {
    std::vector<const Unit *> Group = {&U};
    // An indirect call can reach a function that no symbol leads to.
    for (const Unit &Peer : Code.Units)
      if (&Peer != &U && U.Command.Relocatable && Peer.Command.Relocatable && Peer.isCuda() &&
          mayShareProgram(U, Peer))
        Group.push_back(&Peer);
    Group = Index.closure(std::move(Group));
    if (Group.size() == 1 || (!U.Command.Relocatable && repeatVariable(Group)))
      continue;
    U.DeviceLibraries.assign(Group.begin() + 1, Group.end());
    Linked.insert(Group.begin(), Group.end());
  }
  for (Unit &U : Code.Units)
    U.Command.Relocatable |= Linked.count(&U) != 0;
}

} // namespace cu2cl::migrate

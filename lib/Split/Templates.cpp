#include "Templates.h"
#include "Conditions.h"
#include "llvm/ADT/StringExtras.h"

namespace cu2cl::splitting {
namespace {

/// Each further shape is compared with all earlier ones.
constexpr size_t MostShapes = 16;
constexpr unsigned MostNumbers = 12;

Template write(const Table &All, const Vocabulary &Words) {
  Symbols Macros(All, Words);
  Template Result{linesWithConditions(All, Macros)};
  Macros.assignNames(Result.Text);
  for (const Part *Instance : All.Instances)
    Result.Instances.emplace_back(Instance, std::vector<CodeLine>());
  bool HasMacros = false;
  for (const Symbol *S : Macros.used()) {
    Result.Text.push_back(directive("#undef " + S->Name,
                                    !std::exchange(HasMacros, true) && All.Instances.size() > 1));
    Result.UnnamedNumbers += S->Is == Symbol::Other && llvm::isDigit(S->Values.begin()->second[0]);
    for (const auto &[Index, Value] : S->Values)
      if (!S->IsDerived && (S->Is != Symbol::Flag || Value != "0"))
        Result.Instances[Index].second.push_back(
            directive("#define " + S->Name + (Value.empty() ? "" : " " + Value)));
  }
  return Result;
}

std::vector<Template> writeAll(llvm::ArrayRef<const Part *> Family, const Vocabulary &Words,
                               bool Strictly) {
  std::deque<Table> Tables;
  for (const Part *Instance : Family)
    if (std::none_of(Tables.begin(), Tables.begin() + std::min(Tables.size(), MostShapes),
                     [&](Table &T) { return T.tryToAdd(*Instance, Words, Strictly); }))
      Tables.emplace_back().tryToAdd(*Instance, Words, Strictly);
  std::vector<Template> Templates;
  Templates.reserve(Tables.size());
  for (const Table &T : Tables)
    Templates.push_back(write(T, Words));
  return Templates;
}

} // namespace

std::vector<Template> makeTemplates(llvm::ArrayRef<const Part *> Family, const Vocabulary &Words) {
  std::vector<Template> Joined = writeAll(Family, Words, /*Strictly=*/false);
  // Code that a pass has numbered, as in rounds, takes a macro for every number that shifts.
  bool IsTangled =
      llvm::any_of(Joined, [](const Template &T) { return T.UnnamedNumbers > MostNumbers; });
  return IsTangled ? writeAll(Family, Words, /*Strictly=*/true) : Joined;
}

} // namespace cu2cl::splitting

#include "cu2cl/Target/Quirks.h"

#include <algorithm>
#include <cstdlib>
#include <sstream>

namespace cu2cl::target {
namespace {

/// CU2CL_QUIRKS, as in `-NAME,+NAME`.
struct Settings {
  Settings() : Forced(allQuirks().size()) {
    const char *Value = std::getenv("CU2CL_QUIRKS");
    std::istringstream Items(Value ? Value : "");
    for (std::string Item; std::getline(Items >> std::ws, Item, ',');) {
      Item.erase(Item.find_last_not_of(' ') + 1);
      auto Named = std::find_if(allQuirks().begin(), allQuirks().end(), [&](const QuirkInfo &Row) {
        return Item == "+" + std::string(Row.Name) || Item == "-" + std::string(Row.Name);
      });
      if (Named != allQuirks().end())
        Forced[size_t(Named->Id)] = Item[0] == '+';
      else if (!Item.empty())
        Problem = "CU2CL_QUIRKS takes +NAME and -NAME with the names of quirks, not '" + Item + "'";
    }
  }

  std::vector<std::optional<bool>> Forced;
  std::string Problem;
};

const Settings &settings() {
  static const auto *Read = new Settings;
  return *Read;
}

} // namespace

const std::vector<QuirkInfo> &allQuirks() {
  static const auto *Rows = new std::vector<QuirkInfo>{
#define CU2CL_QUIRK(Id, ...) {Quirk::Id, __VA_ARGS__},
#include "cu2cl/Target/Quirks.def"
  };
  return *Rows;
}

bool hasQuirk(Driver On, Quirk Which) {
  const QuirkInfo &Row = allQuirks()[size_t(Which)];
  return settings().Forced[size_t(Which)].value_or(
      (Row.Drivers & On.Kind) && On.Version >= Row.FirstVersion && On.Version <= Row.LastVersion);
}

TargetSet targetsWithQuirk(Quirk Which) {
  if (std::optional<bool> On = settings().Forced[size_t(Which)])
    return *On ? everyTarget() : 0;
  TargetSet Set = 0;
  for (unsigned Drivers = allQuirks()[size_t(Which)].Drivers; Drivers; Drivers &= Drivers - 1)
    Set |= targetsOfOption(defaultTarget(DriverKind(Drivers & -Drivers)).Option);
  return Set;
}

std::string problemWithQuirkSettings() { return settings().Problem; }

} // namespace cu2cl::target

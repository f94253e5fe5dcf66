// The remedies for quirks that a host without cu2cl's runtime can apply.

#ifndef CU2CL_TARGET_SETTINGS_H
#define CU2CL_TARGET_SETTINGS_H

#include "cu2cl/Target/Quirks.h"

#include <string_view>
#include <vector>

namespace cu2cl::target {

/// An environment variable that some versions of a driver need.
struct Setting {
  /// How the platform's name starts.
  std::string_view Platform;
  unsigned FirstVersion, LastVersion;
  std::string_view Name, Value;
};

/// For code that has masks, or has none. The first that applies to a name wins.
std::vector<Setting> settingsFor(bool HasMasks);

/// How the names of the platforms start that get the remedy.
std::vector<std::string_view> platformsWithQuirk(Quirk Which);

} // namespace cu2cl::target

#endif

// What single drivers get wrong or do slowly, and whether the remedy is on. Quirks.def has the
// rows.

#ifndef CU2CL_TARGET_QUIRKS_H
#define CU2CL_TARGET_QUIRKS_H

#include "cu2cl/Target/Driver.h"

namespace cu2cl::target {

enum class Quirk : uint8_t {
#define CU2CL_QUIRK(Id, ...) Id,
#include "cu2cl/Target/Quirks.def"
};

struct QuirkInfo {
  Quirk Id;
  std::string_view Name;
  /// A set of DriverKind.
  unsigned Drivers;
  /// The versions of those drivers that get the remedy, where the runtime applies it.
  unsigned FirstVersion, LastVersion;
  std::string_view Symptom, Remedy;
  /// The test that meets it, from the project's root.
  std::string_view Reproducer;
};

constexpr unsigned AnyVersion = ~0U;

const std::vector<QuirkInfo> &allQuirks();

/// For the runtime.
bool hasQuirk(Driver On, Quirk Which);

/// For the translator: the targets whose code gets the remedy.
TargetSet targetsWithQuirk(Quirk Which);

/// What is wrong with the value of CU2CL_QUIRKS, or nothing.
std::string problemWithQuirkSettings();

} // namespace cu2cl::target

#endif

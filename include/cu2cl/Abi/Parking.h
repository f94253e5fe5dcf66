// The first bytes of a `parking` parameter. docs/manifest.md says what a host does with them, and
// lib/Builtins/Grid.cl has the kernel's side.

#ifndef CU2CL_ABI_PARKING_H
#define CU2CL_ABI_PARKING_H

#include <cstdint>

namespace cu2cl::abi {

struct ParkingHeader {
  uint32_t Again = 0, Resumes = 0, Cooperative = 0, Patience = 0, Crowded = 0, SharedBytes = 0;
  /// For the blocks' own use.
  uint32_t Started = 0, Arrivals = 0;
  uint64_t Size = 0, Needed = 0;
};

} // namespace cu2cl::abi

#endif

// The remedy for the quirk `reseeded-rand`.

#ifndef CU2CL_RUNTIME_QUIRKS_RANDOMSTATE_H
#define CU2CL_RUNTIME_QUIRKS_RANDOMSTATE_H

#include "cu2cl/Target/Quirks.h"

#include <cstdint>
#include <cstdlib>
#include <mutex>

namespace cu2cl::runtime {

/// While one exists, `rand` and `srand` work on a state that is kept for drivers, so that the
/// program's own sequence goes on afterwards. Builds overlap, so the last to end switches back.
class DriversRandomState {
public:
  DriversRandomState() {
    std::lock_guard Guard(Lock);
    if (Users++ != 0 || !target::targetsWithQuirk(target::Quirk::ReseededRand))
      return;
    auto *State = reinterpret_cast<char *>(Drivers);
    Programs = Programs ? setstate(State) : initstate(1, State, sizeof Drivers);
  }
  DriversRandomState(const DriversRandomState &) = delete;
  DriversRandomState &operator=(const DriversRandomState &) = delete;
  ~DriversRandomState() {
    std::lock_guard Guard(Lock);
    if (--Users == 0 && Programs)
      setstate(Programs);
  }

private:
  static inline std::mutex Lock;
  static inline unsigned Users = 0;
  static inline int32_t Drivers[32];
  static inline char *Programs = nullptr;
};

} // namespace cu2cl::runtime

#endif

// Runs the probes that a target's native code rests on. cu2cl-device shares this.

#ifndef CU2CL_RUNTIME_DEVICE_SELFTEST_H
#define CU2CL_RUNTIME_DEVICE_SELFTEST_H

#include "OpenCL.h"
#include "cu2cl/Target/Target.h"

#include <array>

namespace cu2cl::runtime {

struct SelfTestResult {
  enum : char {
    Passed = 'p',
    /// Only if each row of a block is whole warps.
    PassedInRows = 'r',
    /// The device says that its sub-groups cannot hold a warp.
    TooNarrow = 'n',
    Failed = 'f',
  } Outcome;
  std::string Reason;

  bool passed() const { return Outcome == Passed || Outcome == PassedInRows; }
};

/// With `Reuse`, an earlier answer for this device and driver will do.
SelfTestResult runSelfTest(cl_device_id Id, const target::Target &Tried, bool Reuse = true);

/// Whether the sub-groups that the driver makes of such a block hold whole warps.
bool subGroupsHoldWarps(cl_kernel Kernel, cl_device_id Id, const std::array<size_t, 3> &Block);

} // namespace cu2cl::runtime

#endif

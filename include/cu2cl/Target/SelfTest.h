// The kernels that try a target's native code on a device. lib/Target/SelfTest.cu is their source.

#ifndef CU2CL_TARGET_SELFTEST_H
#define CU2CL_TARGET_SELFTEST_H

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace cu2cl::target {

/// OpenCL C for every target with native code.
const char *selfTestSource();

/// One block of a kernel. It takes a buffer of all ones with a word for each thread and one more,
/// and should leave each thread's word 0.
struct Probe {
  const char *Kernel;
  std::array<size_t, 3> Block;
  bool UsesWarps;
};

const std::vector<Probe> &selfTestProbes();

/// What went wrong, given the bits that the threads left.
std::string describeUntrueFacts(uint32_t Bits);

} // namespace cu2cl::target

#endif

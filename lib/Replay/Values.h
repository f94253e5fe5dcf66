// Reads, prints and compares scalars, and what kernels print.

#ifndef CU2CL_LIB_REPLAY_VALUES_H
#define CU2CL_LIB_REPLAY_VALUES_H

#include "TypedMemory.h"
#include "cu2cl/Recording/Job.h"

namespace cu2cl::replay {

/// A long double holds every 64-bit integer on the hosts that CUDA has.
long double valueOf(uint64_t Bits, const Leaf &Type);
std::string spell(uint64_t Bits, const Leaf &Type);

class Closeness {
public:
  Closeness(const Job &Work, const abi::Manifest &Contents, const abi::KernelInfo &Kernel);

  double relative(const Leaf &Float) const;

  /// `Typical` is the size of the values around these, from which cancellation takes its errors.
  bool areClose(uint64_t A, uint64_t B, const Leaf &Type, double Typical) const;

  /// Threads print in any order, so lines are sorted. Gives the first pair that is not alike.
  std::optional<std::pair<std::string, std::string>> firstUnlikeLines(const std::string &A,
                                                                      const std::string &B) const;

private:
  bool areCloseUntyped(uint64_t A, uint64_t B, size_t Size) const;
  bool areAlike(const char *A, const char *B) const;

  Tolerance Allowed;
  double ForFloat, ForDouble;
};

} // namespace cu2cl::replay

#endif

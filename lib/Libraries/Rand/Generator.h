// The generators behind cuRAND's host API.

#ifndef CU2CL_LIBRARIES_RAND_GENERATOR_H
#define CU2CL_LIBRARIES_RAND_GENERATOR_H

#include "Common/Launch.h"
#include "Kernels/Request.h"

struct curandGenerator_st {
  explicit curandGenerator_st(bool OnHost) : OnHost(OnHost) {}
  virtual ~curandGenerator_st() = default;

  /// Each kind lacks one of these two.
  virtual void setSeed(unsigned long long) { cu2cl::libraries::requireSupport(false); }
  virtual void setDimensions(unsigned) { cu2cl::libraries::requireSupport(false); }
  virtual void setOffset(unsigned long long Offset) = 0;
  virtual void setOrdering(curandOrdering_t Order) = 0;

  /// Does now what the next `generate` would do first.
  virtual void prepare() = 0;
  virtual void generate(const cu2cl::libraries::Request &Wanted, bool InDoubles, void *Out) = 0;

  const bool OnHost;
  cudaStream_t Stream = nullptr;
};

namespace cu2cl::libraries {

/// Null if `Type` is not of the kind.
curandGenerator_t newPseudoRandomGenerator(curandRngType_t Type, bool OnHost);
curandGenerator_t newQuasiRandomGenerator(curandRngType_t Type, bool OnHost);

/// Joe and Kuo's direction vectors, a row for each dimension, of `unsigned` or `unsigned long
/// long`.
template <class Word> Word *sobolDirections();

} // namespace cu2cl::libraries

#endif

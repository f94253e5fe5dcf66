// Prefix scans. Thrust's own transform scans build on these.
#pragma once

#include <thrust/detail/config.h>

#if THRUST_DEVICE_COMPILER == THRUST_DEVICE_COMPILER_NVCC
#include "../../../../cub/detail/device_scan.cuh"
#include "../../../cu2cl/system.h"

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {

template <bool IsInclusive, class Type, class Derived, class Input, class Output, class Initial,
          class Operator>
auto scanOnDevice(execution_policy<Derived> &Policy, Input First, Input Last, Output Results,
                  Initial Start, Operator Combine) {
  runWithStorage(Policy, "scan", [&](void *Storage, size_t &Bytes, cudaStream_t Stream) {
    return engine::scanArray<IsInclusive, Type>(engine::Workspace(Storage, Bytes), plain(First),
                                                plain(Results), Combine, Start, Last - First,
                                                Stream);
  });
  return Output(Results + (Last - First));
}

template <class Derived, class Input, class Output, class Operator>
auto scanInclusively(execution_policy<Derived> &Policy, Input First, Input Last, Output Results,
                     Operator Combine) {
  return scanOnDevice<true, ValueOf<Input>>(Policy, First, Last, Results, ::cub::NullType(),
                                            Combine);
}

template <class Derived, class Input, class Output, class Type, class Operator>
auto scanExclusively(execution_policy<Derived> &Policy, Input First, Input Last, Output Results,
                     Type Start, Operator Combine) {
  return scanOnDevice<false, Type>(Policy, First, Last, Results, Start, Combine);
}

template <class Derived, class Input, class Output, class Type, class Operator>
auto scanInclusively(execution_policy<Derived> &Policy, Input First, Input Last, Output Results,
                     Type Start, Operator Combine) {
  return scanOnDevice<true, engine::Accumulator<Operator, Type, Input>>(Policy, First, Last,
                                                                        Results, Start, Combine);
}

CU2CL_THRUST_ALGORITHM(inclusive_scan, 4, scanInclusively)
CU2CL_THRUST_ALGORITHM(inclusive_scan, 5, scanInclusively)
CU2CL_THRUST_ALGORITHM(exclusive_scan, 5, scanExclusively)

#define CU2CL_DEFINE(Name)                                                                         \
  template <class Derived, class Input, class Size, class Output, class... Arguments>              \
  __host__ __device__ Output Name##_n(execution_policy<Derived> &Policy, Input First, Size Count,  \
                                      Output Results, Arguments... Rest) {                         \
    return cuda_cub::Name(Policy, First, First + Count, Results, Rest...);                         \
  }
CU2CL_DEFINE(inclusive_scan)
CU2CL_DEFINE(exclusive_scan)
#undef CU2CL_DEFINE

} // namespace cuda_cub
THRUST_NAMESPACE_END

#include <thrust/detail/temporary_array.h>
#include <thrust/scan.h>
#endif

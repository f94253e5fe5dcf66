// Prefix scans of the runs of equal keys.
#pragma once

#include <thrust/detail/config.h>

#if THRUST_DEVICE_COMPILER == THRUST_DEVICE_COMPILER_NVCC
#include "../../../../cub/detail/by_key.cuh"
#include "../../../cu2cl/system.h"

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {

template <class Derived, class Keys, class Input, class Output, class Initial, class Test,
          class Operator>
auto scanRunsOnDevice(execution_policy<Derived> &Policy, Keys First, Keys Last, Input Items,
                      Output Results, Initial Start, Test IsEqual, Operator Combine) {
  typedef
      typename std::conditional<engine::IsNull<Initial>::value, ValueOf<Input>, Initial>::type Type;
  runWithStorage(Policy, "scan_by_key", [&](void *Storage, size_t &Bytes, cudaStream_t Stream) {
    return engine::scanRuns<Type>(engine::Workspace(Storage, Bytes), plain(First), IsEqual,
                                  plain(Items), plain(Results), Combine, Start, Last - First,
                                  Stream);
  });
  return Output(Results + (Last - First));
}

template <class Derived, class Keys, class Input, class Output, class Test, class Operator>
auto scanRunsOnDevice(execution_policy<Derived> &Policy, Keys First, Keys Last, Input Items,
                      Output Results, Test IsEqual, Operator Combine) {
  return scanRunsOnDevice(Policy, First, Last, Items, Results, ::cub::NullType(), IsEqual, Combine);
}

CU2CL_THRUST_ALGORITHM(inclusive_scan_by_key, 6, scanRunsOnDevice)
CU2CL_THRUST_ALGORITHM(exclusive_scan_by_key, 7, scanRunsOnDevice)

} // namespace cuda_cub
THRUST_NAMESPACE_END

#include <thrust/detail/temporary_array.h>
#include <thrust/scan.h>
#endif

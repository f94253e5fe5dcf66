// Copies the items that pass a test. Thrust's own remove builds on it.
#pragma once

#include <thrust/detail/config.h>

#if THRUST_DEVICE_COMPILER == THRUST_DEVICE_COMPILER_NVCC
#include "../../../cu2cl/selection.h"

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {

template <class Derived, class Input, class Stencil, class Output, class Test>
auto copyIfOnDevice(execution_policy<Derived> &Policy, Input First, Input Last, Stencil Flags,
                    Output Results, Test IsWanted) {
  return Output(Results +
                copyChosenSafely<engine::Passes<Plain<Stencil>, Test>>(
                    Policy, plain(First), Last - First, plain(Results), plain(Flags), IsWanted));
}

template <class Derived, class Input, class Output, class Test>
auto copyIfOnDevice(execution_policy<Derived> &Policy, Input First, Input Last, Output Results,
                    Test IsWanted) {
  return copyIfOnDevice(Policy, First, Last, First, Results, IsWanted);
}

CU2CL_THRUST_ALGORITHM(copy_if, 4, copyIfOnDevice)
CU2CL_THRUST_ALGORITHM(copy_if, 5, copyIfOnDevice)

} // namespace cuda_cub
THRUST_NAMESPACE_END

#include <thrust/copy.h>
#include <thrust/detail/temporary_array.h>
#endif

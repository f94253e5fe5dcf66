// Keeps the first item of each run of equal ones.
#pragma once

#include <thrust/detail/config.h>

#if THRUST_DEVICE_COMPILER == THRUST_DEVICE_COMPILER_NVCC
#include "../../../cu2cl/selection.h"

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {

template <class Derived, class Input, class Output, class Test>
auto copyUnique(execution_policy<Derived> &Policy, Input First, Input Last, Output Results,
                Test IsEqual) {
  return Output(Results +
                copyChosenSafely<engine::StartsRun<Plain<Input>, Test>>(
                    Policy, plain(First), Last - First, plain(Results), plain(First), IsEqual));
}

template <class Derived, class Data, class Test>
auto keepUnique(execution_policy<Derived> &Policy, Data First, Data Last, Test IsEqual) {
  return copyUnique(Policy, First, Last, First, IsEqual);
}

CU2CL_THRUST_ALGORITHM(unique_copy, 4, copyUnique)
CU2CL_THRUST_ALGORITHM(unique, 3, keepUnique)

} // namespace cuda_cub
THRUST_NAMESPACE_END

#include <thrust/detail/temporary_array.h>
#include <thrust/unique.h>
#endif

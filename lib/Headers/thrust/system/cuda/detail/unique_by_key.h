// Keeps the first key and value of each run of equal keys.
#pragma once

#include <thrust/detail/config.h>

#if THRUST_DEVICE_COMPILER == THRUST_DEVICE_COMPILER_NVCC
#include "../../../cu2cl/selection.h"

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {

template <class Derived, class Keys, class Input, class RunKeys, class Output, class Test>
auto copyUniquePairs(execution_policy<Derived> &Policy, Keys First, Keys Last, Input Items,
                     RunKeys Firsts, Output Results, Test IsEqual) {
  typedef engine::CopyChosenPairs<Plain<Keys>, Plain<RunKeys>, Plain<Input>, Plain<Output>> Writer;
  long long Count = Last - First;
  Unshared<Plain<Keys>, Derived> Key(Policy, plain(First), Count, plain(Firsts));
  Unshared<Plain<Input>, Derived> Value(Policy, plain(Items), Count, plain(Results));
  long long Runs = selectItems<engine::StartsRun<Plain<Keys>, Test>, Writer>(
      Policy, Count, Key.Items, IsEqual, Key.Items, plain(Firsts), Value.Items, plain(Results));
  return thrust::pair<RunKeys, Output>(Firsts + Runs, Results + Runs);
}

template <class Derived, class Keys, class Data, class Test>
auto keepUniquePairs(execution_policy<Derived> &Policy, Keys First, Keys Last, Data Items,
                     Test IsEqual) {
  Buffer<ValueOf<Keys>, Derived> Firsts(Policy, Last - First);
  Buffer<ValueOf<Data>, Derived> Values(Policy, Last - First);
  long long Runs =
      copyUniquePairs(Policy, First, Last, Items, Firsts.get(), Values.get(), IsEqual).first -
      Firsts.get();
  copyItems(Policy, Firsts.get(), Runs, plain(First));
  copyItems(Policy, Values.get(), Runs, plain(Items));
  finish(Policy, cudaSuccess, "unique_by_key");
  return thrust::pair<Keys, Data>(First + Runs, Items + Runs);
}

CU2CL_THRUST_ALGORITHM(unique_by_key_copy, 6, copyUniquePairs)
CU2CL_THRUST_ALGORITHM(unique_by_key, 4, keepUniquePairs)

} // namespace cuda_cub
THRUST_NAMESPACE_END

#include <thrust/detail/temporary_array.h>
#include <thrust/unique.h>
#endif

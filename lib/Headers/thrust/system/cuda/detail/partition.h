// Stable partitions. Thrust's generic partition and partition_copy call these.
#pragma once

#include <thrust/detail/config.h>

#if THRUST_DEVICE_COMPILER == THRUST_DEVICE_COMPILER_NVCC
#include "../../../../cub/device/device_partition.cuh"
#include "../../../cu2cl/selection.h"

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {

template <class Derived, class Input, class Stencil, class Output, class OtherOutput, class Test>
auto partitionToCopies(execution_policy<Derived> &Policy, Input First, Input Last, Stencil Flags,
                       Output Results, OtherOutput Others, Test IsWanted) {
  typedef engine::CopyToEither<Plain<Input>, Plain<Output>, Plain<OtherOutput>> Writer;
  long long Count = Last - First;
  long long Chosen = selectItems<engine::Passes<Plain<Stencil>, Test>, Writer>(
      Policy, Count, plain(Flags), IsWanted, plain(First), plain(Results), plain(Others));
  return thrust::pair<Output, OtherOutput>(Results + Chosen, Others + (Count - Chosen));
}

template <class Derived, class Input, class Output, class OtherOutput, class Test>
auto partitionToCopies(execution_policy<Derived> &Policy, Input First, Input Last, Output Results,
                       OtherOutput Others, Test IsWanted) {
  return partitionToCopies(Policy, First, Last, First, Results, Others, IsWanted);
}

template <class Derived, class Data, class Stencil, class Test>
auto partitionInPlace(execution_policy<Derived> &Policy, Data First, Data Last, Stencil Flags,
                      Test IsWanted) {
  long long Count = Last - First;
  Buffer<ValueOf<Data>, Derived> Copies(Policy, 2 * Count);
  ValueOf<Data> *Wanted = Copies.get(), *Others = Wanted + Count;
  long long Chosen =
      partitionToCopies(Policy, First, Last, Flags, Wanted, Others, IsWanted).first - Wanted;
  copyItems(Policy, Wanted, Chosen, plain(First));
  copyItems(Policy, Others, Count - Chosen, plain(First) + Chosen);
  finish(Policy, cudaSuccess, "partition");
  return Data(First + Chosen);
}

template <class Derived, class Data, class Test>
auto partitionInPlace(execution_policy<Derived> &Policy, Data First, Data Last, Test IsWanted) {
  return partitionInPlace(Policy, First, Last, First, IsWanted);
}

CU2CL_THRUST_ALGORITHM(stable_partition, 3, partitionInPlace)
CU2CL_THRUST_ALGORITHM(stable_partition, 4, partitionInPlace)
CU2CL_THRUST_ALGORITHM(stable_partition_copy, 5, partitionToCopies)
CU2CL_THRUST_ALGORITHM(stable_partition_copy, 6, partitionToCopies)

} // namespace cuda_cub
THRUST_NAMESPACE_END

#include <thrust/detail/temporary_array.h>
#include <thrust/partition.h>
#endif

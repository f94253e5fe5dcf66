// Stable sorts: by radix for numbers in their own order, and otherwise by merges.
#pragma once

#include <thrust/detail/config.h>

#if THRUST_DEVICE_COMPILER == THRUST_DEVICE_COMPILER_NVCC
#include "../../../../cub/device/device_merge_sort.cuh"
#include "../../../../cub/device/device_radix_sort.cuh"
#include "../../../cu2cl/system.h"

#include <thrust/functional.h>

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {

template <class Key, class Less, template <class> class Ours, template <class> class Standard>
using IsOrder = std::integral_constant<bool, std::is_same<Less, Ours<Key>>::value ||
                                                 std::is_same<Less, Ours<void>>::value ||
                                                 std::is_same<Less, Standard<Key>>::value ||
                                                 std::is_same<Less, Standard<void>>::value>;

// Has Work change a range as an array. One that is not is copied there and back.
template <class Derived, class Data, class Function>
void changeAsArray(execution_policy<Derived> &Policy, Data Items, long long Count, Function Work) {
  if constexpr (std::is_pointer<Data>::value) {
    Work(Items);
  } else {
    Buffer<ValueOf<Data>, Derived> Copy(Policy, Count);
    copyItems(Policy, Items, Count, Copy.get());
    Work(Copy.get());
    copyItems(Policy, Copy.get(), Count, Items);
    finish(Policy, cudaSuccess, "sort");
  }
}

template <bool IsDescending, class Derived, class Key, class Value>
void sortByRadix(execution_policy<Derived> &Policy, Key *Keys, Value *Values, long long Count) {
  runWithStorage(Policy, "sort", [&](void *Storage, size_t &Bytes, cudaStream_t Stream) {
    return engine::radixSortCopy<engine::ArraySorter<IsDescending, Key, Value>>(
        engine::Workspace(Storage, Bytes), Keys, Keys, Values, Values, 0, 8 * sizeof(Key), Count,
        Stream);
  });
}

template <class Derived, class Keys, class Values, class Less>
auto sortOnDevice(execution_policy<Derived> &Policy, Keys First, Keys Last, Values Value,
                  Less IsLess) {
  typedef ValueOf<Keys> Key;
  constexpr bool IsDescending = IsOrder<Key, Less, thrust::greater, std::greater>::value;
  long long Count = Last - First;
  if (Count < 2)
    return;
  if constexpr (std::is_arithmetic<Key>::value && sizeof(Key) <= 8 &&
                (IsDescending || IsOrder<Key, Less, thrust::less, std::less>::value))
    changeAsArray(Policy, plain(First), Count, [&](Key *KeyArray) {
      changeAsArray(Policy, plain(Value), Count, [&](ValueOf<Values> *ValueArray) {
        sortByRadix<IsDescending>(Policy, KeyArray, ValueArray, Count);
      });
    });
  else
    runWithStorage(Policy, "sort", [&](void *Storage, size_t &Bytes, cudaStream_t Stream) {
      return ::cub::DeviceMergeSort::SortPairs(Storage, Bytes, plain(First), plain(Value), Count,
                                               IsLess, Stream);
    });
}

template <class Derived, class Keys, class Less>
auto sortOnDevice(execution_policy<Derived> &Policy, Keys First, Keys Last, Less IsLess) {
  sortOnDevice(Policy, First, Last, (::cub::NullType *)nullptr, IsLess);
}

CU2CL_THRUST_ALGORITHM(stable_sort, 3, sortOnDevice)
CU2CL_THRUST_ALGORITHM(stable_sort_by_key, 4, sortOnDevice)

} // namespace cuda_cub
THRUST_NAMESPACE_END

#include <thrust/detail/temporary_array.h>
#include <thrust/sort.h>
#endif

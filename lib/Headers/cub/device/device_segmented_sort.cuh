// The segmented radix sort, by all the bits of the keys.
#pragma once

#include "device_segmented_radix_sort.cuh"

namespace cub {

#ifdef __CUDACC__
struct DeviceSegmentedSort {
#define CU2CL_EXTENT_TYPES , class Begins, class Ends
#define CU2CL_PARAMETERS                                                                           \
  long long Count, long long Segments, Begins Begin, Ends End, cudaStream_t Stream = 0
#define CU2CL_ARGUMENTS 0, 8 * sizeof(Key), Count, Segments, Begin, End, Stream
  CU2CL_DEFINE_RADIX_SORTS(Sort, , detail::SegmentSorter<false, Key, Value, Begins, Ends>)
  CU2CL_DEFINE_RADIX_SORTS(Sort, Descending, detail::SegmentSorter<true, Key, Value, Begins, Ends>)
  CU2CL_DEFINE_RADIX_SORTS(StableSort, , detail::SegmentSorter<false, Key, Value, Begins, Ends>)
  CU2CL_DEFINE_RADIX_SORTS(StableSort, Descending,
                           detail::SegmentSorter<true, Key, Value, Begins, Ends>)
#undef CU2CL_EXTENT_TYPES
#undef CU2CL_PARAMETERS
#undef CU2CL_ARGUMENTS
};
#endif

} // namespace cub

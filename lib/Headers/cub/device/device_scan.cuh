// Prefix scans of a whole array, which may be done in place.
#pragma once

#include "../detail/device_scan.cuh"

namespace cub {

#ifdef __CUDACC__
struct DeviceScan {
  template <class Input, class Output, class Operator, class Initial>
  static cudaError_t ExclusiveScan(void *Storage, size_t &Bytes, Input Items, Output Results,
                                   Operator Combine, Initial First, long long Count,
                                   cudaStream_t Stream = 0) {
    return detail::scanArray(detail::Workspace(Storage, Bytes), Items, Count, Combine,
                             detail::Accumulator<Operator, Initial, Input>(First), true,
                             detail::WriteScan<false, Output>{Results}, Stream);
  }
  template <class Input, class Output, class Operator>
  static cudaError_t InclusiveScan(void *Storage, size_t &Bytes, Input Items, Output Results,
                                   Operator Combine, long long Count, cudaStream_t Stream = 0) {
    return detail::scanArray(detail::Workspace(Storage, Bytes), Items, Count, Combine,
                             detail::Accumulator<Operator, detail::ValueOf<Input>, Input>(), false,
                             detail::WriteScan<true, Output>{Results}, Stream);
  }

  template <class Input, class Output>
  static cudaError_t ExclusiveSum(void *Storage, size_t &Bytes, Input Items, Output Results,
                                  long long Count, cudaStream_t Stream = 0) {
    return ExclusiveScan(Storage, Bytes, Items, Results, Sum(), detail::ValueOf<Input>(), Count,
                         Stream);
  }
  template <class Input, class Output>
  static cudaError_t InclusiveSum(void *Storage, size_t &Bytes, Input Items, Output Results,
                                  long long Count, cudaStream_t Stream = 0) {
    return InclusiveScan(Storage, Bytes, Items, Results, Sum(), Count, Stream);
  }

  template <class Data>
  static cudaError_t ExclusiveSum(void *Storage, size_t &Bytes, Data Items, long long Count,
                                  cudaStream_t Stream = 0) {
    return ExclusiveSum(Storage, Bytes, Items, Items, Count, Stream);
  }
  template <class Data>
  static cudaError_t InclusiveSum(void *Storage, size_t &Bytes, Data Items, long long Count,
                                  cudaStream_t Stream = 0) {
    return InclusiveSum(Storage, Bytes, Items, Items, Count, Stream);
  }
};
#endif

} // namespace cub

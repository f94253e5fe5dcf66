// Prefix scans of a whole array, or of its runs of equal keys. They may be done in place.
#pragma once

#include "../detail/by_key.cuh"

namespace cub {

#ifdef __CUDACC__
struct DeviceScan {
#define CU2CL_DEFINE(Name, IsInclusive)                                                            \
  template <class Input, class Output, class Operator, class Initial>                              \
  static cudaError_t Name(void *Storage, size_t &Bytes, Input Items, Output Results,               \
                          Operator Combine, Initial First, long long Count,                        \
                          cudaStream_t Stream = 0) {                                               \
    return detail::scanArray<IsInclusive, detail::Accumulator<Operator, Initial, Input>>(          \
        detail::Workspace(Storage, Bytes), Items, Results, Combine, First, Count, Stream);         \
  }
  CU2CL_DEFINE(ExclusiveScan, false)
  CU2CL_DEFINE(InclusiveScanInit, true)
#undef CU2CL_DEFINE

  template <class Input, class Output, class Operator>
  static cudaError_t InclusiveScan(void *Storage, size_t &Bytes, Input Items, Output Results,
                                   Operator Combine, long long Count, cudaStream_t Stream = 0) {
    return detail::scanArray<true, detail::Accumulator<Operator, detail::ValueOf<Input>, Input>>(
        detail::Workspace(Storage, Bytes), Items, Results, Combine, NullType(), Count, Stream);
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

  template <class Data, class Operator, class Initial>
  static cudaError_t ExclusiveScan(void *Storage, size_t &Bytes, Data Items, Operator Combine,
                                   Initial First, long long Count, cudaStream_t Stream = 0) {
    return ExclusiveScan(Storage, Bytes, Items, Items, Combine, First, Count, Stream);
  }
  template <class Data, class Operator>
  static cudaError_t InclusiveScan(void *Storage, size_t &Bytes, Data Items, Operator Combine,
                                   long long Count, cudaStream_t Stream = 0) {
    return InclusiveScan(Storage, Bytes, Items, Items, Combine, Count, Stream);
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

#define CU2CL_ARRAYS void *Storage, size_t &Bytes, Keys Key, Input Items, Output Results
#define CU2CL_OPTIONS long long Count, Test IsEqual = Test(), cudaStream_t Stream = 0
  template <class Keys, class Input, class Output, class Operator, class Initial,
            class Test = Equality>
  static cudaError_t ExclusiveScanByKey(CU2CL_ARRAYS, Operator Combine, Initial First,
                                        CU2CL_OPTIONS) {
    return detail::scanRuns<detail::Accumulator<Operator, Initial, Input>>(
        detail::Workspace(Storage, Bytes), Key, IsEqual, Items, Results, Combine, First, Count,
        Stream);
  }
  template <class Keys, class Input, class Output, class Operator, class Test = Equality>
  static cudaError_t InclusiveScanByKey(CU2CL_ARRAYS, Operator Combine, CU2CL_OPTIONS) {
    return detail::scanRuns<detail::Accumulator<Operator, detail::ValueOf<Input>, Input>>(
        detail::Workspace(Storage, Bytes), Key, IsEqual, Items, Results, Combine, NullType(), Count,
        Stream);
  }
  template <class Keys, class Input, class Output, class Test = Equality>
  static cudaError_t ExclusiveSumByKey(CU2CL_ARRAYS, CU2CL_OPTIONS) {
    return ExclusiveScanByKey(Storage, Bytes, Key, Items, Results, Sum(), detail::ValueOf<Input>(),
                              Count, IsEqual, Stream);
  }
  template <class Keys, class Input, class Output, class Test = Equality>
  static cudaError_t InclusiveSumByKey(CU2CL_ARRAYS, CU2CL_OPTIONS) {
    return InclusiveScanByKey(Storage, Bytes, Key, Items, Results, Sum(), Count, IsEqual, Stream);
  }
#undef CU2CL_ARRAYS
#undef CU2CL_OPTIONS
};
#endif

} // namespace cub

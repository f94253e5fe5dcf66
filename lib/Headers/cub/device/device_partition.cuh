// Copies an array's chosen items to the front of another, and the rest to its back in reverse.
#pragma once

#include "device_select.cuh"

namespace cub {

#ifdef __CUDACC__
struct DevicePartition : detail::Selection<true> {};
#endif

} // namespace cub

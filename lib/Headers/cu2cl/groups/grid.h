// The grid as a group. OpenCL does not promise that its blocks run at once, so it cannot wait.
#pragma once

#include "block.h"

#define CU2CL_NO_GRID_SYNC                                                                         \
  __attribute__((annotate("cu2cl:refuse:grid-wide synchronisation has no OpenCL equivalent; "      \
                          "split the kernel in two at this point")))

namespace cooperative_groups {

class grid_group {
  typedef unsigned long long Count;

public:
  CU2CL_NO_GRID_SYNC static __device__ void sync();
  CU2CL_NO_GRID_SYNC __device__ operator thread_group() const;

  // A valid group is one that can synchronise.
  static __device__ bool is_valid() { return false; }
  static __device__ Count num_blocks() { return (Count)gridDim.x * (gridDim.y * gridDim.z); }
  static __device__ Count num_threads() { return num_blocks() * thread_block::num_threads(); }
  static __device__ Count size() { return num_threads(); }
  static __device__ Count block_rank() {
    return (Count)(blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  }
  static __device__ Count thread_rank() {
    return block_rank() * thread_block::num_threads() + cu2cl::rankInBlock();
  }
  static __device__ dim3 dim_blocks() { return dim3(gridDim.x, gridDim.y, gridDim.z); }
  static __device__ dim3 group_dim() { return dim_blocks(); }
  static __device__ dim3 block_index() { return thread_block::group_index(); }
  static __device__ dim3 dim_threads() {
    return dim3(gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z);
  }
  static __device__ dim3 thread_index() {
    return dim3(blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
                blockIdx.z * blockDim.z + threadIdx.z);
  }
};

inline __device__ grid_group this_grid() { return grid_group(); }
CU2CL_NO_GRID_SYNC __device__ void sync(const grid_group &);
CU2CL_NO_GRID_SYNC __device__ void synchronize(const grid_group &);

} // namespace cooperative_groups

#undef CU2CL_NO_GRID_SYNC

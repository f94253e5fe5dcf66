// The grid as a group.
#pragma once

#include "block.h"

namespace cooperative_groups {

class grid_group {
  typedef unsigned long long Count;

  // A pass replaces both in a kernel that syncs its grid.
  CU2CL_PATTERN(grid_sync, "grid_sync()") static void awaitGrid();
  CU2CL_PATTERN(grid_is_valid, "false") static bool isCooperative();

public:
  static __device__ void sync() { awaitGrid(); }
  __attribute__((annotate("cu2cl:refuse:a thread_group cannot stand for the grid; pass the "
                          "grid_group itself, or make the function a template"))) __device__
  operator thread_group() const;

  struct arrival_token {};
  static __device__ arrival_token barrier_arrive() { return {}; }
  static __device__ void barrier_wait(arrival_token = {}) { awaitGrid(); }

  // A valid group is one that can synchronise.
  static __device__ bool is_valid() { return isCooperative(); }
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

} // namespace cooperative_groups

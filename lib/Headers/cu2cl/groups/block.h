// The thread block, the group of any kind, and the functions that take any group.
#pragma once

#include "../collectives.h"

namespace cooperative_groups {

class thread_group {
public:
  // Lanes of one warp; with none, the block; or, with a size, a tile of several warps.
  __device__ explicit thread_group(unsigned Lanes = 0, unsigned TileSize = 0)
      : Lanes(Lanes), TileSize(TileSize) {}

  __device__ unsigned num_threads() const {
    return Lanes ? __popc(Lanes) : TileSize ? TileSize : blockDim.x * blockDim.y * blockDim.z;
  }
  __device__ unsigned size() const { return num_threads(); }
  __device__ unsigned thread_rank() const {
    if (Lanes)
      return __popc(Lanes & ((1u << cu2cl::laneId()) - 1));
    return cu2cl::rankInBlock() & (TileSize - 1);
  }
  __device__ void sync() const {
    if (Lanes)
      __syncwarp(Lanes);
    else if (TileSize)
      syncWarps(cu2cl::rankInBlock() / TileSize, TileSize);
    else
      __syncthreads();
  }

  unsigned Lanes, TileSize;

protected:
  CU2CL_PATTERN(tile_barrier, "cu2cl_sync_warps($0, $1)")
  static void syncWarps(unsigned Tile, unsigned Threads);
};

class thread_block : public thread_group {
public:
  static __device__ void sync() { __syncthreads(); }
  static __device__ unsigned thread_rank() { return cu2cl::rankInBlock(); }
  static __device__ unsigned num_threads() { return blockDim.x * blockDim.y * blockDim.z; }
  static __device__ unsigned size() { return blockDim.x * blockDim.y * blockDim.z; }
  static __device__ dim3 group_index() { return dim3(blockIdx.x, blockIdx.y, blockIdx.z); }
  static __device__ dim3 thread_index() { return dim3(threadIdx.x, threadIdx.y, threadIdx.z); }
  static __device__ dim3 dim_threads() { return dim3(blockDim.x, blockDim.y, blockDim.z); }
  static __device__ dim3 group_dim() { return dim_threads(); }

  struct arrival_token {};
  static __device__ arrival_token barrier_arrive() { return {}; }
  static __device__ void barrier_wait(arrival_token = {}) { __syncthreads(); }
};

// Large tiles bring their own shared memory, so this holds nothing.
template <unsigned MaxBlockSize = 1024> struct block_tile_memory {};

inline __device__ thread_block this_thread_block() { return thread_block(); }
template <unsigned MaxBlockSize>
__device__ thread_block this_thread_block(block_tile_memory<MaxBlockSize> &) {
  return thread_block();
}

inline __device__ void sync(thread_block) { __syncthreads(); }
template <class Group> __device__ void sync(const Group &Members) { Members.sync(); }
template <class Group> __device__ void synchronize(const Group &Members) { Members.sync(); }
template <class Group>
__device__ auto thread_rank(const Group &Members) -> decltype(Members.thread_rank()) {
  return Members.thread_rank();
}
template <class Group>
__device__ auto group_size(const Group &Members) -> decltype(Members.size()) {
  return Members.size();
}

template <class Group, class Function, class... Arguments>
__device__ void invoke_one(const Group &Members, Function &&Call, Arguments &&...Values) {
  if (Members.thread_rank() == 0)
    Call(static_cast<Arguments &&>(Values)...);
}

template <class Group, class Function, class... Arguments>
__device__ auto invoke_one_broadcast(const Group &Members, Function &&Call, Arguments &&...Values)
    -> typename std::decay<decltype(Call(static_cast<Arguments &&>(Values)...))>::type {
  typename std::decay<decltype(Call(static_cast<Arguments &&>(Values)...))>::type Result{};
  if (Members.thread_rank() == 0)
    Result = Call(static_cast<Arguments &&>(Values)...);
  return Members.shfl(Result, 0);
}

} // namespace cooperative_groups

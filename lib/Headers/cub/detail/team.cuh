// The threads that run a collective together. Algorithms that suit both kinds take one of these.
#pragma once

#include "../util_ptx.cuh"

namespace cub {

#ifdef __CUDACC__
namespace detail {

// A power of two of lanes repeats across the warp. Any other number is the warp's first lanes.
template <int Lanes> struct WarpTeam {
  static_assert(Lanes >= 1 && Lanes <= 32, "a logical warp has 1 to 32 threads");
  static constexpr int Size = Lanes, Width = PowerOfTwo<Lanes>::VALUE ? Lanes : 32;

  static __device__ int rank() { return cu2cl::laneId() % Width; }
  static __device__ unsigned mask() {
    if constexpr (Width == 32)
      return cu2cl::AllLanes >> (32 - Lanes);
    else
      return cu2cl::tileMask(Lanes);
  }
  static __device__ void sync() { __syncwarp(mask()); }
};

template <int Width, int Height, int Depth> struct BlockTeam {
  static constexpr int Size = Width * Height * Depth, Warps = (Size + 31) / 32;

  static __device__ int rank() {
    if constexpr (Height * Depth == 1)
      return threadIdx.x;
    else
      return RowMajorTid(Width, Height, Depth);
  }
  static __device__ void sync() { __syncthreads(); }

  // The lanes that this thread's warp has.
  static __device__ unsigned warpMask() {
    if constexpr (Size % 32 == 0)
      return cu2cl::AllLanes;
    else
      return rank() / 32 == Size / 32 ? (1u << Size % 32) - 1 : cu2cl::AllLanes;
  }
};

// The storage of a collective that was constructed without any.
template <class Storage> __device__ Storage &privateStorage() {
  __shared__ Storage Private;
  return Private;
}

} // namespace detail
#endif

} // namespace cub

// Declares the constructors of a collective that has a TempStorage, and its member Shared.
#define CU2CL_COLLECTIVE(Name)                                                                     \
  __device__ Name() : Shared(detail::privateStorage<TempStorage>()) {}                             \
  __device__ Name(TempStorage &Storage) : Shared(Storage) {}                                       \
  TempStorage &Shared

// Lane numbers, bit fields and shuffles of any type.
#pragma once

#include "../cu2cl/collectives.h"
#include "util_type.cuh"

// Not for the short loops over a large tile. A GPU's compiler unrolls those unasked, and PoCL takes
// several times as long to build them unrolled.
#define CU2CL_FOR_ITEMS(Item, Count) _Pragma("unroll") for (int Item = 0; Item < (Count); ++Item)

namespace cub {

#ifdef __CUDACC__
inline __device__ unsigned LaneId() { return cu2cl::laneId(); }
inline __device__ unsigned WarpId() { return cu2cl::rankInBlock() / 32; }
inline __device__ unsigned LaneMaskLt() { return (1u << cu2cl::laneId()) - 1; }
inline __device__ unsigned LaneMaskLe() { return (2u << cu2cl::laneId()) - 1; }
inline __device__ unsigned LaneMaskGt() { return ~LaneMaskLe(); }
inline __device__ unsigned LaneMaskGe() { return ~LaneMaskLt(); }

inline __device__ int RowMajorTid(int Width, int Height, int Depth) {
  return (Depth == 1 ? 0 : threadIdx.z * Width * Height) + (Height == 1 ? 0 : threadIdx.y * Width) +
         threadIdx.x;
}

inline __device__ void CTA_SYNC() { __syncthreads(); }
inline __device__ void WARP_SYNC(unsigned Mask) { __syncwarp(Mask); }
inline __device__ int WARP_ANY(int Predicate, unsigned Mask) { return __any_sync(Mask, Predicate); }
inline __device__ int WARP_ALL(int Predicate, unsigned Mask) { return __all_sync(Mask, Predicate); }
inline __device__ int WARP_BALLOT(int Predicate, unsigned Mask) {
  return __ballot_sync(Mask, Predicate);
}

template <class Bits> __device__ unsigned BFE(Bits Source, unsigned First, unsigned Count) {
  return (unsigned)(Source >> First) & (unsigned)((1ull << Count) - 1);
}

template <int Lanes> __host__ __device__ unsigned WarpMask(unsigned Warp) {
  return cu2cl::AllLanes >> (32 - Lanes) << (PowerOfTwo<Lanes>::VALUE ? Warp * Lanes % 32 : 0);
}

template <int Lanes, class Type> __device__ Type ShuffleIndex(Type Value, int Lane, unsigned Mask) {
  return cu2cl::shuffle(Mask, Value, Lane, Lanes);
}

template <int Lanes, class Type>
__device__ Type ShuffleUp(Type Value, int Offset, int FirstLane, unsigned Mask) {
  Type Other = cu2cl::shuffleUp(Mask, Value, Offset, Lanes);
  return (int)(LaneId() % Lanes) - Offset >= FirstLane ? Other : Value;
}

template <int Lanes, class Type>
__device__ Type ShuffleDown(Type Value, int Offset, int LastLane, unsigned Mask) {
  Type Other = cu2cl::shuffleDown(Mask, Value, Offset, Lanes);
  return (int)(LaneId() % Lanes) + Offset <= LastLane ? Other : Value;
}
#endif

} // namespace cub

// What cooperative groups and CUB both build on: shuffles of any type, and raw shared storage.
#pragma once

#include <stdint.h>
#include <type_traits>

#ifdef __CUDACC__
namespace cu2cl {

constexpr unsigned AllLanes = 0xffffffff;

CU2CL_PATTERN(lane, "cu2cl_lane_in_warp()") unsigned laneId();

inline __device__ unsigned rankInBlock() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

// The lanes of this thread's part, when the warp is cut into parts of Size, a power of two.
inline __device__ unsigned tileMask(unsigned Size) {
  return AllLanes >> (32 - Size) << (laneId() & (32 - Size));
}

template <class Type> union Words {
  Type Whole;
  unsigned Parts[(sizeof(Type) + 3) / 4];
};

#define CU2CL_DEFINE(Name, Intrinsic)                                                              \
  template <class Type> __device__ Type Name(unsigned Mask, Type Value, int Lane, int Width) {     \
    if constexpr (std::is_arithmetic<Type>::value) {                                               \
      return (Type)Intrinsic(Mask, +Value, Lane, Width);                                           \
    } else {                                                                                       \
      Words<Type> Split = {Value};                                                                 \
      _Pragma("unroll") for (unsigned Part = 0; Part < sizeof Split.Parts / 4; ++Part)             \
          Split.Parts[Part] = Intrinsic(Mask, Split.Parts[Part], Lane, Width);                     \
      return Split.Whole;                                                                          \
    }                                                                                              \
  }
CU2CL_DEFINE(shuffle, __shfl_sync)
CU2CL_DEFINE(shuffleUp, __shfl_up_sync)
CU2CL_DEFINE(shuffleDown, __shfl_down_sync)
CU2CL_DEFINE(shuffleXor, __shfl_xor_sync)
#undef CU2CL_DEFINE

template <class Type, int Count> struct RawArray {
  alignas(Type) unsigned char Bytes[Count * sizeof(Type)];
  __device__ Type &operator[](int Index) { return reinterpret_cast<Type *>(Bytes)[Index]; }
};

// An array that may be __shared__, even if its elements have a constructor.
template <class Type, int Count>
using SharedArray = typename std::conditional<std::is_trivial<Type>::value, Type[Count],
                                              RawArray<Type, Count>>::type;

// The types that the warp can reduce in one instruction.
template <class Type>
using IsWord = std::integral_constant<bool, std::is_integral<Type>::value && sizeof(Type) == 4>;

} // namespace cu2cl
#endif

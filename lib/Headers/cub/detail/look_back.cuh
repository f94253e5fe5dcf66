// How the tiles of a scan tell later tiles their totals, in one launch.
#pragma once

#include "device.cuh"

namespace cub {

#ifdef __CUDACC__
// How often a lane finds an earlier tile silent before its own tile gives up.
#ifndef CU2CL_CUB_POLLS
#define CU2CL_CUB_POLLS 4096
#endif

namespace detail {

// A tile publishes the total of its own items, and later that of all items up to its end.
enum Published { OwnTotal, RunningTotal, Nothing };

// The slots start as zeros. Each 32 bits of one hold 16 of the value and a mark, and never change
// once they are marked. So no fence is needed, and a stale or torn load only looks unwritten.
template <class Type> struct TileTotals {
  static constexpr int Parts = (sizeof(Type) + 3) / 4, WordsPerTile = 2 * Parts;
  static constexpr unsigned long long Marks = 0x0001000000010000;
  unsigned long long *Slots;

  __device__ void publish(unsigned Tile, Published Kind, Type Value) const {
    cu2cl::Words<Type> Split = {Value};
    CU2CL_FOR_ITEMS (Part, Parts) {
      unsigned long long Bits = Split.Parts[Part];
      ((volatile unsigned long long *)Slots)[(2 * Tile + Kind) * Parts + Part] =
          Marks | (Bits & 0xffff) | Bits >> 16 << 32;
    }
  }

  __device__ Published peek(unsigned Tile, Type &Value) const {
    unsigned long long Own[Parts], Running[Parts], OwnMarks = Marks, RunningMarks = Marks;
    CU2CL_FOR_ITEMS (Part, Parts) {
      OwnMarks &= Own[Part] = __ldcv(&Slots[(2 * Tile + OwnTotal) * Parts + Part]);
      RunningMarks &= Running[Part] = __ldcv(&Slots[(2 * Tile + RunningTotal) * Parts + Part]);
    }
    cu2cl::Words<Type> Split = {Value};
    CU2CL_FOR_ITEMS (Part, Parts) {
      unsigned long long Bits = RunningMarks == Marks ? Running[Part] : Own[Part];
      Split.Parts[Part] = (unsigned)(Bits & 0xffff) | (unsigned)(Bits >> 32) << 16;
    }
    Value = Split.Whole;
    return RunningMarks == Marks ? RunningTotal : OwnMarks == Marks ? OwnTotal : Nothing;
  }
};

// Gives the block's first warp the total of all earlier tiles, of which there is at least one.
// OpenCL promises those tiles no progress while this one waits, so it fails when the polls run out.
template <class Type, class Operator>
__device__ bool lookBack(TileTotals<Type> Totals, int Tile, int Polls, Operator Combine,
                         Type &Prefix) {
  __shared__ cu2cl::SharedArray<Type, 32> Window;
  __shared__ Published Kinds[32];
  Published Last = OwnTotal;
  for (int Nearest = Tile - 1; Last == OwnTotal; Nearest -= 32) {
    Type Value = Prefix;
    Published Found = Nothing;
    for (; Polls > 0; --Polls) {
      Found = Totals.peek(CUB_MAX(Nearest - (int)threadIdx.x, 0), Value);
      if (Found != Nothing)
        break;
    }
    Window[threadIdx.x] = Value;
    Kinds[threadIdx.x] = Found;
    int Farthest = __ffs(__ballot_sync(cu2cl::AllLanes, Found != OwnTotal) | 1u << 31) - 1;
    __syncwarp();
    Last = Kinds[Farthest];
    if (Last != Nothing) {
      Prefix = Nearest == Tile - 1 ? Window[0] : Type(Combine(Window[0], Prefix));
#pragma unroll 8
      for (int Lane = 1; Lane <= Farthest; ++Lane)
        Prefix = Combine(Window[Lane], Prefix);
    }
    __syncwarp();
  }
  return Last == RunningTotal;
}

} // namespace detail
#endif

} // namespace cub

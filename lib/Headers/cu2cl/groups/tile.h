// Tiles whose size is known at compile time.
#pragma once

#include "coalesced.h"

namespace cooperative_groups {

template <unsigned Size, class Parent = void> class thread_block_tile : public thread_group {
  static_assert(Size != 0 && (Size & (Size - 1)) == 0 && Size <= 1024,
                "a tile's size must be a power of two, at most 1024");

public:
  __device__ thread_block_tile(unsigned MetaRank, unsigned MetaSize)
      : thread_group(mask(), Size), MetaRank(MetaRank), MetaSize(MetaSize) {}
  template <class Other>
  __device__ thread_block_tile(const thread_block_tile<Size, Other> &Tile)
      : thread_block_tile(Tile.meta_group_rank(), Tile.meta_group_size()) {}
  __device__ operator coalesced_group() const {
    static_assert(Size <= 32, "a coalesced group lies in one warp");
    return coalesced_group(mask(), MetaRank, MetaSize);
  }

  static __device__ constexpr unsigned num_threads() { return Size; }
  static __device__ constexpr unsigned size() { return Size; }
  static __device__ unsigned thread_rank() {
    return (Size <= 32 ? cu2cl::laneId() : cu2cl::rankInBlock()) % Size;
  }
  __device__ unsigned meta_group_rank() const { return MetaRank; }
  __device__ unsigned meta_group_size() const { return MetaSize; }

  static __device__ unsigned mask() {
    if constexpr (Size < 32)
      return cu2cl::tileMask(Size);
    else
      return Size == 32 ? cu2cl::AllLanes : 0;
  }

  static __device__ void sync() {
    if constexpr (Size <= 32)
      __syncwarp(mask());
    else
      syncWarps(cu2cl::rankInBlock() / Size, Size);
  }

  // In a tile of several warps, all threads ask for the same rank.
  template <class Type> static __device__ Type shfl(Type Value, int Rank) {
    if constexpr (Size <= 32) {
      return cu2cl::shuffle(mask(), Value, Rank, Size);
    } else {
      __shared__ cu2cl::SharedArray<Type, 1024 / Size> Slots;
      unsigned Tile = cu2cl::rankInBlock() / Size;
      if (thread_rank() == Rank % Size)
        Slots[Tile] = Value;
      sync();
      Value = Slots[Tile];
      sync();
      return Value;
    }
  }
  template <class Type> static __device__ Type shfl_up(Type Value, unsigned Delta) {
    return cu2cl::shuffleUp(warpMask(), Value, Delta, Size);
  }
  template <class Type> static __device__ Type shfl_down(Type Value, unsigned Delta) {
    return cu2cl::shuffleDown(warpMask(), Value, Delta, Size);
  }
  template <class Type> static __device__ Type shfl_xor(Type Value, unsigned LaneMask) {
    return cu2cl::shuffleXor(warpMask(), Value, LaneMask, Size);
  }

  static __device__ int any(int Predicate) {
    if constexpr (Size <= 32)
      return __any_sync(mask(), Predicate);
    else
      return foldWarps(__any_sync(cu2cl::AllLanes, Predicate), Size / 32, Either());
  }
  static __device__ int all(int Predicate) { return !any(!Predicate); }
  static __device__ unsigned ballot(int Predicate) {
    return byRank(__ballot_sync(warpMask(), Predicate));
  }
  template <class Type> static __device__ unsigned match_any(Type Value) {
    return byRank(__match_any_sync(warpMask(), Value));
  }
  template <class Type> static __device__ unsigned match_all(Type Value, int &Predicate) {
    return byRank(__match_all_sync(warpMask(), Value, &Predicate));
  }

  // Combines the values in the last lanes of the tile's first Count warps, and at least one.
  template <class Type, class Operator>
  static __device__ Type foldWarps(Type Value, unsigned Count, Operator Combine) {
    __shared__ cu2cl::SharedArray<Type, 32> Slots;
    unsigned Warp = cu2cl::rankInBlock() / 32, First = Warp & ~(Size / 32 - 1);
    if (cu2cl::laneId() == 31)
      Slots[Warp] = Value;
    sync();
    Value = Slots[First];
    for (unsigned Next = 1; Next < Count; ++Next)
      Value = Combine(Value, Slots[First + Next]);
    sync();
    return Value;
  }

private:
  struct Either {
    __device__ int operator()(int Lhs, int Rhs) const { return Lhs | Rhs; }
  };

  static __device__ unsigned warpMask() {
    static_assert(Size <= 32, "this operation needs a tile of at most 32 threads");
    return mask();
  }
  static __device__ unsigned byRank(unsigned ByLane) {
    return (ByLane & mask()) >> (cu2cl::laneId() & (32 - Size));
  }

  unsigned MetaRank, MetaSize;
};

template <unsigned Size, class Parent>
__device__ thread_block_tile<Size> tiled_partition(const Parent &Members) {
  return thread_block_tile<Size>(Members.thread_rank() / Size, (Members.size() + Size - 1) / Size);
}

inline __device__ thread_block_tile<1> this_thread() { return thread_block_tile<1>(0, 1); }

namespace experimental {
using cooperative_groups::block_tile_memory;
using cooperative_groups::this_thread_block;
using cooperative_groups::tiled_partition;
} // namespace experimental

} // namespace cooperative_groups

// Groups of any lanes of one warp, and the partitions that make them.
#pragma once

#include "block.h"

namespace cooperative_groups {

class coalesced_group : public thread_group {
public:
  __device__ explicit coalesced_group(unsigned Lanes, unsigned MetaRank = 0, unsigned MetaSize = 1)
      : thread_group(Lanes), MetaRank(MetaRank), MetaSize(MetaSize) {}

  __device__ void sync() const { __syncwarp(Lanes); }
  __device__ unsigned num_threads() const { return __popc(Lanes); }
  __device__ unsigned size() const { return __popc(Lanes); }
  __device__ unsigned thread_rank() const { return __popc(Lanes & ((1u << cu2cl::laneId()) - 1)); }
  __device__ unsigned meta_group_rank() const { return MetaRank; }
  __device__ unsigned meta_group_size() const { return MetaSize; }

  template <class Type> __device__ Type shfl(Type Value, unsigned Rank) const {
    return cu2cl::shuffle(Lanes, Value, laneOf(Rank % size()), 32);
  }
  template <class Type> __device__ Type shfl_up(Type Value, unsigned Delta) const {
    unsigned Rank = thread_rank();
    return cu2cl::shuffle(Lanes, Value, laneOf(Delta <= Rank ? Rank - Delta : Rank), 32);
  }
  template <class Type> __device__ Type shfl_down(Type Value, unsigned Delta) const {
    unsigned Rank = thread_rank();
    return cu2cl::shuffle(Lanes, Value, laneOf(Delta < size() - Rank ? Rank + Delta : Rank), 32);
  }
  __device__ int any(int Predicate) const { return __any_sync(Lanes, Predicate); }
  __device__ int all(int Predicate) const { return __all_sync(Lanes, Predicate); }
  __device__ unsigned ballot(int Predicate) const {
    return byRank(__ballot_sync(Lanes, Predicate));
  }
  template <class Type> __device__ unsigned match_any(Type Value) const {
    return byRank(__match_any_sync(Lanes, Value));
  }
  template <class Type> __device__ unsigned match_all(Type Value, int &Predicate) const {
    return byRank(__match_all_sync(Lanes, Value, &Predicate));
  }

private:
  __device__ int laneOf(unsigned Rank) const {
    unsigned Lane = 0;
#pragma unroll
    for (unsigned Step = 16; Step != 0; Step /= 2)
      if ((unsigned)__popc(Lanes & ((1u << (Lane + Step)) - 1)) <= Rank)
        Lane += Step;
    return Lane;
  }

  // Moves each member's bit from its lane to its rank.
  __device__ unsigned byRank(unsigned ByLane) const {
    if (Lanes == cu2cl::AllLanes)
      return ByLane;
    unsigned Result = 0;
    for (ByLane &= Lanes; ByLane != 0; ByLane &= ByLane - 1)
      Result |= 1u << __popc(Lanes & (ByLane - 1) & ~ByLane);
    return Result;
  }

  unsigned MetaRank, MetaSize;
};

inline __device__ coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }

template <class Group, class Label>
__device__ coalesced_group labeled_partition(const Group &Parent, Label Value) {
  unsigned Lanes;
  if constexpr (sizeof(Label) > 4)
    Lanes = __match_any_sync(Parent.Lanes, (unsigned long long)Value);
  else
    Lanes = __match_any_sync(Parent.Lanes, (unsigned)Value);
  unsigned First = __ffs(Lanes) - 1;
  unsigned Leaders = __ballot_sync(Parent.Lanes, First == cu2cl::laneId());
  return coalesced_group(Lanes, __popc(Leaders & ((1u << First) - 1)), __popc(Leaders));
}

template <class Group>
__device__ coalesced_group binary_partition(const Group &Parent, bool Predicate) {
  unsigned Chosen = __ballot_sync(Parent.Lanes, Predicate), Others = Parent.Lanes & ~Chosen;
  bool IsSplit = Chosen != 0 && Others != 0;
  return coalesced_group(Predicate ? Chosen : Others, IsSplit && Predicate, 1 + IsSplit);
}

// Size is a power of two, at most 32.
inline __device__ coalesced_group tiled_partition(const thread_group &Parent, unsigned Size) {
  unsigned Tile = Parent.thread_rank() / Size, Count = Parent.size();
  unsigned Tiles = (Count + Size - 1) / Size, Rest = Parent.Lanes, Skipped = Tile * Size;
  if (Rest == 0) {
    unsigned InWarp = Count - (Parent.thread_rank() & ~31u);
    Rest = InWarp < 32 ? (1u << InWarp) - 1 : cu2cl::AllLanes;
    return coalesced_group(Rest & cu2cl::tileMask(Size), Tile, Tiles);
  }
  for (unsigned Rank = 0; Rank < Skipped; ++Rank)
    Rest &= Rest - 1;
  unsigned Later = Rest;
  for (unsigned Rank = 0; Rank < Size; ++Rank)
    Later &= Later - 1;
  return coalesced_group(Rest & ~Later, Tile, Tiles);
}

} // namespace cooperative_groups

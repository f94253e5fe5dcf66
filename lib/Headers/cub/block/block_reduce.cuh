// Reductions over a block, in the order of the threads. The first thread gets the result.
#pragma once

#include "../warp/warp_reduce.cuh"

namespace cub {

// All choose the same algorithm, here and in the other collectives where the result is the same.
enum BlockReduceAlgorithm {
  BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY,
  BLOCK_REDUCE_RAKING,
  BLOCK_REDUCE_WARP_REDUCTIONS
};

#ifdef __CUDACC__
template <class Type, int Width, BlockReduceAlgorithm = BLOCK_REDUCE_WARP_REDUCTIONS,
          int Height = 1, int Depth = 1, int Architecture = 0>
class BlockReduce {
  typedef detail::BlockTeam<Width, Height, Depth> Team;

public:
  struct TempStorage {
    cu2cl::SharedArray<Type, Team::Warps> WarpTotals;
  };
  CU2CL_COLLECTIVE(BlockReduce);

  template <class Operator> __device__ Type Reduce(Type Value, Operator Combine) {
    if constexpr (Team::Size % 32 == 0)
      return foldWarps(detail::reduceWarp<32>(Value, Combine), Combine, Team::Size);
    else
      return Reduce(Value, Combine, Team::Size);
  }
  template <class Operator> __device__ Type Reduce(Type Value, Operator Combine, int Valid) {
    Valid = CUB_MIN(Valid, +Team::Size);
    int Count = CUB_MIN(Valid - Team::rank(), 32 - Team::rank() % 32);
    return foldWarps(detail::reduceLanes<32>(Team::warpMask(), Value, Combine, Count), Combine,
                     Valid);
  }
  template <int Count, class Operator>
  __device__ Type Reduce(const Type (&Items)[Count], Operator Combine) {
    return Reduce(ThreadReduce(Items, Combine), Combine);
  }

  __device__ Type Sum(Type Value) { return Reduce(Value, cub::Sum()); }
  __device__ Type Sum(Type Value, int Valid) { return Reduce(Value, cub::Sum(), Valid); }
  template <int Count> __device__ Type Sum(const Type (&Items)[Count]) {
    return Reduce(Items, cub::Sum());
  }

private:
  template <class Operator> __device__ Type foldWarps(Type Value, Operator Combine, int Valid) {
    unsigned Rank = Team::rank();
    if (Rank % 32 == 0)
      Shared.WarpTotals[Rank / 32] = Value;
    __syncthreads();
    if (Rank == 0) {
#pragma unroll
      for (int Warp = 1; Warp < Team::Warps; ++Warp)
        if (Warp * 32 < Valid)
          Value = Combine(Value, Shared.WarpTotals[Warp]);
    }
    return Value;
  }
};
#endif

} // namespace cub

// A block's scan and reduction without warp operations: a few threads work through shared memory.
// Where warps are emulated, each shuffle is two barriers, and the driver's compiler is slow with
// many.
#pragma once

#include "../thread/thread_operators.cuh"
#include "team.cuh"

namespace cub {

#ifdef __CUDACC__
namespace detail {

template <class Type, class Team> class Raking {
  static constexpr int Length = 16, Segments = (Team::Size + Length - 1) / Length;

public:
  struct TempStorage {
    cu2cl::SharedArray<Type, Team::Size + Segments> Values;
  };
  CU2CL_COLLECTIVE(Raking);

  // Returns the reduction of the earlier threads' values, which the first thread must not use.
  template <class Operator> __device__ Type scan(Type Value, Operator Combine, Type &Total) {
    int Rank = Team::rank();
    at(Rank) = Value;
    __syncthreads();
    if (Rank < Segments) {
      Type Running = at(Rank * Length);
      for (int Step = 1; Step < Length; ++Step)
        if (Team::Size % Length == 0 || Rank * Length + Step < Team::Size)
          Shared.Values[Rank * (Length + 1) + Step] = Running =
              Combine(Running, Shared.Values[Rank * (Length + 1) + Step]);
    }
    __syncthreads();
    if (Rank == 0) {
      Type Running = at(endOf(0));
      for (int Segment = 1; Segment < Segments; ++Segment)
        at(endOf(Segment)) = Running = Combine(Running, at(endOf(Segment)));
    }
    __syncthreads();
    Total = at(Team::Size - 1);
    int Before = CUB_MAX(Rank - 1, 0);
    if (Before < Length || Before % Length == Length - 1)
      return at(Before);
    return Combine(at(endOf(Before / Length - 1)), at(Before));
  }

  __device__ Type exclusiveSum(Type Value, Type &Total) {
    Type Before = scan(Value, Sum(), Total);
    return Team::rank() == 0 ? Type() : Before;
  }
  __device__ Type exclusiveSum(Type Value) { return exclusiveSum(Value, Value); }

  // The first thread gets the reduction of the first Valid values, in no particular order.
  template <class Operator> __device__ Type reduce(Type Value, Operator Combine, int Valid) {
    int Rank = Team::rank();
    Shared.Values[Rank] = Value;
    __syncthreads();
    if (Rank < Length) {
#pragma unroll 4
      for (int Other = Rank + Length; Other < Valid; Other += Length)
        Value = Combine(Value, Shared.Values[Other]);
      Shared.Values[Rank] = Value;
    }
    __syncthreads();
    if (Rank == 0) {
#pragma unroll 4
      for (int Other = 1; Other < CUB_MIN(Valid, +Length); ++Other)
        Value = Combine(Value, Shared.Values[Other]);
    }
    return Value;
  }

private:
  // A gap after each segment spreads the segments over the banks.
  __device__ Type &at(unsigned Rank) { return Shared.Values[Rank + Rank / Length]; }
  static __device__ int endOf(int Segment) {
    return CUB_MIN((Segment + 1) * Length, +Team::Size) - 1;
  }
};

template <class Type, int Threads> using BlockRaking = Raking<Type, BlockTeam<Threads, 1, 1>>;

} // namespace detail
#endif

} // namespace cub

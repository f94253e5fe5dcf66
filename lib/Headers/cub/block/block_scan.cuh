// Prefix scans over a block whose threads hold consecutive items.
#pragma once

#include "../thread/thread_reduce.cuh"
#include "../warp/warp_scan.cuh"

namespace cub {

enum BlockScanAlgorithm { BLOCK_SCAN_RAKING, BLOCK_SCAN_RAKING_MEMOIZE, BLOCK_SCAN_WARP_SCANS };

#ifdef __CUDACC__
template <class Type, int Width, BlockScanAlgorithm = BLOCK_SCAN_RAKING, int Height = 1,
          int Depth = 1, int Architecture = 0>
class BlockScan {
  typedef detail::BlockTeam<Width, Height, Depth> Team;

public:
  struct TempStorage {
    // Each warp's total, and then what a callback returned.
    cu2cl::SharedArray<Type, Team::Warps + 1> Totals;
  };
  CU2CL_COLLECTIVE(BlockScan);

  // A Total leaves out the initial value. The first warp calls a Callback with the total, and what
  // it returns in the first lane is the initial value.
#define CU2CL_ITEMS const Type(&Input)[Count], Type(&Output)[Count]
#define CU2CL_DEFINE(Kind)                                                                         \
  template <int Count, class Operator>                                                             \
  __device__ void Kind##Scan(CU2CL_ITEMS, Operator Combine, Type &Total) {                         \
    Type Before = scanThreads(ThreadReduce(Input, Combine), Combine, Total);                       \
    scan##Kind(Input, Output, Combine, Before, Team::rank() != 0);                                 \
  }                                                                                                \
  template <int Count, class Operator>                                                             \
  __device__ void Kind##Scan(CU2CL_ITEMS, Type Initial, Operator Combine, Type &Total) {           \
    Type Before = scanThreads(ThreadReduce(Input, Combine), Combine, Total);                       \
    scan##Kind(Input, Output, Combine, prepend(Initial, Before, Combine), true);                   \
  }                                                                                                \
  template <int Count, class Operator, class Callback>                                             \
  __device__ void Kind##Scan(CU2CL_ITEMS, Operator Combine, Callback &Prefix) {                    \
    Type Total = Input[0], Before = scanThreads(ThreadReduce(Input, Combine), Combine, Total);     \
    scan##Kind(Input, Output, Combine, prepend(ask(Prefix, Total), Before, Combine), true);        \
  }                                                                                                \
  template <int Count, class Operator> __device__ void Kind##Scan(CU2CL_ITEMS, Operator Combine) { \
    Type Total = Input[0];                                                                         \
    Kind##Scan(Input, Output, Combine, Total);                                                     \
  }                                                                                                \
  template <int Count, class Operator>                                                             \
  __device__ void Kind##Scan(CU2CL_ITEMS, Type Initial, Operator Combine) {                        \
    Kind##Scan(Input, Output, Initial, Combine, Initial);                                          \
  }                                                                                                \
  template <int Count, class Callback> __device__ void Kind##Sum(CU2CL_ITEMS, Callback &Prefix) {  \
    Kind##Scan(Input, Output, Sum(), Prefix);                                                      \
  }                                                                                                \
  template <int Count> __device__ void Kind##Sum(CU2CL_ITEMS, Type &Total) {                       \
    Kind##Scan(Input, Output, Type(), Sum(), Total);                                               \
  }                                                                                                \
  template <int Count> __device__ void Kind##Sum(CU2CL_ITEMS) {                                    \
    Type Total;                                                                                    \
    Kind##Scan(Input, Output, Type(), Sum(), Total);                                               \
  }                                                                                                \
  CU2CL_DEFINE_SCALAR(Kind##Scan)                                                                  \
  CU2CL_DEFINE_SCALAR(Kind##Sum)
#define CU2CL_DEFINE_SCALAR(Name)                                                                  \
  template <class... Options> __device__ void Name(Type Input, Type &Output, Options &&...Rest) {  \
    Type Items[1] = {Input};                                                                       \
    Name(Items, Items, static_cast<Options &&>(Rest)...);                                          \
    Output = Items[0];                                                                             \
  }
  CU2CL_DEFINE(Inclusive)
  CU2CL_DEFINE(Exclusive)
#undef CU2CL_DEFINE
#undef CU2CL_DEFINE_SCALAR

private:
  // Returns the reduction of the earlier threads' values, which the first thread must not use.
  template <class Operator> __device__ Type scanThreads(Type Value, Operator Combine, Type &Total) {
    unsigned Rank = Team::rank();
    Value = detail::scanLanes<32>(Team::warpMask(), Value, Combine);
    if (Rank % 32 == 31 || Rank == Team::Size - 1)
      Shared.Totals[Rank / 32] = Value;
    Type Before = cu2cl::shuffleUp(Team::warpMask(), Value, 1, 32);
    __syncthreads();
    Type Running = Shared.Totals[0], EarlierWarps = Running;
#pragma unroll
    for (unsigned Warp = 1; Warp < Team::Warps; ++Warp) {
      if (Warp == Rank / 32)
        EarlierWarps = Running;
      Running = Combine(Running, Shared.Totals[Warp]);
    }
    Total = Running;
    if (Rank < 32)
      return Before;
    return Rank % 32 == 0 ? EarlierWarps : Type(Combine(EarlierWarps, Before));
  }

  template <class Callback> __device__ Type ask(Callback &Prefix, Type Total) {
    if (Team::rank() < 32) {
      Type Answer = Prefix(Total);
      if (Team::rank() == 0)
        Shared.Totals[Team::Warps] = Answer;
    }
    __syncthreads();
    return Shared.Totals[Team::Warps];
  }

  template <class Operator>
  static __device__ Type prepend(Type Initial, Type Before, Operator Combine) {
    return Team::rank() == 0 ? Initial : Type(Combine(Initial, Before));
  }

  template <int Count, class Operator>
  static __device__ void scanInclusive(CU2CL_ITEMS, Operator Combine, Type Running,
                                       bool HasPrefix) {
    CU2CL_FOR_ITEMS (Item, Count) {
      Running = Item != 0 || HasPrefix ? Type(Combine(Running, Input[Item])) : Input[Item];
      Output[Item] = Running;
    }
  }

  template <int Count, class Operator>
  static __device__ void scanExclusive(CU2CL_ITEMS, Operator Combine, Type Running,
                                       bool HasPrefix) {
    CU2CL_FOR_ITEMS (Item, Count) {
      Type Next = Item != 0 || HasPrefix ? Type(Combine(Running, Input[Item])) : Input[Item];
      Output[Item] = Running;
      Running = Next;
    }
  }
#undef CU2CL_ITEMS
};
#endif

} // namespace cub

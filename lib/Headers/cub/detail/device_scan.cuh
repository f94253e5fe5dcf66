// A scan of a whole array: the total of each chunk, a scan of those, then a scan of each chunk.
#pragma once

#include "../block/block_scan.cuh"
#include "arrangement.cuh"
#include "device.cuh"

namespace cub {

#ifdef __CUDACC__
namespace detail {

// Visits a chunk's tiles in order. Consume gets each index, and the scan before it and with it. If
// nothing precedes the chunk, its first item is its own `before`.
template <class Type, class Input, class Operator, class Consumer>
__device__ void scanChunk(Input Items, Chunks Plan, Operator Combine, Type Carry, bool HasCarry,
                          Consumer Consume) {
  BlockScan<Type, DeviceThreads> Scan;
  for (long long First = Plan.begin(); First < Plan.end(); First += DeviceTile) {
    long long Own = First + threadIdx.x * DeviceItems;
    Type Values[DeviceItems];
    CU2CL_FOR_ITEMS (Item, DeviceItems)
      Values[Item] = Items[CUB_MIN(Own + Item, Plan.end() - 1)];
    Type Before = Values[0], Total = Before;
    Scan.ExclusiveScan(ThreadReduce(Values, Combine), Before, Combine, Total);
    if (HasCarry)
      Before = threadIdx.x == 0 ? Carry : Type(Combine(Carry, Before));
    CU2CL_FOR_ITEMS (Item, DeviceItems) {
      bool IsFirst = !HasCarry && threadIdx.x == 0 && Item == 0;
      Type With = IsFirst ? Values[Item] : Type(Combine(Before, Values[Item]));
      if (Own + Item < Plan.end())
        Consume(Own + Item, IsFirst ? With : Before, With);
      Before = With;
    }
    Carry = HasCarry ? Type(Combine(Carry, Total)) : Total;
    HasCarry = true;
    __syncthreads();
  }
}

template <bool IsInclusive, class Output> struct WriteScan {
  Output Results;
  template <class Type> __device__ void operator()(long long Index, Type Before, Type With) const {
    Results[Index] = IsInclusive ? With : Before;
  }
};

template <class Type> struct WriteLast {
  Type *Total;
  long long Last;
  __device__ void operator()(long long Index, Type, Type With) const {
    if (Index == Last)
      *Total = With;
  }
};

template <class Type, class Input, class Operator>
__global__ void totalChunks(Input Items, Type *Totals, Chunks Plan, Operator Combine) {
  if constexpr (std::is_same<Operator, Sum>::value && std::is_arithmetic<Type>::value) {
    Type Total = reduceRange<Type>(Items, Plan.begin(), Plan.end(), Combine);
    if (threadIdx.x == 0)
      Totals[blockIdx.x] = Total;
  } else {
    scanChunk(Items, Plan, Combine, Type(), false,
              WriteLast<Type>{Totals + blockIdx.x, Plan.end() - 1});
  }
}

template <class Type, class Input, class Operator, class Consumer>
__global__ void scanChunks(Input Items, const Type *Earlier, Chunks Plan, Operator Combine,
                           Type Initial, bool HasInitial, Consumer Consume) {
  bool IsFirst = blockIdx.x == 0;
  scanChunk(Items, Plan, Combine, IsFirst ? Initial : Earlier[blockIdx.x - 1],
            HasInitial || !IsFirst, Consume);
}

// Totals has room for MaxChunks items.
template <class Type, class Input, class Operator, class Consumer>
cudaError_t scanArray(Type *Totals, Input Items, long long Count, Operator Combine, Type Initial,
                      bool HasInitial, Consumer Consume, cudaStream_t Stream) {
  Chunks Plan(Count);
  if (Plan.Count > 1) {
    totalChunks<<<Plan.Count - 1, DeviceThreads, 0, Stream>>>(Items, Totals, Plan, Combine);
    scanChunks<<<1, DeviceThreads, 0, Stream>>>(Totals, Totals, Chunks(Plan.Count - 1), Combine,
                                                Initial, HasInitial,
                                                WriteScan<true, Type *>{Totals});
  }
  scanChunks<<<Plan.Count, DeviceThreads, 0, Stream>>>(Items, Totals, Plan, Combine, Initial,
                                                       HasInitial, Consume);
  return cudaPeekAtLastError();
}

template <class Type, class Input, class Operator, class Consumer>
cudaError_t scanArray(Workspace Space, Input Items, long long Count, Operator Combine, Type Initial,
                      bool HasInitial, Consumer Consume, cudaStream_t Stream) {
  Type *Totals = Space.take<Type>(MaxChunks);
  if (!Space.isReady())
    return Space.status();
  return scanArray(Totals, Items, Count, Combine, Initial, HasInitial, Consume, Stream);
}

} // namespace detail
#endif

} // namespace cub

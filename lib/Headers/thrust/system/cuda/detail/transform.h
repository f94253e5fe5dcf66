// Element-wise functions. Thrust's own copy, gather, scatter and replace build on these.
#pragma once

#include <thrust/detail/config.h>

#if THRUST_DEVICE_COMPILER == THRUST_DEVICE_COMPILER_NVCC
#include "parallel_for.h"

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {

template <class Function, class Input> struct ApplyToItem {
  Function Call;
  Input Items;
  __device__ auto operator()(long long Index) {
    return Call(thrust::raw_reference_cast(Items[Index]));
  }
};

template <class Function, class Left, class Right> struct ApplyToPair {
  Function Call;
  Left Lefts;
  Right Rights;
  __device__ auto operator()(long long Index) {
    return Call(thrust::raw_reference_cast(Lefts[Index]),
                thrust::raw_reference_cast(Rights[Index]));
  }
};

template <class Job, class Test, class Output> struct StoreIf {
  Job Compute;
  Test IsWanted;
  Output Results;
  __device__ void operator()(long long Index) {
    if (IsWanted(Index))
      Results[Index] = Compute(Index);
  }
};

template <template <class...> class Job, class Derived, class Output, class... Fields>
auto launchMap(execution_policy<Derived> &Policy, long long Count, Output Results,
               Fields... Field) {
  finish(Policy, engine::map<Job>(Count, stream(Policy), plain(Results), Field...), "transform");
}

template <class Job, class Output>
__device__ void mapInOrder(Job Compute, long long Count, Output Results) {
  for (long long Index = 0; Index < Count; ++Index)
    Results[Index] = Compute(Index);
}

template <template <class...> class Job, class Derived, class Output, class... Fields>
__host__ __device__ void mapItems(execution_policy<Derived> &Policy, long long Count,
                                  Output Results, Fields... Field) {
  CU2CL_THRUST_DISPATCH(launchMap<Job>(Policy, Count, Results, Field...),
                        mapInOrder(Job<Fields...>{Field...}, Count, plain(Results)));
}

template <class Derived, class Job, class Stencil, class Output, class Test>
__host__ __device__ Output mapItemsIf(execution_policy<Derived> &Policy, long long Count,
                                      Job Compute, Stencil Flags, Output Results, Test IsWanted) {
  typedef ApplyToItem<Test, Plain<Stencil>> Tester;
  parallel_for(
      Policy,
      StoreIf<Job, Tester, Plain<Output>>{Compute, {IsWanted, plain(Flags)}, plain(Results)},
      Count);
#ifndef __CUDA_ARCH__
  finish(Policy, cudaSuccess, "transform_if");
#endif
  return Results + Count;
}

template <class Derived, class Input, class Output, class Function>
__host__ __device__ Output transform(execution_policy<Derived> &Policy, Input First, Input Last,
                                     Output Results, Function Call) {
  mapItems<ApplyToItem>(Policy, Last - First, Results, Call, plain(First));
  return Results + (Last - First);
}

template <class Derived, class Left, class Right, class Output, class Function>
__host__ __device__ Output transform(execution_policy<Derived> &Policy, Left First, Left Last,
                                     Right Rights, Output Results, Function Call) {
  mapItems<ApplyToPair>(Policy, Last - First, Results, Call, plain(First), plain(Rights));
  return Results + (Last - First);
}

template <class Derived, class Input, class Stencil, class Output, class Function, class Test>
__host__ __device__ Output transform_if(execution_policy<Derived> &Policy, Input First, Input Last,
                                        Stencil Flags, Output Results, Function Call,
                                        Test IsWanted) {
  return mapItemsIf(Policy, Last - First, ApplyToItem<Function, Plain<Input>>{Call, plain(First)},
                    Flags, Results, IsWanted);
}

template <class Derived, class Input, class Output, class Function, class Test>
__host__ __device__ Output transform_if(execution_policy<Derived> &Policy, Input First, Input Last,
                                        Output Results, Function Call, Test IsWanted) {
  return cuda_cub::transform_if(Policy, First, Last, First, Results, Call, IsWanted);
}

template <class Derived, class Left, class Right, class Stencil, class Output, class Function,
          class Test>
__host__ __device__ Output transform_if(execution_policy<Derived> &Policy, Left First, Left Last,
                                        Right Rights, Stencil Flags, Output Results, Function Call,
                                        Test IsWanted) {
  return mapItemsIf(
      Policy, Last - First,
      ApplyToPair<Function, Plain<Left>, Plain<Right>>{Call, plain(First), plain(Rights)}, Flags,
      Results, IsWanted);
}

} // namespace cuda_cub
THRUST_NAMESPACE_END
#endif

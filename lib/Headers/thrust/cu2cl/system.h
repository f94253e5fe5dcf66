// What the algorithms of the device system share: dispatch, storage, streams and errors.
#pragma once

#include <thrust/system/cuda/config.h>

#include <thrust/detail/raw_pointer_cast.h>
#include <thrust/detail/raw_reference_cast.h>
#include <thrust/detail/seq.h>
#include <thrust/pair.h>
#include <thrust/system/cuda/detail/par_to_seq.h>
#include <thrust/system/cuda/detail/util.h>
#include <thrust/type_traits/is_contiguous_iterator.h>

#include "../../cub/detail/for_each.cuh"

// Returns what Parallel gives on the host, and what Sequential gives in a kernel. The device side
// must still instantiate the kernels that the host launches, so Parallel's result type is deduced.
#ifdef __CUDA_ARCH__
#define CU2CL_THRUST_DISPATCH(Parallel, Sequential)                                                \
  return static_cast<decltype(Parallel)>(Sequential)
#else
#define CU2CL_THRUST_DISPATCH(Parallel, Sequential) return Parallel
#endif

// Makes a host function the system's form of an algorithm with Arity arguments. Thrust's generic
// forms supply the arguments that a call leaves out.
#define CU2CL_THRUST_ALGORITHM(Name, Arity, Parallel)                                              \
  template <class Derived, class... Arguments,                                                     \
            typename std::enable_if<sizeof...(Arguments) == Arity, int>::type = 0>                 \
  __host__ __device__ auto Name(execution_policy<Derived> &Policy, Arguments... All) {             \
    CU2CL_THRUST_DISPATCH(Parallel(Policy, All...), Name(thrust::detail::seq_t(), All...));        \
  }

THRUST_NAMESPACE_BEGIN

// Its header includes the algorithms.
namespace detail {
template <class Type, class System> class temporary_array;
} // namespace detail

namespace cuda_cub {

namespace engine = ::cub::detail;
using engine::ValueOf;

// Kernels get plain pointers where they can: the code is shorter, and needs no shared virtual
// memory.
template <class Iterator> __host__ __device__ auto plain(Iterator Items) {
  return thrust::detail::try_unwrap_contiguous_iterator(Items);
}

template <class Type, class Function> struct CallWithValue {
  Function Call;
  __device__ auto operator()(Type Value) { return Call(Value); }
};

template <class Type, class Input, class Function>
auto plain(transform_input_iterator_t<Type, Input, Function> Items) {
  typedef CallWithValue<ValueOf<Input>, Function> Call;
  return transform_input_iterator_t<Type, decltype(plain(Items.input)), Call>(plain(Items.input),
                                                                              Call{Items.op});
}

template <class Type, class Left, class Right, class Function>
auto plain(transform_pair_of_input_iterators_t<Type, Left, Right, Function> Items) {
  return transform_pair_of_input_iterators_t<Type, decltype(plain(Items.input1)),
                                             decltype(plain(Items.input2)), Function>(
      plain(Items.input1), plain(Items.input2), Items.op);
}

template <class Iterator> using Plain = decltype(plain(std::declval<Iterator>()));

// Device memory from the policy's allocator. No element is constructed.
template <class Type, class Derived> class Buffer {
public:
  Buffer(execution_policy<Derived> &Policy, size_t Count)
      : Bytes(0, Policy, Count * sizeof(Type) + Alignment) {}

  Type *get() {
    char *Start = (char *)thrust::raw_pointer_cast(Bytes.data());
    return (Type *)(Start + (0 - (size_t)Start) % Alignment);
  }

private:
  static constexpr size_t Alignment = CUB_MAX(alignof(Type), size_t(16));
  thrust::detail::temporary_array<unsigned char, Derived> Bytes;
};

template <class Derived>
void finish(execution_policy<Derived> &Policy, cudaError_t Status, const char *Name) {
  throw_on_error(Status, Name);
  throw_on_error(synchronize_optional(Policy), Name);
}

// Runs an algorithm that takes CUB's temporary storage, its size and a stream.
template <class Derived, class Algorithm>
void runWithStorage(execution_policy<Derived> &Policy, const char *Name, Algorithm Run) {
  size_t Bytes = 0;
  Run((void *)nullptr, Bytes, stream(Policy));
  Buffer<char, Derived> Storage(Policy, Bytes);
  finish(Policy, Run((void *)Storage.get(), Bytes, stream(Policy)), Name);
}

// The same, for one that also takes a place for its result.
template <class Type, class Derived, class Algorithm>
Type runForResult(execution_policy<Derived> &Policy, const char *Name, Algorithm Run) {
  size_t Bytes = 0;
  Run((void *)nullptr, Bytes, stream(Policy), (Type *)nullptr);
  Buffer<Type, Derived> Storage(Policy, 2 + Bytes / sizeof(Type));
  throw_on_error(Run((void *)(Storage.get() + 1), Bytes, stream(Policy), Storage.get()), Name);
  ::cub::Uninitialized<Type> Result;
  throw_on_error(
      cudaMemcpyAsync(&Result, Storage.get(), sizeof(Type), cudaMemcpyDeviceToHost, stream(Policy)),
      Name);
  throw_on_error(synchronize(Policy), Name);
  return Result.Alias();
}

template <class Derived, class Input, class Output>
void copyItems(execution_policy<Derived> &Policy, Input Items, long long Count, Output Results) {
  throw_on_error(engine::map<engine::Read>(Count, stream(Policy), Results, Items), "copy");
}

} // namespace cuda_cub
THRUST_NAMESPACE_END

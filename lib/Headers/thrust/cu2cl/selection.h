// Copies chosen items, for the algorithms that compact a range.
#pragma once

#include "system.h"

#include "../../cub/detail/selection.cuh"

#include <memory>

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {

// Returns how many are chosen. Takes the fields of the chooser, and then those of the writer.
template <class Chooser, class Writer, class Derived, class... Fields>
long long selectItems(execution_policy<Derived> &Policy, long long Count, Fields... Field) {
  if (Count == 0)
    return 0;
  return runForResult<long long>(
      Policy, "selection",
      [&](void *Storage, size_t &Bytes, cudaStream_t Stream, long long *Chosen) {
        return engine::select<Chooser, Writer>(engine::Workspace(Storage, Bytes), Count, Stream,
                                               Chosen, Field...);
      });
}

template <class Chooser, class Derived, class Input, class Output, class... Fields>
long long copyChosen(execution_policy<Derived> &Policy, Input Items, long long Count,
                     Output Results, Fields... Field) {
  return selectItems<Chooser, engine::CopyChosen<Input, Output>>(Policy, Count, Field..., Items,
                                                                 Results);
}

// A tile may be read after later ones have written, so work in place goes through a copy.
template <class Chooser, class Derived, class Input, class Output, class... Fields>
long long copyChosenSafely(execution_policy<Derived> &Policy, Input Items, long long Count,
                           Output Results, Fields... Field) {
  if constexpr (std::is_convertible<Output, Input>::value)
    if (Items == Input(Results)) {
      Buffer<ValueOf<Input>, Derived> Copy(Policy, Count);
      long long Chosen = copyChosen<Chooser>(Policy, Items, Count, Copy.get(), Field...);
      copyItems(Policy, Copy.get(), Chosen, Results);
      finish(Policy, cudaSuccess, "selection");
      return Chosen;
    }
  return copyChosen<Chooser>(Policy, Items, Count, Results, Field...);
}

// Stands for an input, or for a copy of it if an output starts at the same address.
template <class Input, class Derived> class Unshared {
public:
  template <class Output>
  Unshared(execution_policy<Derived> &, Input Items, long long, Output) : Items(Items) {}
  Input Items;
};

template <class Type, class Derived> class Unshared<Type *, Derived> {
public:
  template <class Output>
  Unshared(execution_policy<Derived> &Policy, Type *Original, long long Count, Output Results)
      : Items(Original) {
    if constexpr (std::is_pointer<Output>::value)
      if ((const void *)Original == Results) {
        Copy.reset(new Buffer<Type, Derived>(Policy, Count));
        Items = Copy->get();
        throw_on_error(cudaMemcpyAsync((void *)Items, Original, Count * sizeof(Type),
                                       cudaMemcpyDeviceToDevice, stream(Policy)),
                       "copy");
      }
  }
  Type *Items;

private:
  std::unique_ptr<Buffer<Type, Derived>> Copy;
};

} // namespace cuda_cub
THRUST_NAMESPACE_END

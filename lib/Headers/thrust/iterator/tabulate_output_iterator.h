// An output that calls a function with each index and value. Later releases have it.
#pragma once

#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/iterator_adaptor.h>

THRUST_NAMESPACE_BEGIN

namespace detail {
template <class Function, class Difference> struct TabulatedPlace {
  Function Call;
  Difference Index;
  template <class Type> __host__ __device__ void operator=(const Type &Value) {
    Call(Index, Value);
  }
};
} // namespace detail

template <class Function, class System = use_default, class Difference = ptrdiff_t>
class tabulate_output_iterator
    : public iterator_adaptor<tabulate_output_iterator<Function, System, Difference>,
                              counting_iterator<Difference>, void, System, use_default,
                              detail::TabulatedPlace<Function, Difference>> {
public:
  __host__ __device__ tabulate_output_iterator(Function Call)
      : tabulate_output_iterator::iterator_adaptor(counting_iterator<Difference>(0)), Call(Call) {}

private:
  friend class iterator_core_access;
  __host__ __device__ detail::TabulatedPlace<Function, Difference> dereference() const {
    return {Call, *this->base()};
  }

  Function Call;
};

template <class Function>
__host__ __device__ tabulate_output_iterator<Function>
make_tabulate_output_iterator(Function Call) {
  return Call;
}

THRUST_NAMESPACE_END

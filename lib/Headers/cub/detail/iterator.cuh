// A random-access iterator over values that a function of the index computes.
#pragma once

#include "../util_type.cuh"

namespace cub {
namespace detail {

template <class Derived, class Type, class Offset> struct IndexIterator {
  typedef Type value_type, reference, *pointer;
  typedef Offset difference_type;
  typedef std::random_access_iterator_tag iterator_category;

  Offset Index = 0;

  __host__ __device__ Type operator[](Offset Step) const { return self().at(Index + Step); }
  __host__ __device__ Type operator*() const { return self().at(Index); }
  __host__ __device__ Derived &operator+=(Offset Step) {
    Index += Step;
    return static_cast<Derived &>(*this);
  }
  __host__ __device__ Derived &operator-=(Offset Step) { return *this += -Step; }
  __host__ __device__ Derived &operator++() { return *this += 1; }
  __host__ __device__ Derived operator++(int) { return (*this += 1) - 1; }
  __host__ __device__ Derived operator+(Offset Step) const { return Derived(self()) += Step; }
  __host__ __device__ Derived operator-(Offset Step) const { return *this + -Step; }
  __host__ __device__ Offset operator-(const Derived &Other) const { return Index - Other.Index; }
  __host__ __device__ bool operator==(const IndexIterator &Other) const {
    return Index == Other.Index;
  }
  __host__ __device__ bool operator!=(const IndexIterator &Other) const {
    return Index != Other.Index;
  }

private:
  __host__ __device__ const Derived &self() const { return static_cast<const Derived &>(*this); }
};

} // namespace detail
} // namespace cub

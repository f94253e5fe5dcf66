// An iterator and a distance from it, which may lie in device memory. Later releases have it.
#pragma once

#include <thrust/iterator/iterator_adaptor.h>

THRUST_NAMESPACE_BEGIN

// Offset is a number, or an iterator to one.
template <class Iterator, class Offset = typename iterator_difference<Iterator>::type>
class offset_iterator : public iterator_adaptor<offset_iterator<Iterator, Offset>, Iterator> {
  typedef iterator_adaptor<offset_iterator, Iterator> Base;
  typedef typename Base::difference_type Difference;
  static constexpr bool IsNumber = std::is_convertible<Offset, Difference>::value;

public:
  __host__ __device__ offset_iterator(Iterator Start = {}, Offset Distance = {})
      : Base(Start), Distance(Distance) {}

  __host__ __device__ Offset &offset() { return Distance; }
  __host__ __device__ const Offset &offset() const { return Distance; }

private:
  friend class iterator_core_access;

  __host__ __device__ Iterator place() const {
    if constexpr (IsNumber)
      return this->base() + Difference(Distance);
    else
      return this->base() + Difference(*Distance);
  }
  __host__ __device__ typename Base::reference dereference() const { return *place(); }
  __host__ __device__ bool equal(const offset_iterator &Other) const {
    return place() == Other.place();
  }
  __host__ __device__ Difference distance_to(const offset_iterator &Other) const {
    return Other.place() - place();
  }
  __host__ __device__ void advance(Difference Steps) {
    if constexpr (IsNumber)
      Distance += Steps;
    else
      this->base_reference() += Steps;
  }
  __host__ __device__ void increment() { advance(1); }
  __host__ __device__ void decrement() { advance(-1); }

  Offset Distance;
};

THRUST_NAMESPACE_END

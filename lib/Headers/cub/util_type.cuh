// CUB's small types and macros.
#pragma once

#include "../cuda/std/limits"
#include "../cuda/std/type_traits"

#include <cuda_runtime.h>
#include <iterator>

#define CUB_VERSION 200800
#define CUB_MAJOR_VERSION 2
#define CUB_MINOR_VERSION 8
#define CUB_SUBMINOR_VERSION 0
#define CUB_NS_QUALIFIER ::cub
#define CUB_RUNTIME_FUNCTION __host__
#define CUB_PTX_WARP_THREADS 32
#define CUB_PTX_LOG_WARP_THREADS 5
#define CUB_MAX(Lhs, Rhs) ((Lhs) < (Rhs) ? (Rhs) : (Lhs))
#define CUB_MIN(Lhs, Rhs) ((Rhs) < (Lhs) ? (Rhs) : (Lhs))
#define CUB_QUOTIENT_FLOOR(Value, Step) ((Value) / (Step))
#define CUB_QUOTIENT_CEILING(Value, Step) (((Value) + (Step) - 1) / (Step))
#define CUB_ROUND_UP_NEAREST(Value, Step) (CUB_QUOTIENT_CEILING(Value, Step) * (Step))
#define CUB_ROUND_DOWN_NEAREST(Value, Step) (CUB_QUOTIENT_FLOOR(Value, Step) * (Step))

namespace cub {

struct NullType {};

template <int Number> struct Int2Type {
  enum { VALUE = Number };
};

// Rounds up.
template <int Number> struct Log2 {
  enum { VALUE = Number <= 1 ? 0 : 32 - __builtin_clz(Number - 1) };
};

template <int Number> struct PowerOfTwo {
  enum { VALUE = (Number & (Number - 1)) == 0 };
};

template <bool Condition, class Then, class Else> struct If {
  typedef typename std::conditional<Condition, Then, Else>::type Type;
};

template <class Type> struct Uninitialized {
  alignas(Type) unsigned char storage[sizeof(Type)];
  __host__ __device__ Type &Alias() { return *reinterpret_cast<Type *>(storage); }
};

template <class KeyType, class ValueType> struct KeyValuePair {
  typedef KeyType Key;
  typedef ValueType Value;
  Key key;
  Value value;

  KeyValuePair() = default;
  __host__ __device__ KeyValuePair(Key First, Value Second) : key(First), value(Second) {}
  __host__ __device__ bool operator==(const KeyValuePair &Other) const {
    return key == Other.key && value == Other.value;
  }
  __host__ __device__ bool operator!=(const KeyValuePair &Other) const { return !(*this == Other); }
};

template <class Type> struct DoubleBuffer {
  Type *d_buffers[2];
  int selector = 0;

  __host__ __device__ DoubleBuffer(Type *First = nullptr, Type *Second = nullptr)
      : d_buffers{First, Second} {}
  __host__ __device__ Type *Current() { return d_buffers[selector]; }
  __host__ __device__ Type *Alternate() { return d_buffers[selector ^ 1]; }
};

template <class Type> struct Traits {
  static __host__ __device__ Type Max() { return std::numeric_limits<Type>::max(); }
  static __host__ __device__ Type Lowest() { return std::numeric_limits<Type>::lowest(); }
};
template <class Type> using NumericTraits = Traits<Type>;
template <class Type> using FpLimits = Traits<Type>;

template <class Lhs, class Rhs>
__host__ __device__ constexpr Lhs DivideAndRoundUp(Lhs Value, Rhs Step) {
  return Value / Step + (Value % Step != 0);
}

namespace detail {
template <class Iterator> using ValueOf = typename std::iterator_traits<Iterator>::value_type;
template <class Type> using IsNull = std::is_same<Type, NullType>;
} // namespace detail

} // namespace cub

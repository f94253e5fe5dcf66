// CUB's small types.
#pragma once

#include "../cuda/std/limits"
#include "../cuda/std/type_traits"
#include "util_macro.cuh"

#include <cuda_runtime.h>
#include <iterator>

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

enum Category { NOT_A_NUMBER, SIGNED_INTEGER, UNSIGNED_INTEGER, FLOATING_POINT };

namespace detail {
template <size_t Bytes>
using BitsOfSize = typename If<
    Bytes >= 8, unsigned long long,
    typename If<Bytes == 4, unsigned,
                typename If<Bytes == 2, unsigned short, unsigned char>::Type>::Type>::Type;
} // namespace detail

// TwiddleIn turns a number's bits into an integer that is ordered as the numbers are.
template <Category Kind, bool IsPrimitive, bool IsNull, class Bits, class Type> struct BaseTraits {
  typedef Bits UnsignedBits;
  static constexpr Category CATEGORY = Kind;
  static constexpr bool PRIMITIVE = IsPrimitive, NULL_TYPE = IsNull;
  static constexpr Bits HIGH_BIT = Bits(1) << (8 * sizeof(Bits) - 1);
  static constexpr Bits MAX_KEY = Kind == UNSIGNED_INTEGER ? Bits(-1) : Bits(~HIGH_BIT);
  static constexpr Bits LOWEST_KEY = Kind == FLOATING_POINT ? Bits(-1) : Bits(~MAX_KEY);

  static __host__ __device__ Bits TwiddleIn(Bits Key) {
    return Kind == FLOATING_POINT && Key >= HIGH_BIT ? Bits(~Key) : Bits(Key ^ ~MAX_KEY);
  }
  static __host__ __device__ Bits TwiddleOut(Bits Key) {
    return Kind == FLOATING_POINT && Key < HIGH_BIT ? Bits(~Key) : Bits(Key ^ ~MAX_KEY);
  }
  static __host__ __device__ Type Max() { return ::cuda::std::numeric_limits<Type>::max(); }
  static __host__ __device__ Type Lowest() { return ::cuda::std::numeric_limits<Type>::lowest(); }
};

template <class Type>
struct NumericTraits
    : BaseTraits<!::cuda::std::numeric_limits<Type>::is_specialized ? NOT_A_NUMBER
                 : !::cuda::std::numeric_limits<Type>::is_integer   ? FLOATING_POINT
                 : ::cuda::std::numeric_limits<Type>::is_signed     ? SIGNED_INTEGER
                                                                    : UNSIGNED_INTEGER,
                 ::cuda::std::numeric_limits<Type>::is_specialized,
                 std::is_same<Type, NullType>::value, detail::BitsOfSize<sizeof(Type)>, Type> {};
template <class Type> struct Traits : NumericTraits<typename std::remove_cv<Type>::type> {};
template <class Type> struct FpLimits : NumericTraits<Type> {};

template <class Lhs, class Rhs>
__host__ __device__ constexpr Lhs DivideAndRoundUp(Lhs Value, Rhs Step) {
  return Value / Step + (Value % Step != 0);
}

namespace detail {
template <class Iterator> using ValueOf = typename std::iterator_traits<Iterator>::value_type;
template <class Type> using IsNull = std::is_same<Type, NullType>;
} // namespace detail

} // namespace cub

// The pair of cuda::std and of Thrust. Before C++20, device code cannot assign the library's own.
#pragma once

#include "../cuda/std/functional"

#include <utility>

namespace cuda {
namespace std {
namespace extras {

template <class Type> struct Unwrapped {
  typedef Type type;
};
template <class Type> struct Unwrapped<reference_wrapper<Type>> {
  typedef Type &type;
};
// What make_pair and make_tuple keep of an argument.
template <class Type> using Stored = typename Unwrapped<decay_t<Type>>::type;

// A proxy has a member that swaps what it refers to.
template <class Type>
CU2CL_BOTH_SIDES auto swapValues(Type &Lhs, Type &Rhs, int) -> decltype(Lhs.swap(Rhs)) {
  Lhs.swap(Rhs);
}
template <class Type> CU2CL_BOTH_SIDES void swapValues(Type &Lhs, Type &Rhs, long) {
  Type Own = static_cast<Type &&>(Lhs);
  Lhs = static_cast<Type &&>(Rhs);
  Rhs = static_cast<Type &&>(Own);
}

template <class First, class Second> struct pair {
  typedef First first_type;
  typedef Second second_type;
  First first;
  Second second;

  template <class Left, class Right>
  using IfMadeFrom =
      enable_if_t<is_constructible<First, Left>::value && is_constructible<Second, Right>::value,
                  int>;

  CU2CL_BOTH_SIDES pair() : first(), second() {}
  template <class Left = First, class Right = Second, IfMadeFrom<Left, Right> = 0>
  CU2CL_BOTH_SIDES pair(Left &&Lhs, Right &&Rhs)
      : first(static_cast<Left &&>(Lhs)), second(static_cast<Right &&>(Rhs)) {}
  // This one takes 0 for a pointer.
  CU2CL_BOTH_SIDES pair(const First &Lhs, const Second &Rhs) : first(Lhs), second(Rhs) {}
  template <class Left, class Right, IfMadeFrom<const Left &, const Right &> = 0>
  CU2CL_BOTH_SIDES pair(const pair<Left, Right> &Other) : pair(Other.first, Other.second) {}
  template <class Left, class Right, IfMadeFrom<const Left &, const Right &> = 0>
  CU2CL_BOTH_SIDES pair(const ::std::pair<Left, Right> &Other) : pair(Other.first, Other.second) {}
  CU2CL_BOTH_SIDES operator ::std::pair<First, Second>() const { return {first, second}; }

  template <class Left, class Right>
  CU2CL_BOTH_SIDES pair &operator=(const pair<Left, Right> &Other) {
    first = Other.first;
    second = Other.second;
    return *this;
  }

  CU2CL_BOTH_SIDES void swap(pair &Other) {
    swapValues(first, Other.first, 0);
    swapValues(second, Other.second, 0);
  }
};

#if __cplusplus >= 201703L
template <class First, class Second> __host__ __device__ pair(First, Second) -> pair<First, Second>;
#endif

template <class First, class Second>
CU2CL_BOTH_SIDES pair<Stored<First>, Stored<Second>> make_pair(First &&Lhs, Second &&Rhs) {
  return {static_cast<First &&>(Lhs), static_cast<Second &&>(Rhs)};
}

template <class First, class Second>
CU2CL_BOTH_SIDES void swap(pair<First, Second> &Lhs, pair<First, Second> &Rhs) {
  Lhs.swap(Rhs);
}

#define CU2CL_DEFINE(Qualifiers)                                                                   \
  template <size_t Index, class First, class Second>                                               \
  CU2CL_BOTH_SIDES conditional_t<Index == 0, First, Second> Qualifiers get(                        \
      pair<First, Second> Qualifiers Pair) noexcept {                                              \
    static_assert(Index < 2, "a pair has two elements");                                           \
    if constexpr (Index == 0)                                                                      \
      return static_cast<First Qualifiers>(Pair.first);                                            \
    else                                                                                           \
      return static_cast<Second Qualifiers>(Pair.second);                                          \
  }
CU2CL_DEFINE(&)
CU2CL_DEFINE(const &)
CU2CL_DEFINE(&&)
#undef CU2CL_DEFINE

// Defines the comparisons that follow from == and <. Takes what precedes each operator's name, and
// its parameters Lhs and Rhs, each in parentheses.
#define CU2CL_BARE(...) __VA_ARGS__
#define CU2CL_DEFINE_COMPARISONS(Head, Parameters)                                                 \
  CU2CL_BARE Head CU2CL_BOTH_SIDES bool operator!= Parameters { return !(Lhs == Rhs); }            \
  CU2CL_BARE Head CU2CL_BOTH_SIDES bool operator> Parameters { return Rhs < Lhs; }                 \
  CU2CL_BARE Head CU2CL_BOTH_SIDES bool operator<= Parameters { return !(Rhs < Lhs); }             \
  CU2CL_BARE Head CU2CL_BOTH_SIDES bool operator>= Parameters { return !(Lhs < Rhs); }

template <class... Left, class... Right>
CU2CL_BOTH_SIDES bool operator==(const pair<Left...> &Lhs, const pair<Right...> &Rhs) {
  return Lhs.first == Rhs.first && Lhs.second == Rhs.second;
}
template <class... Left, class... Right>
CU2CL_BOTH_SIDES bool operator<(const pair<Left...> &Lhs, const pair<Right...> &Rhs) {
  return Lhs.first < Rhs.first || (!(Rhs.first < Lhs.first) && Lhs.second < Rhs.second);
}
CU2CL_DEFINE_COMPARISONS((template <class... Left, class... Right>),
                         (const pair<Left...> &Lhs, const pair<Right...> &Rhs))

} // namespace extras

// These hide the C++ library's.
using extras::make_pair;
using extras::pair;

} // namespace std
} // namespace cuda

namespace std {
template <class First, class Second>
struct tuple_size<::cuda::std::pair<First, Second>> : integral_constant<size_t, 2> {};
template <size_t Index, class First, class Second>
struct tuple_element<Index, ::cuda::std::pair<First, Second>>
    : tuple_element<Index, pair<First, Second>> {};
} // namespace std

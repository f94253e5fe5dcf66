// Declares the rows of lib/Builtins as device functions.

#ifndef CU2CL_DEVICE_ROWS_H
#define CU2CL_DEVICE_ROWS_H

#include "../vector_types.h"

#include <stddef.h>
#include <type_traits>

#define CU2CL_PATTERN(Kind, Pattern) __attribute__((device, annotate("cu2cl:" #Kind ":" Pattern)))

#define CU2CL_BUILTIN(Kind, Result, Name, Parameters, Pattern)                                     \
  CU2CL_PATTERN(Kind, Pattern) Result Name Parameters;

// A template loses ties, so a program's own function of this signature is the one that is called.
#define CU2CL_OVERLOAD(Kind, Result, Name, Parameters, Pattern)                                    \
  template <int = 0> CU2CL_BUILTIN(Kind, Result, Name, Parameters, Pattern)

namespace cu2cl {
template <class T>
using double_if_integer = typename std::enable_if<std::is_integral<T>::value, double>::type;
template <class A, class B = A>
using double_if_promoted =
    typename std::enable_if<(std::is_integral<A>::value || std::is_same<A, float>::value) &&
                                (std::is_integral<B>::value || std::is_same<B, float>::value),
                            double>::type;
} // namespace cu2cl

// <cmath> computes in double when an argument is an integer, or the arguments' types differ.
#define CU2CL_PROMOTING1(Name)                                                                     \
  template <class T>                                                                               \
  CU2CL_BUILTIN(pure, cu2cl::double_if_integer<T>, Name, (T), #Name "((double)$0)")
#define CU2CL_PROMOTING2(Name)                                                                     \
  template <class A>                                                                               \
  CU2CL_BUILTIN(pure, cu2cl::double_if_promoted<A>, Name, (A, double), #Name "((double)$0, $1)")   \
  template <class B>                                                                               \
  CU2CL_BUILTIN(pure, cu2cl::double_if_promoted<B>, Name, (double, B), #Name "($0, (double)$1)")   \
  template <class A, class B>                                                                      \
  CU2CL_PATTERN(pure, #Name "((double)$0, (double)$1)")                                            \
  cu2cl::double_if_promoted<A, B> Name(A, B);

#include <Atomics.def>
#include <Cooperation.def>
#include <ExtraMath.def>
#include <Integer.def>
#include <Memory.def>
#include <Rounding.def>
#include <Simd.def>
#include <StandardMath.def>
#include <System.def>

#undef CU2CL_PROMOTING1
#undef CU2CL_PROMOTING2
#define CU2CL_PROMOTING1(Name)
#define CU2CL_PROMOTING2(Name)
#pragma push_macro("CU2CL_BUILTIN")
#undef CU2CL_BUILTIN
#define CU2CL_BUILTIN(Kind, Result, Name, Parameters, Pattern) using ::Name;

namespace std {
#include <StandardMath.def>
} // namespace std

#pragma pop_macro("CU2CL_BUILTIN")
#undef CU2CL_PROMOTING1
#undef CU2CL_PROMOTING2

#endif

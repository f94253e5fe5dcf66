// Defines a function that a public header declares, without repeating its parameters. The functions
// for each number type then share one implementation that takes untyped pointers.

#ifndef CU2CL_LIBRARIES_COMMON_ENTRY_H
#define CU2CL_LIBRARIES_COMMON_ENTRY_H

#include <cstddef>
#include <initializer_list>
#include <tuple>

namespace cu2cl::libraries {

template <class Function> struct Signature;
template <class Returned, class... Parameters> struct Signature<Returned(Parameters...)> {
  using Result = Returned;
  template <std::size_t At> using Parameter = std::tuple_element_t<At, std::tuple<Parameters...>>;
};

} // namespace cu2cl::libraries

/// `Name` has `Count` parameters, and returns `Callee(the rest..., its arguments...)`.
#define CU2CL_ENTRY(Name, Count, Callee, ...)                                                      \
  extern "C" Signature<decltype(Name)>::Result Name(CU2CL_REPEAT_##Count(CU2CL_PARAMETER, Name)) { \
    return Callee(__VA_ARGS__, CU2CL_REPEAT_##Count(CU2CL_ARGUMENT, Name));                        \
  }

#define CU2CL_PARAMETER(Name, At) Signature<decltype(Name)>::Parameter<At> Argument##At
#define CU2CL_ARGUMENT(Name, At) Argument##At

#define CU2CL_REPEAT_1(Each, Name) Each(Name, 0)
#define CU2CL_REPEAT_2(Each, Name) CU2CL_REPEAT_1(Each, Name), Each(Name, 1)
#define CU2CL_REPEAT_3(Each, Name) CU2CL_REPEAT_2(Each, Name), Each(Name, 2)
#define CU2CL_REPEAT_4(Each, Name) CU2CL_REPEAT_3(Each, Name), Each(Name, 3)
#define CU2CL_REPEAT_5(Each, Name) CU2CL_REPEAT_4(Each, Name), Each(Name, 4)
#define CU2CL_REPEAT_6(Each, Name) CU2CL_REPEAT_5(Each, Name), Each(Name, 5)
#define CU2CL_REPEAT_7(Each, Name) CU2CL_REPEAT_6(Each, Name), Each(Name, 6)
#define CU2CL_REPEAT_8(Each, Name) CU2CL_REPEAT_7(Each, Name), Each(Name, 7)
#define CU2CL_REPEAT_9(Each, Name) CU2CL_REPEAT_8(Each, Name), Each(Name, 8)
#define CU2CL_REPEAT_10(Each, Name) CU2CL_REPEAT_9(Each, Name), Each(Name, 9)
#define CU2CL_REPEAT_11(Each, Name) CU2CL_REPEAT_10(Each, Name), Each(Name, 10)
#define CU2CL_REPEAT_12(Each, Name) CU2CL_REPEAT_11(Each, Name), Each(Name, 11)
#define CU2CL_REPEAT_13(Each, Name) CU2CL_REPEAT_12(Each, Name), Each(Name, 12)
#define CU2CL_REPEAT_14(Each, Name) CU2CL_REPEAT_13(Each, Name), Each(Name, 13)
#define CU2CL_REPEAT_15(Each, Name) CU2CL_REPEAT_14(Each, Name), Each(Name, 14)
#define CU2CL_REPEAT_16(Each, Name) CU2CL_REPEAT_15(Each, Name), Each(Name, 15)
#define CU2CL_REPEAT_17(Each, Name) CU2CL_REPEAT_16(Each, Name), Each(Name, 16)
#define CU2CL_REPEAT_18(Each, Name) CU2CL_REPEAT_17(Each, Name), Each(Name, 17)
#define CU2CL_REPEAT_19(Each, Name) CU2CL_REPEAT_18(Each, Name), Each(Name, 18)
#define CU2CL_REPEAT_20(Each, Name) CU2CL_REPEAT_19(Each, Name), Each(Name, 19)

#endif

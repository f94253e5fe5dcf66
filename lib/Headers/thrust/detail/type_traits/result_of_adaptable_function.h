// The result of the function of a transform iterator, which may be __device__.
#pragma once

#include <thrust/detail/config.h>

#include <thrust/detail/type_traits.h>
#include <thrust/detail/type_traits/function_traits.h>

#include "../../../cu2cl/result_of.h"

THRUST_NAMESPACE_BEGIN
namespace detail {

template <class Signature, class = void> struct result_of_adaptable_function;

template <class Function, class... Arguments>
struct result_of_adaptable_function<Function(Arguments...),
                                    typename disable_if<has_result_type<Function>::value>::type> {
  typedef cu2cl::ResultOf<Function, Arguments...> type;
};

template <class Function, class... Arguments>
struct result_of_adaptable_function<Function(Arguments...),
                                    typename enable_if<has_result_type<Function>::value>::type> {
  typedef typename Function::result_type type;
};

} // namespace detail
THRUST_NAMESPACE_END

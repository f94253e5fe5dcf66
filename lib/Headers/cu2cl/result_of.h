// What a call returns, even if the function is __device__ and host code asks.
#pragma once

#include "../host_defines.h"

#include <utility>

namespace cu2cl {

#ifdef __CUDA__
// Clang hides a __device__ function from host code, but not from a function of both sides.
template <class Function, class... Arguments>
__host__ __device__ decltype(auto) callOnEitherSide(Function &&Call, Arguments &&...Values) {
  return static_cast<Function &&>(Call)(static_cast<Arguments &&>(Values)...);
}
template <class Function, class... Arguments>
using ResultOf = decltype(callOnEitherSide(std::declval<Function>(), std::declval<Arguments>()...));
#else
template <class Function, class... Arguments>
using ResultOf = decltype(std::declval<Function>()(std::declval<Arguments>()...));
#endif

} // namespace cu2cl

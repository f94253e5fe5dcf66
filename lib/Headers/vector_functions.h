/* make_float4 and its kin. */

#ifndef __VECTOR_FUNCTIONS_H__
#define __VECTOR_FUNCTIONS_H__

#include "vector_types.h"

#if defined(__cplusplus) && __cplusplus >= 201103L
#define CU2CL_DEFINE_MAKE(type, parameters, ...)                                                   \
  static inline __host__ __device__ constexpr type make_##type parameters {                        \
    return type{__VA_ARGS__};                                                                      \
  }
#else
#define CU2CL_DEFINE_MAKE(type, parameters, ...)                                                   \
  static __inline__ __host__ __device__ type make_##type parameters {                              \
    type v = {__VA_ARGS__};                                                                        \
    return v;                                                                                      \
  }
#endif

#define CU2CL_DEFINE_FAMILY(name, T)                                                               \
  CU2CL_DEFINE_MAKE(name##1, (T x), x)                                                             \
  CU2CL_DEFINE_MAKE(name##2, (T x, T y), x, y)                                                     \
  CU2CL_DEFINE_MAKE(name##3, (T x, T y, T z), x, y, z)                                             \
  CU2CL_DEFINE_MAKE(name##4, (T x, T y, T z, T w), x, y, z, w)
CU2CL_FOR_EACH_VECTOR_FAMILY(CU2CL_DEFINE_FAMILY)
#undef CU2CL_DEFINE_FAMILY

#define CU2CL_DEFINE_FAMILY(name, T)                                                               \
  CU2CL_DEFINE_MAKE(name##4_16a, (T x, T y, T z, T w), x, y, z, w)                                 \
  CU2CL_DEFINE_MAKE(name##4_32a, (T x, T y, T z, T w), x, y, z, w)
CU2CL_FOR_EACH_WIDE_VECTOR_FAMILY(CU2CL_DEFINE_FAMILY)
#undef CU2CL_DEFINE_FAMILY

#undef CU2CL_DEFINE_MAKE

#endif

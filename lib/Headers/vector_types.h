/* The vector types and dim3, in CUDA's layout. */

#ifndef __VECTOR_TYPES_H__
#define __VECTOR_TYPES_H__

#include "host_defines.h"

/* Calls X(name, component type) for each family of vector types. */
#define CU2CL_FOR_EACH_VECTOR_FAMILY(X)                                                            \
  X(char, signed char)                                                                             \
  X(uchar, unsigned char)                                                                          \
  X(short, short)                                                                                  \
  X(ushort, unsigned short)                                                                        \
  X(int, int)                                                                                      \
  X(uint, unsigned int)                                                                            \
  X(long, long)                                                                                    \
  X(ulong, unsigned long)                                                                          \
  X(longlong, long long)                                                                           \
  X(ulonglong, unsigned long long)                                                                 \
  X(float, float)                                                                                  \
  X(double, double)

/* The families whose four-component type also comes with a stated alignment. */
#define CU2CL_FOR_EACH_WIDE_VECTOR_FAMILY(X)                                                       \
  X(long, long)                                                                                    \
  X(ulong, unsigned long)                                                                          \
  X(longlong, long long)                                                                           \
  X(ulonglong, unsigned long long)                                                                 \
  X(double, double)

#define CU2CL_DEFINE_VECTORS(name, T)                                                              \
  typedef struct name##1 { T x; }                                                                  \
  name##1;                                                                                         \
  typedef struct __align__(2 * sizeof(T)) name##2 { T x, y; }                                      \
  name##2;                                                                                         \
  typedef struct name##3 { T x, y, z; }                                                            \
  name##3;                                                                                         \
  typedef struct __align__(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 { T x, y, z, w; }           \
  name##4;
CU2CL_FOR_EACH_VECTOR_FAMILY(CU2CL_DEFINE_VECTORS)
#undef CU2CL_DEFINE_VECTORS

#define CU2CL_DEFINE_VECTORS(name, T)                                                              \
  typedef struct __align__(16) name##4_16a { T x, y, z, w; }                                       \
  name##4_16a;                                                                                     \
  typedef struct __align__(32) name##4_32a { T x, y, z, w; }                                       \
  name##4_32a;
CU2CL_FOR_EACH_WIDE_VECTOR_FAMILY(CU2CL_DEFINE_VECTORS)
#undef CU2CL_DEFINE_VECTORS

#if defined(__cplusplus) && __cplusplus >= 201103L
#define CU2CL_CONSTEXPR constexpr
#else
#define CU2CL_CONSTEXPR
#endif

typedef struct dim3 {
  unsigned int x, y, z;
#ifdef __cplusplus
  __host__ __device__ CU2CL_CONSTEXPR dim3(unsigned int vx = 1, unsigned int vy = 1,
                                           unsigned int vz = 1)
      : x(vx), y(vy), z(vz) {}
  __host__ __device__ CU2CL_CONSTEXPR dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
#if __cplusplus >= 201103L
  __host__ __device__ constexpr operator uint3() const { return uint3{x, y, z}; }
#else
  __host__ __device__ operator uint3() const {
    uint3 v = {x, y, z};
    return v;
  }
#endif
#endif
} dim3;

#endif

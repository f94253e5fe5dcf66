// The variables and functions that the translator itself knows, and hints that are plain C++.

#ifndef CU2CL_DEVICE_LANGUAGE_H
#define CU2CL_DEVICE_LANGUAGE_H

#include "../vector_types.h"

extern const __device__ uint3 threadIdx __attribute__((annotate("cu2cl:index:get_local_id")));
extern const __device__ uint3 blockIdx __attribute__((annotate("cu2cl:index:get_group_id")));
extern const __device__ dim3 blockDim __attribute__((annotate("cu2cl:index:get_local_size")));
extern const __device__ dim3 gridDim __attribute__((annotate("cu2cl:index:get_num_groups")));
constexpr int warpSize = 32;

__device__ int printf(const char *format, ...);
__device__ void *memcpy(void *destination, const void *source, size_t bytes);
__device__ void *memset(void *destination, int byte, size_t bytes);
// The parentheses keep <alloca.h>'s macro away.
__device__ void *(alloca)(size_t bytes);

namespace std {
using ::clock;
using ::free;
using ::malloc;
using ::memcpy;
using ::memset;
using ::printf;
} // namespace std

template <class T> __device__ inline T __ldca(const T *address) { return *address; }
template <class T> __device__ inline T __ldcs(const T *address) { return *address; }
template <class T> __device__ inline T __ldlu(const T *address) { return *address; }

template <int = 0> __device__ inline void *__cvta_global_to_generic(size_t address) {
  return (void *)address;
}
// The address may have lost its high bits, which any shared variable has too.
template <int = 0> __device__ inline void *__cvta_shared_to_generic(size_t address) {
  __shared__ char anchor;
  int distance = address - __cvta_generic_to_shared(&anchor);
  return (void *)((size_t)&anchor + distance);
}

// Only the address decides T, so that the value converts to it.
#define CU2CL_HINTED_STORE(Name)                                                                   \
  template <class T>                                                                               \
  __device__ inline void Name(T *address, typename std::remove_cv<T>::type value) {                \
    *address = value;                                                                              \
  }
CU2CL_HINTED_STORE(__stcg)
CU2CL_HINTED_STORE(__stcs)
CU2CL_HINTED_STORE(__stwb)
CU2CL_HINTED_STORE(__stwt)
#undef CU2CL_HINTED_STORE

// A maximum or minimum that also tells whether it is the first argument, in each half.
#define CU2CL_TELLING_WORD(Op, Suffix, T)                                                          \
  template <int = 0> __device__ inline T __vib##Op##_##Suffix(T a, T b, bool *first) {             \
    *first = Op(a, b) == a;                                                                        \
    return Op(a, b);                                                                               \
  }
#define CU2CL_TELLING_HALVES(Op, Sign)                                                             \
  template <int = 0>                                                                               \
  __device__ inline unsigned __vib##Op##_##Sign##16x2(unsigned a, unsigned b, bool *high,          \
                                                      bool *low) {                                 \
    unsigned result = __v##Op##Sign##2(a, b);                                                      \
    *high = (result ^ a) >> 16 == 0;                                                               \
    *low = (result ^ a) << 16 == 0;                                                                \
    return result;                                                                                 \
  }
CU2CL_TELLING_WORD(max, s32, int)
CU2CL_TELLING_WORD(min, s32, int)
CU2CL_TELLING_WORD(max, u32, unsigned)
CU2CL_TELLING_WORD(min, u32, unsigned)
CU2CL_TELLING_HALVES(max, s)
CU2CL_TELLING_HALVES(min, s)
CU2CL_TELLING_HALVES(max, u)
CU2CL_TELLING_HALVES(min, u)
#undef CU2CL_TELLING_HALVES
#undef CU2CL_TELLING_WORD

#endif

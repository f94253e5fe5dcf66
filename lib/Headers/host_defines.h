/* CUDA's qualifiers. They are attributes when Clang compiles CUDA, and vanish in C and C++. */

#ifndef CU2CL_HOST_DEFINES_H
#define CU2CL_HOST_DEFINES_H

#ifdef __CUDA__
#define CU2CL_CUDA_ATTRIBUTE(...) __attribute__((__VA_ARGS__))
#else
#define CU2CL_CUDA_ATTRIBUTE(...)
/* A keyword of Clang's CUDA. Elsewhere it must be empty: libstdc++ writes it inside attributes. */
#ifndef __noinline__
#define __noinline__
#endif
#endif

/* Code that is shared with other compilers often defines these as nothing. */
#undef __host__
#undef __device__
#undef __global__
#undef __shared__
#undef __constant__
#undef __forceinline__

#define __host__ CU2CL_CUDA_ATTRIBUTE(host)
#define __device__ CU2CL_CUDA_ATTRIBUTE(device)
#define __global__ CU2CL_CUDA_ATTRIBUTE(global)
#define __shared__ CU2CL_CUDA_ATTRIBUTE(shared)
#define __constant__ CU2CL_CUDA_ATTRIBUTE(constant)
#define __managed__ CU2CL_CUDA_ATTRIBUTE(device, annotate("cu2cl:managed"))
#define __launch_bounds__(...) CU2CL_CUDA_ATTRIBUTE(launch_bounds(__VA_ARGS__))
#define __forceinline__ __inline__ __attribute__((always_inline))
#define __align__(n) __attribute__((aligned(n)))
#define __builtin_align__(n) __align__(n)

/* Hints that change no result. */
#define __grid_constant__
#define __inline_hint__
#define __maxnreg__(n)
#define __local_maxnreg__(n)
#define __nv_pure__
#define __device_builtin__
#define __cudart_builtin__

/* These are not supported. Each names itself where a value belongs, so that the error says so. */
#define __cluster_dims__(...) CU2CL_CUDA_ATTRIBUTE(aligned(__cluster_dims__))
#define __block_size__(...) CU2CL_CUDA_ATTRIBUTE(aligned(__block_size__))

/* Calling conventions, which only Windows has. */
#define CUDARTAPI
#define CUDART_CB

#ifdef __cplusplus
#define CU2CL_DEFAULT(value) = value
#define CU2CL_BEGIN_C extern "C" {
#define CU2CL_END_C }
#else
#define CU2CL_DEFAULT(value)
#define CU2CL_BEGIN_C
#define CU2CL_END_C
#endif

#endif

// The macros that Thrust's CUDA system expects.
#pragma once

#include <thrust/detail/config.h>

#include "../../../cub/util_macro.cuh"

// Programs use these without including them, since later releases of Thrust do.
#include "../../../cuda/cmath"
#include "../../../cuda/functional"
#include "../../../cuda/std/array"
#include "../../../cuda/std/bit"
#include "../../../cuda/std/cmath"
#include "../../../cuda/std/cstdint"
#include "../../../cuda/std/iterator"
#include "../../../cuda/std/limits"
#include "../../../cuda/std/span"
#include "../../../cuda/std/utility"

#include <cuda_runtime.h>

// Without this, Thrust takes the qualifiers for its own and undefines them.
#define __HOST_DEFINES_H__

#if THRUST_DEVICE_COMPILER == THRUST_DEVICE_COMPILER_NVCC && !defined(__CUDA_ARCH__)
#define __THRUST_HAS_CUDART__ 1
#else
#define __THRUST_HAS_CUDART__ 0
#endif

#define THRUST_FUNCTION __host__ __device__ inline
#define THRUST_RUNTIME_FUNCTION __host__ __device__ inline
#define THRUST_DEVICE_FUNCTION __device__ inline
#define THRUST_HOST_FUNCTION __host__ inline

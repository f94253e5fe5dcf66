// What nvcc gives every CUDA file without an #include, on the host side and the device side.
// Migrated code, which is plain C++, gets the host's part.

#ifndef CU2CL_PRELUDE_H
#define CU2CL_PRELUDE_H

#define __CUDACC_VER_MAJOR__ 12
#define __CUDACC_VER_MINOR__ 0
#define __CUDACC_VER_BUILD__ 0
#define __CUDA_API_VER_MAJOR__ __CUDACC_VER_MAJOR__
#define __CUDA_API_VER_MINOR__ __CUDACC_VER_MINOR__
#ifndef __CUDA_ARCH_LIST__
#define __CUDA_ARCH_LIST__ 800
#endif

// This comes before the C++ library. Clang makes a constexpr function such as std::sqrt(float) a
// device function too, unless it has already seen a __device__ overload.
#ifdef __CUDA__
#include "device_rows.h"
#include "special_function_stubs.h"
#endif

#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <utility>

// Clang's wrapper of this header declares the __device__ forms of new and delete.
#include <new>

#include "../cuda_runtime.h"
#ifdef __CUDA__
#include "device_language.h"
#include "gnu_extensions.h"
#endif
#include "host_extremes.h"
#include "host_math.h"

// This uses all of the above.
#ifdef __CUDA__
#include "device_textures.h"
#endif

#endif

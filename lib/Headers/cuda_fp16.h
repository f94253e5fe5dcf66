// IEEE 754 half precision: __half and __half2.
#pragma once

#define CU2CL_SCALAR __half
#define CU2CL_PAIR __half2
#define CU2CL_SCALAR_RAW __half_raw
#define CU2CL_PAIR_RAW __half2_raw
#define CU2CL_NAME(Before, After) Before##half##After
#define CU2CL_BROADCAST __half2half2
#define CU2CL_BITS f16
#define CU2CL_HELPER "cu2cl_f16"
#define CU2CL_FRACTION_BITS 10
#ifndef __CUDA_NO_HALF_CONVERSIONS__
#define CU2CL_CONVERSIONS
#endif
#ifndef __CUDA_NO_HALF_OPERATORS__
#define CU2CL_SCALAR_OPERATORS
#endif
#ifndef __CUDA_NO_HALF2_OPERATORS__
#define CU2CL_PAIR_OPERATORS
#endif
#include "cu2cl/narrow/format.h"

#define CUDART_ZERO_FP16 __ushort_as_half(0x0000)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)

typedef __half half, nv_half, __nv_half;
typedef __half2 half2, nv_half2, __nv_half2;
typedef __half_raw __nv_half_raw;
typedef __half2_raw __nv_half2_raw;

// The upper 16 bits of a float: __nv_bfloat16 and __nv_bfloat162.
#pragma once

#include "cuda_fp16.h"

#define CU2CL_SCALAR __nv_bfloat16
#define CU2CL_PAIR __nv_bfloat162
#define CU2CL_SCALAR_RAW __nv_bfloat16_raw
#define CU2CL_PAIR_RAW __nv_bfloat162_raw
#define CU2CL_NAME(Before, After) Before##bfloat16##After
#define CU2CL_BROADCAST __bfloat162bfloat162
#define CU2CL_BITS bf16
#define CU2CL_HELPER "cu2cl_bf16"
#define CU2CL_FRACTION_BITS 7
#ifndef __CUDA_NO_BFLOAT16_CONVERSIONS__
#define CU2CL_CONVERSIONS
#endif
#ifndef __CUDA_NO_BFLOAT16_OPERATORS__
#define CU2CL_SCALAR_OPERATORS
#endif
#ifndef __CUDA_NO_BFLOAT162_OPERATORS__
#define CU2CL_PAIR_OPERATORS
#endif
#include "cu2cl/narrow/format.h"

#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)

typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;

// Undocumented, but programs call it.
CU2CL_NARROW_API float __internal_bfloat162float(unsigned short Bits) {
  return cu2cl::bf16::widen(Bits);
}

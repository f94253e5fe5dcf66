// The types and functions of one 16-bit format. cuda_fp16.h and cuda_bf16.h each define these
// macros and then include this file:
//
//   CU2CL_SCALAR, CU2CL_PAIR            the two types
//   CU2CL_SCALAR_RAW, CU2CL_PAIR_RAW    their forms without constructors
//   CU2CL_NAME(Before, After)           a function's name, around the format's: __half2float
//   CU2CL_BROADCAST                     the one name that has it twice: __half2half2
//   CU2CL_BITS, CU2CL_HELPER            the namespace of the primitives, and their OpenCL prefix
//   CU2CL_FRACTION_BITS
//   CU2CL_CONVERSIONS, CU2CL_SCALAR_OPERATORS, CU2CL_PAIR_OPERATORS   if the user allows them

#include "rounding.h"

// Each part uses those before it.
// clang-format off
#include "primitives.h"
#include "types.h"
#include "conversions.h"
#include "arithmetic.h"
#ifdef __CUDACC__
#include "device.h"
#endif
// clang-format on

#undef CU2CL_SCALAR
#undef CU2CL_PAIR
#undef CU2CL_SCALAR_RAW
#undef CU2CL_PAIR_RAW
#undef CU2CL_NAME
#undef CU2CL_BROADCAST
#undef CU2CL_BITS
#undef CU2CL_HELPER
#undef CU2CL_FRACTION_BITS
#undef CU2CL_CONVERSIONS
#undef CU2CL_SCALAR_OPERATORS
#undef CU2CL_PAIR_OPERATORS
#undef CU2CL_FROM_BITS
#undef CU2CL_FROM_FLOAT
#undef CU2CL_TO_FLOAT

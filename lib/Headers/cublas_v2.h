/* cuBLAS. The routines' plain names stand for their `_v2` symbols, since cublas.h has the plain
   symbols. */

#ifndef CUBLAS_V2_H_
#define CUBLAS_V2_H_

#ifdef CUBLAS_H_
#error "cublas.h and cublas_v2.h give different functions the same names; include only one"
#endif

#include "cublas_api.h"

#define cublasCreate cublasCreate_v2
#define cublasDestroy cublasDestroy_v2
#define cublasGetVersion cublasGetVersion_v2
#define cublasSetStream cublasSetStream_v2
#define cublasGetStream cublasGetStream_v2
#define cublasSetPointerMode cublasSetPointerMode_v2
#define cublasGetPointerMode cublasGetPointerMode_v2
#define cublasSetWorkspace cublasSetWorkspace_v2

CU2CL_BEGIN_C
#define CU2CL_BLAS_FILE "routines.h"
#define CU2CL_N int
#define CU2CL_SYMBOL(name) __asm__(#name "_v2")
#define CU2CL_ROUTINE(name, ...) cublasStatus_t name(cublasHandle_t, __VA_ARGS__) CU2CL_SYMBOL(name)
#define CU2CL_EXTENSION(name, ...) cublasStatus_t name(cublasHandle_t, __VA_ARGS__)
#include "cu2cl/blas/each_type.h"
#undef CU2CL_BLAS_FILE
#undef CU2CL_N
#undef CU2CL_SYMBOL
#undef CU2CL_ROUTINE
#undef CU2CL_EXTENSION
CU2CL_END_C

#endif

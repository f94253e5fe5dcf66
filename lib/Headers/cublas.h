/* The legacy interface of cuBLAS: one handle for the process, letters for options, and scalars by
   value. */

#ifndef CUBLAS_H_
#define CUBLAS_H_

#ifdef CUBLAS_V2_H_
#error "cublas.h and cublas_v2.h give different functions the same names; include only one"
#endif

#include "cublas_api.h"

#define cublasStatus cublasStatus_t

CU2CL_BEGIN_C

/* The legacy handle */
cublasStatus_t cublasInit(void);
cublasStatus_t cublasShutdown(void);
cublasStatus_t cublasGetError(void);
cublasStatus_t cublasGetVersion(int *version);
cublasStatus_t cublasAlloc(int n, int elemSize, void **devicePtr);
cublasStatus_t cublasFree(void *devicePtr);
cublasStatus_t cublasSetKernelStream(cudaStream_t stream);

#define CU2CL_BLAS_FILE "legacy_routines.h"
#include "cu2cl/blas/each_type.h"
#undef CU2CL_BLAS_FILE

CU2CL_END_C

#endif

/* Includes CU2CL_BLAS_FILE once for each of BLAS's four types, with these macros:

     CU2CL_T, CU2CL_R           the type, and that of its real part
     CU2CL_TYPE                 its cudaDataType
     CU2CL_BLAS(name)           cublasSname, cublasDname, cublasCname or cublasZname
     CU2CL_BLAS_INDEX(name)     the same for a routine that gives an index: cublasIcamax
     CU2CL_BLAS_TO_REAL(name)   for one that gives a real number: cublasScnrm2
     CU2CL_BLAS_BY_REAL(name)   defined for the complex types alone: cublasCsscal */

#define CU2CL_T float
#define CU2CL_R float
#define CU2CL_TYPE CUDA_R_32F
#define CU2CL_BLAS(name) cublasS##name
#define CU2CL_BLAS_INDEX(name) cublasIs##name
#define CU2CL_BLAS_TO_REAL(name) cublasS##name
#include "one_type.h"

#define CU2CL_T double
#define CU2CL_R double
#define CU2CL_TYPE CUDA_R_64F
#define CU2CL_BLAS(name) cublasD##name
#define CU2CL_BLAS_INDEX(name) cublasId##name
#define CU2CL_BLAS_TO_REAL(name) cublasD##name
#include "one_type.h"

#define CU2CL_T cuComplex
#define CU2CL_R float
#define CU2CL_TYPE CUDA_C_32F
#define CU2CL_BLAS(name) cublasC##name
#define CU2CL_BLAS_INDEX(name) cublasIc##name
#define CU2CL_BLAS_TO_REAL(name) cublasSc##name
#define CU2CL_BLAS_BY_REAL(name) cublasCs##name
#include "one_type.h"

#define CU2CL_T cuDoubleComplex
#define CU2CL_R double
#define CU2CL_TYPE CUDA_C_64F
#define CU2CL_BLAS(name) cublasZ##name
#define CU2CL_BLAS_INDEX(name) cublasIz##name
#define CU2CL_BLAS_TO_REAL(name) cublasDz##name
#define CU2CL_BLAS_BY_REAL(name) cublasZd##name
#include "one_type.h"

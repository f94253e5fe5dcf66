/* Of cuFFT's extensions, the plans and transforms that name their types: floats and doubles. */

#ifndef _CUFFTXT_H_
#define _CUFFTXT_H_

#include "cufft.h"

CU2CL_BEGIN_C

/* By data type */
cufftResult cufftXtMakePlanMany(cufftHandle plan, int rank, long long *n, long long *inembed,
                                long long istride, long long idist, cudaDataType inputType,
                                long long *onembed, long long ostride, long long odist,
                                cudaDataType outputType, long long batch, size_t *workSize,
                                cudaDataType executionType);
cufftResult cufftXtExec(cufftHandle plan, void *in, void *out, int direction);

CU2CL_END_C

#endif

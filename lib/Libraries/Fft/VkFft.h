/* The part of VkFFT that cuFFT uses. Its header is very large, so only VkFft.c reads it. */

#ifndef CU2CL_LIBRARIES_FFT_VKFFT_H
#define CU2CL_LIBRARIES_FFT_VKFFT_H

#include "cu2cl/interop.h"

CU2CL_BEGIN_C

/* Transforms of arrays without gaps, one after another. */
typedef struct {
  int Rank;
  /* From the dimension whose elements are neighbours on. */
  long long Sizes[3], Batches;
  int IsDouble, IsReal, IsInverse;
  /* Real rows then have the length of complex ones. A complex transform is in place if it gets one
     place twice. */
  int IsRealInPlace;
  int HasFarOffsets;
} cu2clFftShape;

typedef struct cu2clFft cu2clFft;

/* Builds the kernels. These two return 0, or else VkFFT's code. */
int cu2clFftCreate(cu2clFft **Made, const cu2clFftShape *Shape, cl_context Context,
                   cl_device_id Device);
int cu2clFftEnqueue(cu2clFft *Transform, cl_command_queue Queue, cu2clPlace In, cu2clPlace Out);

void cu2clFftDestroy(cu2clFft *Transform);

CU2CL_END_C

#endif

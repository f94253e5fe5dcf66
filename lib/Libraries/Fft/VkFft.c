#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include "VkFft.h"

#define VKFFT_BACKEND 3
#include <vkFFT.h>

/* VkFFT keeps pointers to these members. */
struct cu2clFft {
  VkFFTApplication Application;
  cu2clFftShape Shape;
  cl_context Context;
  cl_device_id Device;
  cl_mem Buffer, InputBuffer;
  uint64_t Bytes;
};

int cu2clFftCreate(cu2clFft **Made, const cu2clFftShape *Shape, cl_context Context,
                   cl_device_id Device) {
  cu2clFft *Transform = calloc(1, sizeof *Transform);
  if (!Transform)
    return VKFFT_ERROR_MALLOC_FAILED;
  Transform->Shape = *Shape;
  Transform->Context = Context;
  Transform->Device = Device;
  VkFFTConfiguration Options = {.FFTdim = Shape->Rank,
                                .numberBatches = Shape->Batches,
                                .device = &Transform->Device,
                                .context = &Transform->Context,
                                .bufferSize = &Transform->Bytes,
                                .inputBufferSize = &Transform->Bytes,
                                .doublePrecision = Shape->IsDouble,
                                .performR2C = Shape->IsReal,
                                .makeForwardPlanOnly = !Shape->IsInverse,
                                .makeInversePlanOnly = Shape->IsInverse,
                                .isInputFormatted = !Shape->IsRealInPlace,
                                .inverseReturnToInputBuffer = Shape->IsReal && !Shape->IsRealInPlace,
                                .inputBufferStride = {Shape->Sizes[0]},
                                .specifyOffsetsAtLaunch = 1,
                                .useUint64 = Shape->HasFarOffsets,
                                /* Else one row's stray imaginary parts would reach another. */
                                .disableMergeSequencesR2C = Shape->IsInverse};
  Transform->Bytes = (Shape->IsDouble ? 16 : 8) * Shape->Batches;
  for (int Axis = 0; Axis < Shape->Rank; ++Axis) {
    Options.size[Axis] = Shape->Sizes[Axis];
    Transform->Bytes *= Axis == 0 && Shape->IsReal ? Shape->Sizes[0] / 2 + 1 : Shape->Sizes[Axis];
  }
  VkFFTResult Result = initializeVkFFT(&Transform->Application, Options);
  if (Result == VKFFT_SUCCESS)
    *Made = Transform;
  else
    free(Transform);
  return Result;
}

int cu2clFftEnqueue(cu2clFft *Transform, cl_command_queue Queue, cu2clPlace In, cu2clPlace Out) {
  /* VkFFT's "input" is the real side, in both directions. */
  int IsSwapped = Transform->Shape.IsReal && Transform->Shape.IsInverse;
  cu2clPlace Input = IsSwapped ? Out : In, Other = IsSwapped ? In : Out;
  Transform->InputBuffer = Input.buffer;
  Transform->Buffer = Other.buffer;
  VkFFTLaunchParams Launch = {.commandQueue = &Queue,
                              .buffer = &Transform->Buffer,
                              .bufferOffset = Other.offset,
                              .inputBuffer = &Transform->InputBuffer,
                              .inputBufferOffset = Input.offset};
  return VkFFTAppend(&Transform->Application, Transform->Shape.IsInverse ? 1 : -1, &Launch);
}

void cu2clFftDestroy(cu2clFft *Transform) {
  deleteVkFFT(&Transform->Application);
  free(Transform);
}

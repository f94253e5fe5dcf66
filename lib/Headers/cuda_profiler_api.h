/* A customary name for cudaProfilerStart and cudaProfilerStop. */

#include "cuda_runtime_api.h"

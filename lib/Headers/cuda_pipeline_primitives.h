/* A customary name for the primitives of asynchronous copies. */

#include "cuda_pipeline.h"

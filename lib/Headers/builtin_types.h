/* A customary name for the types of the runtime API. */

#include "cuda_runtime_api.h"

/* Every CUDA file already has what this header declares, from cu2cl/prelude.h. */

#include "cuda_runtime.h"

/* Device code already has these functions, from cu2cl/prelude.h. */

#include "cuda_runtime.h"

#ifdef __cplusplus
#include "cu2cl/host_math.h"
#endif

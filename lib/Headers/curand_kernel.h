// cuRAND's device API. Its functions run on the host too.
#pragma once

#include "curand.h"

#ifdef __cplusplus
extern "C++" {
#include "cu2cl/rand/poisson.h"
#include "cu2cl/rand/sobol.h"
}
#endif

// The kinds of diagnostic that cu2cl-nvcc reports itself.

#ifndef CU2CL_NVCC_KINDS_H
#define CU2CL_NVCC_KINDS_H

#include "cu2cl/Support/Diagnostics.h"

namespace cu2cl::diag {
#include "cu2cl/Support/Diagnostics/Input.def"
#include "cu2cl/Support/Diagnostics/Nvcc.def"
} // namespace cu2cl::diag

#endif

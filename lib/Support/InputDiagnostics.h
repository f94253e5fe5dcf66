// The kinds of diagnostic that this library reports.

#ifndef CU2CL_LIB_SUPPORT_INPUTDIAGNOSTICS_H
#define CU2CL_LIB_SUPPORT_INPUTDIAGNOSTICS_H

#include "cu2cl/Support/Diagnostics.h"

namespace cu2cl::diag {
#include "cu2cl/Support/Diagnostics/Input.def"
} // namespace cu2cl::diag

#endif

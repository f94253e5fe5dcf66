// The kinds of diagnostic that the front end and the passes report.

#ifndef CU2CL_SUPPORT_TRANSLATIONDIAGNOSTICS_H
#define CU2CL_SUPPORT_TRANSLATIONDIAGNOSTICS_H

#include "cu2cl/Support/Diagnostics.h"

namespace cu2cl::diag {
#include "cu2cl/Support/Diagnostics/Translation.def"
} // namespace cu2cl::diag

#endif

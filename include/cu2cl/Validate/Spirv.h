// Compiles OpenCL C to SPIR-V.

#ifndef CU2CL_VALIDATE_SPIRV_H
#define CU2CL_VALIDATE_SPIRV_H

#include "cu2cl/Validate/Validate.h"

#include <optional>

namespace cu2cl {

/// Gives a module for 64-bit devices, or reports why there is none.
std::optional<std::string> compileToSpirv(const Translation &Result,
                                          const ValidationOptions &Options, Diagnostics &Diags);

} // namespace cu2cl

#endif

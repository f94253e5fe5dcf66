// What a device must have for each kernel, and the CUDA line that asks for it.

#ifndef CU2CL_LIB_EMIT_REQUIREMENTS_H
#define CU2CL_LIB_EMIT_REQUIREMENTS_H

#include "cu2cl/Abi/Manifest.h"
#include "cu2cl/Emit/Emit.h"

namespace cu2cl::emit {

/// `Contents` has the module's kernels and variables, in the same order.
void addRequirements(const ir::Module &M, const PrintedProgram &Program, const SourceInput &Input,
                     abi::Manifest &Contents);

} // namespace cu2cl::emit

#endif

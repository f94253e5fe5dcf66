// Gives the portable forms of PTX what they share with other statements and functions.

#ifndef CU2CL_LIB_TRANSFORMS_PTX_STATE_H
#define CU2CL_LIB_TRANSFORMS_PTX_STATE_H

#include "cu2cl/IR/Module.h"

namespace cu2cl::ptx {

/// Each function that names `Carry` gets a variable for it. If a chain can cross a call, as it does
/// where each instruction has a wrapper, kernels get the variable and other functions a pointer.
void provideCarry(ir::Module &M, ir::Variable *Carry);

/// Passes the kernel's status word to each `trap`.
void provideStatus(ir::Module &M);

} // namespace cu2cl::ptx

#endif

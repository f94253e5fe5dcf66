// What the tree itself says about which macros can change when the OpenCL C is built.

#ifndef CU2CL_LIB_FRONTEND_MACROS_RETUNING_H
#define CU2CL_LIB_FRONTEND_MACROS_RETUNING_H

#include "cu2cl/IR/Module.h"

namespace cu2cl::frontend {

/// Records that the translation used the value of `Root`, and so of the constants in it.
void fixConstants(ir::Expr *Root);

/// Fixes the macros in the sizes of an array type, or of one that it points to.
void fixSizes(const ir::Type *Ty);

/// A template deduces an array's size as a number. Where such a type meets one that has the size
/// as a macro, the macro is fixed.
void fixSizesThatMustAgree(ir::Module &M);

/// Takes the value from each constant that -D can still change, so that no pass relies on it.
void forgetRetunableValues(ir::Module &M);

} // namespace cu2cl::frontend

#endif

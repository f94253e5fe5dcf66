// Where an import starts: the kernels and device variables that a unit defines.

#ifndef CU2CL_LIB_FRONTEND_DECLS_KERNELS_H
#define CU2CL_LIB_FRONTEND_DECLS_KERNELS_H

#include "Unit.h"

namespace cu2cl::frontend {

/// Functions and variables, templates' patterns and specialisations included.
void forEachDeclaration(const clang::Decl *D,
                        llvm::function_ref<void(const clang::NamedDecl *)> Visit);

/// The qualified name, as an option or the source can write it.
std::string writableName(const clang::NamedDecl *D);

/// Kernels, device functions and device variables, with the instantiations of their templates.
void forEachDeviceDefinition(Unit &U, llvm::function_ref<void(const clang::NamedDecl *)> Visit);

/// Adds the kernels that the options select, and all device variables, to the module.
void importKernels(Unit &U);

void warnOfMissingKernels(Unit &U);

bool isInsideKernel(Unit &U, clang::SourceLocation Loc);

/// Whether an option's `Name` means this kernel.
bool isNamed(const ir::Function *Kernel, llvm::StringRef Name);

} // namespace cu2cl::frontend

#endif

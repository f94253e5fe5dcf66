// What Clang's CUDA host code needs changed before it becomes an object file.

#ifndef CU2CL_LIB_HOST_COMPILE_MODULE_H
#define CU2CL_LIB_HOST_COMPILE_MODULE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

namespace llvm {
class Module;
} // namespace llvm

namespace cu2cl {

constexpr int FirstUserPriority = 101;

/// Registers the kernels before the file's own static initialisers run, since they may launch.
void registerFirst(llvm::Module &Module);

/// Makes a link against NVIDIA's runtime fail. It has the same entry points but cannot read our
/// images, so the program would run with no kernel doing anything.
void requireOurRuntime(llvm::Module &Module);

/// Makes the module take its image from `Symbol`, which the device link defines.
void referToImage(llvm::Module &Module, llvm::StringRef Symbol);

/// Stores `Record` in the object's `UnitRecordSection`.
void storeRecord(llvm::Module &Module, llvm::StringRef Record);

/// Gives external linkage to the chosen variables. Clang makes the host's stand-ins for device
/// variables internal, which hides them from a `cudaMemcpyToSymbol` in another file.
void exportVariables(llvm::Module &Module, llvm::function_ref<bool(llvm::StringRef)> IsChosen);

/// Ties the module's `omp_*` calls to libomp, which runs its parallel regions. Otherwise a libgomp
/// earlier on the link line would answer them, and tell every thread that it is the only one.
void bindToLibomp(llvm::Module &Module);

/// Lets the runtime move the chosen variables. This must follow `requireOurRuntime`.
void askForManagedAddresses(llvm::Module &Module,
                            llvm::function_ref<bool(llvm::StringRef)> IsManaged);

} // namespace cu2cl

#endif

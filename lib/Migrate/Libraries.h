// cuBLAS and its kin. A migrated tree gets the source of those that it calls.

#ifndef CU2CL_MIGRATE_LIBRARIES_H
#define CU2CL_MIGRATE_LIBRARIES_H

#include "CodeBase.h"
#include "cu2cl/Translate/Libraries.h"

namespace cu2cl::migrate {

constexpr llvm::StringLiteral LibrariesFolder = "cu2cl-runtime/libraries";

/// The library that defines one of the unit's undefined symbols, or null.
const CudaLibrary *libraryDefining(const Unit &U, const std::string &Symbol);

bool callsLibrary(const Unit &U, const CudaLibrary &Library);

} // namespace cu2cl::migrate

#endif

// What must hold in a manifest that was read, before anything follows its indices.

#ifndef CU2CL_LIB_ABI_MANIFESTCHECKS_H
#define CU2CL_LIB_ABI_MANIFESTCHECKS_H

#include "cu2cl/Abi/Manifest.h"

namespace cu2cl::abi {

/// These throw std::invalid_argument with the reason.
void ensure(bool Condition, const std::string &Otherwise);
/// Also fills in what a manifest may leave out.
void checkAndComplete(Manifest &Contents);

} // namespace cu2cl::abi

#endif

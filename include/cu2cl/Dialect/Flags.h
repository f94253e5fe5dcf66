// The command line under which Clang reads CUDA as nvcc does.

#ifndef CU2CL_DIALECT_FLAGS_H
#define CU2CL_DIALECT_FLAGS_H

#include "cu2cl/Support/Source.h"

#include <string>
#include <vector>

namespace cu2cl {

/// For the host side and the device side alike: the language, cu2cl's headers, nvcc's macros and
/// its leniencies, then `Input.Flags`.
std::vector<std::string> cudaDialectFlags(const SourceInput &Input);

} // namespace cu2cl

#endif

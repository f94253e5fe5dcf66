// Where the programs find their data.

#ifndef CU2CL_SUPPORT_RESOURCES_H
#define CU2CL_SUPPORT_RESOURCES_H

#include <string>
#include <vector>

namespace cu2cl {

/// The folder above the one that holds this program: it has `bin`, `lib` and `share`.
std::string installPrefix();

/// The CUDA headers.
inline std::string headersDirectory() { return installPrefix() + "/share/cu2cl/include"; }

/// The table of built-in functions, and their OpenCL C helpers.
inline std::string builtinsDirectory() { return installPrefix() + "/share/cu2cl/builtins"; }

/// Where headers are found without any flag: ours, Clang's and the system's.
std::vector<std::string> systemIncludeDirectories();

} // namespace cu2cl

#endif

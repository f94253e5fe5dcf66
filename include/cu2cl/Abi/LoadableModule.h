// What NVRTC and `cu2cl-nvcc -fatbin` give in place of NVIDIA's code, for cuModuleLoad. Programs
// treat PTX as a C string, so it is text: a line with a version and two sizes, a manifest and
// OpenCL C.

#ifndef CU2CL_ABI_LOADABLEMODULE_H
#define CU2CL_ABI_LOADABLEMODULE_H

#include "cu2cl/Abi/Image.h"

#include <optional>

namespace cu2cl::abi {

std::string writeModule(const Image &Parts);

/// Whether the bytes start as a module of any version does. They need not end in a NUL.
bool isModule(const char *Bytes);

/// If there is no result, `Problem` says why.
std::optional<Image> readModule(std::string_view Text, std::string &Problem);

} // namespace cu2cl::abi

#endif

// Macros that go in front of a file to vary its kernels, without reading it.

#ifndef CU2CL_RUNTIME_PROGRAM_PREFIXES_H
#define CU2CL_RUNTIME_PROGRAM_PREFIXES_H

#include "cu2cl/Abi/Manifest.h"

#include <array>
#include <string>

namespace cu2cl::runtime {

/// For a block that is launched as one row: the work-item functions give back its shape.
std::string rowPrefix(const std::array<unsigned, 3> &Block);

/// An OpenCL compiler takes it that pointers to different types never lead to the same memory, and
/// nvcc does not. This lets every type of number alias the others.
std::string aliasingPrefix(bool WithDoubles);

/// Makes each other kernel an inline definition, which a compiler reads but makes no code for.
std::string singleKernelPrefix(const abi::Manifest &Contents, const abi::KernelInfo &Wanted);

/// Whether two pointer types of a manifest point to different types.
bool differAsTypes(std::string_view A, std::string_view B);

} // namespace cu2cl::runtime

#endif

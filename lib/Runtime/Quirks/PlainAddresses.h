// NVIDIA's driver spends a microsecond of every launch on each pointer argument, though all SVM is
// resident anyway. It knows a pointer only by a note in the PTX. Without the note, the same code
// takes the address as a number.

#ifndef CU2CL_RUNTIME_QUIRKS_PLAINADDRESSES_H
#define CU2CL_RUNTIME_QUIRKS_PLAINADDRESSES_H

#include <set>
#include <string>

namespace cu2cl::runtime {

/// Removes the note from each global pointer among the kernels' parameters, and returns their
/// names.
std::set<std::string> passAddressesAsNumbers(std::string &Ptx);

std::string ptxParameterName(const std::string &Kernel, size_t Index);

} // namespace cu2cl::runtime

#endif

// The last step of a build, from objects and libraries.

#ifndef CU2CL_NVCC_LINK_H
#define CU2CL_NVCC_LINK_H

#include "Session.h"

namespace cu2cl::nvcc {

/// Reports each of NVIDIA's closed libraries that the command names.
bool checkLibraries(const Session &Build);

/// Makes a program or a shared library, with its device code linked.
bool linkProgram(Session &Build, Words Files, const std::string &Output);

/// -lib. The members of archives among `Files` are copied.
bool writeArchive(const Session &Build, const Words &Files, const std::string &Output);

} // namespace cu2cl::nvcc

#endif

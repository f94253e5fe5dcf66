// Makes the image that a program carries for one CUDA file.

#ifndef CU2CL_NVCC_IMAGE_H
#define CU2CL_NVCC_IMAGE_H

#include "DeviceUnit.h"
#include "Session.h"

namespace cu2cl::nvcc {

/// Translates, without the warnings that a file has no kernels.
Translation translateUnit(const Session &Build, const DeviceUnit &Unit, Diagnostics &Diags);

/// Whether there are errors, and all are calls of device functions that have no definition.
bool lacksOnlyDefinitions(const Diagnostics &Diags);

/// Also keeps and validates the OpenCL C, if the options ask for that.
std::optional<std::string> makeImage(const Session &Build, const DeviceUnit &Unit,
                                     const Translation &Result);

} // namespace cu2cl::nvcc

#endif

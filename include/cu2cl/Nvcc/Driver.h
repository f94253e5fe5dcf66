// cu2cl-nvcc: takes nvcc's command lines, and builds programs that run on OpenCL.

#ifndef CU2CL_NVCC_DRIVER_H
#define CU2CL_NVCC_DRIVER_H

#include "llvm/ADT/ArrayRef.h"

namespace cu2cl {

/// Takes the arguments after the program's name. Returns 0 when done, 1 when the build fails and 2
/// for wrong usage; with --run, the built program's status.
int runNvcc(llvm::ArrayRef<const char *> Arguments);

} // namespace cu2cl

#endif

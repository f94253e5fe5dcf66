// The translator's side of NVRTC.

#ifndef CU2CL_NVCC_NVRTC_H
#define CU2CL_NVCC_NVRTC_H

#include "Session.h"

namespace cu2cl::nvcc {

/// Reads a request of Abi/Compilation.h from standard input, and prints the answer.
ExitStatus answerNvrtc();

} // namespace cu2cl::nvcc

#endif

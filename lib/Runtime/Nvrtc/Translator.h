// Has cu2cl-nvcc translate a program, in a child process, since the runtime cannot link LLVM.
// Successes are cached, and where there is no translator the cache alone answers.

#ifndef CU2CL_RUNTIME_NVRTC_TRANSLATOR_H
#define CU2CL_RUNTIME_NVRTC_TRANSLATOR_H

#include "cu2cl/Abi/Compilation.h"

#define CU2CL_BUILDING_NVRTC
#include "nvrtc.h"

namespace cu2cl::runtime {

struct Compiled {
  nvrtcResult Status = NVRTC_SUCCESS;
  std::string Log;
  abi::CompileAnswer Answer;
};

Compiled compile(const abi::CompileRequest &Request);

} // namespace cu2cl::runtime

#endif

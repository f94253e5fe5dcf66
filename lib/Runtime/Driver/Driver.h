// What the functions of the driver API share. They stand on those of the runtime API.

#ifndef CU2CL_RUNTIME_DRIVER_DRIVER_H
#define CU2CL_RUNTIME_DRIVER_DRIVER_H

#include "Api/Api.h"
#include "cuda.h"

namespace cu2cl::runtime {

CUresult asDriverError(cudaError_t Error);

/// As `api`. The driver API has no last error.
template <class Function> CUresult driverApi(const char *Name, const Function &Body) {
  return asDriverError(apiWithoutLastError(Name, Body));
}

/// Calls a function of the runtime API, and leaves the last error as it was.
template <class... Parameters, class... Arguments>
CUresult forward(cudaError_t (*Function)(Parameters...), Arguments... Values) {
  cudaError_t Earlier = cudaGetLastError(), Result = Function(Values...);
  cudaGetLastError();
  rememberError(Earlier);
  return asDriverError(Result);
}

/// The same from inside `driverApi`, where an error is a failure.
template <class... Parameters, class... Arguments>
void call(cudaError_t (*Function)(Parameters...), Arguments... Values) {
  Unlocked Scope;
  auto Result = static_cast<cudaError_t>(forward(Function, Values...));
  require(Result == cudaSuccess, Result);
}

inline void *asPointer(CUdeviceptr Address) { return reinterpret_cast<void *>(Address); }
inline cudaArray_t asArray(CUarray Handle) { return reinterpret_cast<cudaArray_t>(Handle); }

} // namespace cu2cl::runtime

#endif

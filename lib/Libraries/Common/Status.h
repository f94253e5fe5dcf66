// Inside a library a failure is an exception, which `guard` turns into the library's status.

#ifndef CU2CL_LIBRARIES_COMMON_STATUS_H
#define CU2CL_LIBRARIES_COMMON_STATUS_H

#include "cuda_runtime_api.h"
#include "library_types.h"

namespace cu2cl::libraries {

/// What a library calls the failures that all have. Each calls success 0.
struct StatusCodes {
  int InvalidValue, NotSupported, NoMemory, ExecutionFailed;
};

/// These fail with the library's InvalidValue, its NotSupported, or a status of its own.
void require(bool Condition);
void requireSupport(bool Condition);
void require(bool Condition, int Status);

/// For a call of the runtime, which has said why it failed.
void check(cudaError_t Result);

/// The object behind a pointer that the caller must supply.
template <class T> T &required(T *Pointer) {
  require(Pointer != nullptr);
  return *Pointer;
}

int runGuarded(const StatusCodes &Codes, void (*Run)(const void *), const void *Body);

template <class Status, class Function>
Status guard(const StatusCodes &Codes, const Function &Body) {
  auto Run = [](const void *Erased) { (*static_cast<const Function *>(Erased))(); };
  return static_cast<Status>(runGuarded(Codes, Run, &Body));
}

/// Starts the current device, or else fails with `Status`.
void startDevice(int Status);

/// For the functions named GetProperty.
int versionPart(libraryPropertyType Part, int Major, int Minor, int Patch);

} // namespace cu2cl::libraries

#endif

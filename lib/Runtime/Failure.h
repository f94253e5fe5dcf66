// How the runtime reports. Inside it an error is an exception, which `api` turns into a code.

#ifndef CU2CL_RUNTIME_FAILURE_H
#define CU2CL_RUNTIME_FAILURE_H

#include "cuda_runtime_api.h"

#include <string>
#include <string_view>

namespace cu2cl::runtime {

struct Failure {
  cudaError_t Code;
  /// Printed on stderr, unless it is empty.
  std::string Reason;
};

[[noreturn]] void fail(cudaError_t Code, std::string Reason = {});

inline void require(bool Condition, cudaError_t Code = cudaErrorInvalidValue) {
  if (!Condition)
    fail(Code);
}

/// The object behind a pointer that the caller of the API must supply.
template <class T> T &required(T *Pointer) {
  require(Pointer != nullptr);
  return *Pointer;
}

/// Prints a line on stderr, but not the same line twice.
void report(const std::string &Message);
void warn(const std::string &Message);

/// Whether CU2CL_LOG asks for a trace.
bool isLogging();
void log(std::string_view Message);

/// The value of an environment variable, which is empty if it is not set.
std::string environment(const char *Name);

} // namespace cu2cl::runtime

#endif

// What host code needs once `cu2cl migrate` has made it plain C++: launches, the stubs that stand
// for kernels, and everything that nvcc includes without being asked.

#ifndef CU2CL_MIGRATED_H
#define CU2CL_MIGRATED_H

// Takes the place of __CUDACC__ and __NVCC__: it is defined in the files that nvcc compiled.
#define CU2CL_MIGRATED 1

#include "prelude.h"
#include "registration.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <type_traits>

// `kernel<<<grid, block>>>(a, b)` is now `CU2CL_LAUNCH(kernel, grid, block)(a, b)`. It ends in an
// ordinary call, so overloads, deduction, default arguments and conversions work as they did.
#define CU2CL_LAUNCH(kernel, ...) ::cu2cl::PendingLaunch(__VA_ARGS__) ? void() : kernel

// The body of a kernel's stub. Takes the stub itself, then its parameters.
#define CU2CL_ENQUEUE(...) ::cu2cl::enqueueKernel(__func__, __VA_ARGS__)

// The body of a kernel that plain C++ cannot launch.
#define CU2CL_REFUSED_KERNEL ::cu2cl::stopAtUnportedKernel(__func__)

// The body of a device function that host code names, but never calls.
#define CU2CL_DEVICE_ONLY ::cu2cl::stopProgram(__func__, "is device code, and the host called it")

// Marks device code that has no OpenCL C, so that it cannot be compiled as host code by mistake.
#define CU2CL_UNPORTED                                                                             \
  _Pragma("GCC error \"this device code was not ported; see cu2cl-report.html\"") cu2cl_unported

// Marks the declaration of a device primitive in the library's headers.
#define CU2CL_PATTERN(kind, pattern)

// Starts the function that registers a file's kernels. Constructors of global objects may launch
// them, so it runs first where the compiler can arrange that.
#ifdef __GNUC__
#define CU2CL_REGISTER_MODULE __attribute__((constructor(101))) static void cu2clRegisterThisFile()
#else
#define CU2CL_REGISTER_MODULE                                                                      \
  static void cu2clRegisterThisFile();                                                             \
  static const bool cu2clThisFileIsRegistered = (cu2clRegisterThisFile(), true);                   \
  static void cu2clRegisterThisFile()
#endif

// Device-only classes may use these in member initialisers. Host code that reads one fails to link.
extern const uint3 threadIdx, blockIdx;
extern const dim3 blockDim, gridDim;
extern const int warpSize;

namespace cu2cl {

[[noreturn]] inline void stopProgram(const char *subject, const char *problem) {
  std::fflush(stdout);
  std::fprintf(stderr, "cu2cl: error: %s %s\n", subject, problem);
  std::abort();
}

[[noreturn]] inline void stopAtUnportedKernel(const char *name) {
  stopProgram(name, "is a kernel that was not ported; see cu2cl-report.html");
}

/// Carries a launch's configuration to the stub that the launch calls.
class PendingLaunch {
public:
  PendingLaunch(dim3 grid, dim3 block, size_t sharedBytes = 0, cudaStream_t stream = nullptr)
      : grid(grid), block(block), sharedBytes(sharedBytes), stream(stream), outer(innermost()) {
    innermost() = this;
  }
  PendingLaunch(const PendingLaunch &) = delete;
  PendingLaunch &operator=(const PendingLaunch &) = delete;

  ~PendingLaunch() {
    if (innermost() != this)
      return;
    innermost() = outer;
    if (!unwinding())
      stopProgram("a launch", "called a function that is not a ported kernel");
  }

  explicit operator bool() const { return false; }

  static void enqueue(const char *name, const void *stub, void **arguments) {
    PendingLaunch *launch = innermost();
    if (!launch)
      stopProgram(name, "is a kernel, and was called without CU2CL_LAUNCH");
    innermost() = launch->outer;
    if (cudaLaunchKernel(stub, launch->grid, launch->block, arguments, launch->sharedBytes,
                         launch->stream) == cudaErrorInvalidDeviceFunction)
      stopAtUnportedKernel(name);
  }

private:
  // The arguments of one launch may make others.
  static PendingLaunch *&innermost() {
    static thread_local PendingLaunch *launch = nullptr;
    return launch;
  }

  static bool unwinding() {
#ifdef __cpp_lib_uncaught_exceptions
    return std::uncaught_exceptions() > 0;
#else
    return std::uncaught_exception();
#endif
  }

  dim3 grid, block;
  size_t sharedBytes;
  cudaStream_t stream;
  PendingLaunch *outer;
};

/// GCC would keep `restrict` in a function type that a template forms.
template <class T> struct Unqualified : std::remove_cv<T> {};
template <class T> struct Unqualified<T *__restrict> : std::remove_cv<T *> {};
template <class T> struct Unqualified<T *const __restrict> : std::remove_cv<T *> {};

/// As a parameter's type, `Pointer` picks one kernel from a set of overloads.
template <class... Parameters> struct KernelStub {
  typedef void (*Pointer)(typename Unqualified<Parameters>::type...);
};

template <class T> void *addressOfBytes(T &object) {
  return &(char &)object; // Only this kind of cast drops `restrict`.
}

template <class... Parameters>
void enqueueKernel(const char *name, typename KernelStub<Parameters...>::Pointer stub,
                   Parameters &...arguments) {
  void *addresses[] = {cu2cl::addressOfBytes(arguments)..., nullptr};
  PendingLaunch::enqueue(name, reinterpret_cast<const void *>(stub), addresses);
}

inline cu2clModule registerImage(const unsigned char *image) { return cu2clLoadImage(image); }

template <class... Parameters>
void registerKernel(cu2clModule module, typename KernelStub<Parameters...>::Pointer stub,
                    const char *symbol) {
  cu2clRegisterKernel(module, reinterpret_cast<const void *>(stub), symbol);
}

template <class T> void registerVariable(cu2clModule module, T &variable, const char *symbol) {
  cu2clRegisterVariable(module, cu2cl::addressOfBytes(variable), symbol);
}

} // namespace cu2cl

#include "migrated_lambdas.h"

#endif

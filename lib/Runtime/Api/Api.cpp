#include "Api.h"

#include "Device/Context.h"

#include <mutex>
#include <stdexcept>
#include <utility>

#include <unistd.h>

namespace cu2cl::runtime {
namespace {

std::mutex RuntimeLock;
thread_local cudaError_t LastError = cudaSuccess;

struct ErrorText {
  const char *Name, *Message;
};

ErrorText describeError(cudaError_t Error) {
  switch (Error) {
#define CU2CL_ERROR(Name, Value, Message)                                                          \
  case Name:                                                                                       \
    return {#Name, Message};
#include "cu2cl/errors.def"
  }
  return {"unrecognized error code", "unrecognized error code"};
}

cudaError_t runCatching(void (*Run)(const void *), const void *Body) {
  try {
    Run(Body);
    return cudaSuccess;
  } catch (const Failure &Error) {
    if (!Error.Reason.empty())
      report(Error.Reason);
    return Error.Code;
  } catch (const std::bad_alloc &) {
    return cudaErrorMemoryAllocation;
  } catch (const std::exception &Error) {
    report(Error.what());
    return cudaErrorUnknown;
  }
}

struct ExitGuard {
  pid_t Process = getpid();

  ~ExitGuard() {
    // A forked child has none of the driver's threads.
    if (getpid() != Process)
      return;
    quietApi([] {
      // Such a driver has run everything already, and its own thread-local objects are gone.
      for (Context *Active : activeContexts())
        if (Active->isUsable() && !Active->Target.has(Quirk::CommandsOnCallersThread))
          Active->synchronize();
    });
  }
};

} // namespace

cudaError_t runApiCall(const char *Name, void (*Run)(const void *), const void *Body) {
  std::lock_guard<std::mutex> Guard(RuntimeLock);
  cudaError_t Result = runCatching(Run, Body);
  if (Name && isLogging())
    log(std::string(Name) + ": " + describeError(Result).Name);
  return Result;
}

cudaError_t rememberError(cudaError_t Result) {
  if (Result != cudaSuccess && Result != cudaErrorNotReady)
    LastError = Result;
  return Result;
}

Unlocked::Unlocked() { RuntimeLock.unlock(); }
Unlocked::~Unlocked() { RuntimeLock.lock(); }

void waitForDevicesAtThreadExit() { thread_local ExitGuard Guard; }

} // namespace cu2cl::runtime

using namespace cu2cl::runtime;

cudaError_t cudaGetLastError() { return std::exchange(LastError, cudaSuccess); }

cudaError_t cudaPeekAtLastError() { return LastError; }

const char *cudaGetErrorName(cudaError_t Error) { return describeError(Error).Name; }

const char *cudaGetErrorString(cudaError_t Error) { return describeError(Error).Message; }

cudaError_t cudaRuntimeGetVersion(int *Version) {
  return api(__func__, [&] { required(Version) = CUDART_VERSION; });
}

cudaError_t cudaDriverGetVersion(int *Version) { return cudaRuntimeGetVersion(Version); }

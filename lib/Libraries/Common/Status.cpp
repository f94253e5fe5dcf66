#include "Status.h"

#include <new>

namespace cu2cl::libraries {
namespace {

/// `Status` counts if `Common` is null.
struct Failure {
  int StatusCodes::*Common;
  int Status;
};

void failUnless(bool Condition, int StatusCodes::*Common, int Status = 0) {
  if (!Condition)
    throw Failure{Common, Status};
}

} // namespace

void require(bool Condition) { failUnless(Condition, &StatusCodes::InvalidValue); }
void requireSupport(bool Condition) { failUnless(Condition, &StatusCodes::NotSupported); }
void require(bool Condition, int Status) { failUnless(Condition, nullptr, Status); }

void check(cudaError_t Result) {
  failUnless(Result != cudaErrorMemoryAllocation, &StatusCodes::NoMemory);
  failUnless(Result == cudaSuccess, &StatusCodes::ExecutionFailed);
}

int runGuarded(const StatusCodes &Codes, void (*Run)(const void *), const void *Body) {
  try {
    Run(Body);
    return 0;
  } catch (const Failure &Error) {
    return Error.Common ? Codes.*Error.Common : Error.Status;
  } catch (const std::bad_alloc &) {
    return Codes.NoMemory;
  }
}

void startDevice(int Status) { require(cudaFree(nullptr) == cudaSuccess, Status); }

int versionPart(libraryPropertyType Part, int Major, int Minor, int Patch) {
  require(Part == MAJOR_VERSION || Part == MINOR_VERSION || Part == PATCH_LEVEL);
  return Part == MAJOR_VERSION ? Major : Part == MINOR_VERSION ? Minor : Patch;
}

} // namespace cu2cl::libraries

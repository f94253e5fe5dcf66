#include "OpenCL.h"

#include "Failure.h"

namespace cu2cl::runtime {

void check(cl_int Status, const char *Action) {
  if (Status == CL_SUCCESS)
    return;
  bool OutOfMemory = Status == CL_MEM_OBJECT_ALLOCATION_FAILURE || Status == CL_OUT_OF_HOST_MEMORY;
  fail(OutOfMemory ? cudaErrorMemoryAllocation : cudaErrorUnknown,
       std::string("OpenCL could not ") + Action + ": " + describeStatus(Status));
}

bool hasEnded(cl_event Command) {
  return query<cl_int>(clGetEventInfo, Command, CL_EVENT_COMMAND_EXECUTION_STATUS) <= CL_COMPLETE;
}

} // namespace cu2cl::runtime

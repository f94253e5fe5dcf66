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

std::string describeStatus(cl_int Status) {
#define NAME(Constant)                                                                             \
  case Constant:                                                                                   \
    return #Constant;
  switch (Status) {
    NAME(CL_DEVICE_NOT_AVAILABLE)
    NAME(CL_COMPILER_NOT_AVAILABLE)
    NAME(CL_MEM_OBJECT_ALLOCATION_FAILURE)
    NAME(CL_OUT_OF_RESOURCES)
    NAME(CL_OUT_OF_HOST_MEMORY)
    NAME(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST)
    NAME(CL_INVALID_VALUE)
    NAME(CL_INVALID_COMMAND_QUEUE)
    NAME(CL_INVALID_MEM_OBJECT)
    NAME(CL_INVALID_KERNEL_NAME)
    NAME(CL_INVALID_ARG_INDEX)
    NAME(CL_INVALID_ARG_VALUE)
    NAME(CL_INVALID_ARG_SIZE)
    NAME(CL_INVALID_KERNEL_ARGS)
    NAME(CL_INVALID_WORK_GROUP_SIZE)
    NAME(CL_INVALID_WORK_ITEM_SIZE)
    NAME(CL_INVALID_GLOBAL_WORK_SIZE)
    NAME(CL_INVALID_OPERATION)
  default:
    return "error " + std::to_string(Status);
  }
#undef NAME
}

} // namespace cu2cl::runtime

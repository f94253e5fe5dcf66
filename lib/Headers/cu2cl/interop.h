/* The OpenCL objects behind the runtime, for moving a program to plain OpenCL piece by piece. The
   runtime keeps owning them. */

#ifndef CU2CL_INTEROP_H
#define CU2CL_INTEROP_H

#include "../driver_types.h"

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#endif
#include <CL/cl.h>

CU2CL_BEGIN_C

/* Of the current device. Either pointer can be null. */
cudaError_t cu2clGetContext(cl_context *context, cl_device_id *device);

/* The stream's in-order queue. Commands that you add to it are ordered with the stream's own. */
cudaError_t cu2clGetQueue(cl_command_queue *queue, cudaStream_t stream);

/* The buffer that holds memory from cudaMalloc, and where in it `devPtr` points. With a null
   `buffer`, this takes any memory that cu2clEnqueue does. */
cudaError_t cu2clGetBuffer(cl_mem *buffer, size_t *offset, const void *devPtr);

typedef struct cu2clPlace {
  cl_mem buffer;
  size_t offset;
} cu2clPlace;

/* Adds commands to `queue`, and returns CL_SUCCESS or an error. It must not call CUDA. */
typedef cl_int (*cu2clCommands)(cl_command_queue queue, const cu2clPlace *places, void *data);

/* Treats `commands` like a launch. It gets the place of each pointer, which may also lead to
   managed or pinned memory, and a capture calls it at each launch of the graph. `release`, unless
   null, gets `data` after the last call, or after a failure. */
cudaError_t cu2clEnqueue(cudaStream_t stream, const void *const *pointers, size_t count,
                         cu2clCommands commands, void *data, void (*release)(void *));

CU2CL_END_C

#endif

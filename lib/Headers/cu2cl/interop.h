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

/* The buffer that holds memory from cudaMalloc, and where in it `devPtr` points. */
cudaError_t cu2clGetBuffer(cl_mem *buffer, size_t *offset, const void *devPtr);

CU2CL_END_C

#endif

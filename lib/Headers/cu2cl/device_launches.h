// The part of the runtime API that kernels can call. Queued launches run one after another, each
// with all that it launches, so streams and events have nothing left to order.

#ifndef CU2CL_DEVICE_LAUNCHES_H
#define CU2CL_DEVICE_LAUNCHES_H

#include "launch_queue.h"

CU2CL_PATTERN(pure, "(__global void *)$launches") void *cu2cl_launches();
CU2CL_PATTERN(effect, "(*$error)") int cu2cl_last_error();
CU2CL_PATTERN(effect, "(void)(*$error = $0)") void cu2cl_set_last_error(int error);

__device__ inline cudaError_t cu2cl_remember(cudaError_t error) {
  if (error != cudaSuccess)
    cu2cl_set_last_error(error);
  return error;
}

// Returns the place for the arguments, or null.
__device__ inline void *cu2cl_queue_launch(long kernel, dim3 grid, dim3 block, size_t shared_bytes,
                                           cudaStream_t stream, unsigned argument_bytes) {
  if (grid.x - 1 >= 0x7fffffff || grid.y - 1 >= 65535 || grid.z - 1 >= 65535 ||
      block.x - 1 >= 1024 || block.y - 1 >= 1024 || block.z - 1 >= 64 ||
      block.x * block.y * block.z > 1024) {
    cu2cl_set_last_error(cudaErrorInvalidConfiguration);
    return nullptr;
  }
  cu2cl_launch_queue *queue = (cu2cl_launch_queue *)cu2cl_launches();
  unsigned units = 1 + (argument_bytes + cu2cl_launch_unit - 1) / cu2cl_launch_unit;
  unsigned first = queue->mostUnits;
  if (atomicAdd(&queue->launches, 1) < queue->mostLaunches)
    first = atomicAdd(&queue->units, units);
  if (first + units > queue->mostUnits) {
    atomicAdd(&queue->lost, 1);
    cu2cl_set_last_error(cudaErrorLaunchPendingCountExceeded);
    return nullptr;
  }
  char *place = (char *)cu2cl_launches() + (1 + (size_t)first) * cu2cl_launch_unit;
  *(cu2cl_queued_launch *)place = {(unsigned long long)kernel,     {grid.x, grid.y, grid.z},
                                   {block.x, block.y, block.z},    (unsigned)shared_bytes,
                                   stream == cudaStreamTailLaunch, units};
  return place + cu2cl_launch_unit;
}

__device__ inline cudaError_t cu2cl_queue_transfer(long kind, void *to, size_t from, size_t bytes,
                                                   cudaStream_t stream) {
  void *place = cu2cl_queue_launch(kind, 1, 1, 0, stream, sizeof(cu2cl_queued_transfer));
  if (!place)
    return cudaErrorLaunchPendingCountExceeded;
  *(cu2cl_queued_transfer *)place = {(size_t)to, from, bytes};
  return cudaSuccess;
}

__device__ inline cudaError_t cu2cl_builtin_cudaMemcpyAsync(void *to, const void *from,
                                                            size_t bytes, cudaMemcpyKind kind,
                                                            cudaStream_t stream) {
  if (kind != cudaMemcpyDeviceToDevice)
    return cu2cl_remember(cudaErrorInvalidMemcpyDirection);
  return cu2cl_queue_transfer(cu2cl_queued_copy, to, (size_t)from, bytes, stream);
}

__device__ inline cudaError_t cu2cl_builtin_cudaMemsetAsync(void *to, int byte, size_t bytes,
                                                            cudaStream_t stream) {
  return cu2cl_queue_transfer(cu2cl_queued_fill, to, (unsigned char)byte, bytes, stream);
}

__device__ inline cudaError_t cu2cl_builtin_cudaPeekAtLastError() {
  int error = cu2cl_last_error();
  if (error == cudaErrorLaunchPendingCountExceeded)
    atomicOr(&((cu2cl_launch_queue *)cu2cl_launches())->noticed, 1);
  return (cudaError_t)error;
}

__device__ inline cudaError_t cu2cl_builtin_cudaGetLastError() {
  cudaError_t error = cu2cl_builtin_cudaPeekAtLastError();
  cu2cl_set_last_error(cudaSuccess);
  return error;
}

__device__ inline const char *cu2cl_builtin_cudaGetErrorName(cudaError_t error) {
  switch (error) {
#define CU2CL_ERROR(Name, Value, Message)                                                          \
  case Name:                                                                                       \
    return #Name;
#include "errors.def"
  }
  return "unrecognized error code";
}

__device__ inline const char *cu2cl_builtin_cudaGetErrorString(cudaError_t error) {
  switch (error) {
#define CU2CL_ERROR(Name, Value, Message)                                                          \
  case Name:                                                                                       \
    return Message;
#include "errors.def"
  }
  return "unrecognized error code";
}

__device__ inline cudaError_t cu2cl_builtin_cudaGetDevice(int *device) {
  *device = ((cu2cl_launch_queue *)cu2cl_launches())->device;
  return cudaSuccess;
}

__device__ inline cudaError_t cu2cl_builtin_cudaMalloc(void **memory, size_t bytes) {
  *memory = malloc(bytes);
  return cu2cl_remember(*memory || !bytes ? cudaSuccess : cudaErrorMemoryAllocation);
}

__device__ inline cudaError_t cu2cl_builtin_cudaFree(void *memory) {
  free(memory);
  return cudaSuccess;
}

__device__ inline cudaError_t cu2cl_builtin_cudaStreamCreateWithFlags(cudaStream_t *stream,
                                                                      unsigned flags) {
  *stream = cudaStreamPerThread;
  return cu2cl_remember(flags == cudaStreamNonBlocking ? cudaSuccess : cudaErrorInvalidValue);
}

__device__ inline cudaError_t cu2cl_builtin_cudaEventCreateWithFlags(cudaEvent_t *event,
                                                                     unsigned flags) {
  *event = (cudaEvent_t)1;
  return cu2cl_remember(flags & cudaEventDisableTiming ? cudaSuccess : cudaErrorInvalidValue);
}

__device__ inline cudaError_t cu2cl_builtin_cudaStreamDestroy(cudaStream_t) { return cudaSuccess; }
__device__ inline cudaError_t cu2cl_builtin_cudaEventDestroy(cudaEvent_t) { return cudaSuccess; }

__device__ inline cudaError_t cu2cl_builtin_cudaEventRecord(cudaEvent_t, cudaStream_t) {
  return cudaSuccess;
}

__device__ inline cudaError_t cu2cl_builtin_cudaStreamWaitEvent(cudaStream_t, cudaEvent_t,
                                                                unsigned) {
  return cudaSuccess;
}

#endif

/* Markers for NVIDIA's profilers. As when no profiler is attached, they do nothing. */

#ifndef CU2CL_NVTOOLSEXT_H
#define CU2CL_NVTOOLSEXT_H

#include <stdint.h>

#define NVTX_NO_PUSH_POP_TRACKING (-2)

typedef uint64_t nvtxRangeId_t;

static __inline__ void nvtxMarkA(const char *message) { (void)message; }

static __inline__ int nvtxRangePushA(const char *message) {
  (void)message;
  return NVTX_NO_PUSH_POP_TRACKING;
}

static __inline__ int nvtxRangePop(void) { return NVTX_NO_PUSH_POP_TRACKING; }

static __inline__ nvtxRangeId_t nvtxRangeStartA(const char *message) {
  (void)message;
  return 0;
}

static __inline__ void nvtxRangeEnd(nvtxRangeId_t range) { (void)range; }

#define nvtxMark nvtxMarkA
#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA

#endif

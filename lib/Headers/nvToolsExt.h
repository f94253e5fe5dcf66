/* Markers for NVIDIA's profilers. As when no profiler is attached, they do nothing. */

#ifndef CU2CL_NVTOOLSEXT_H
#define CU2CL_NVTOOLSEXT_H

#include <stddef.h>
#include <stdint.h>

#define NVTX_VERSION 3
#define NVTX_NO_PUSH_POP_TRACKING (-2)
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))

typedef uint64_t nvtxRangeId_t;
typedef struct nvtxDomainRegistration_st *nvtxDomainHandle_t;
typedef struct nvtxStringRegistration_st *nvtxStringHandle_t;

typedef enum nvtxColorType_t { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB } nvtxColorType_t;

typedef enum nvtxMessageType_t {
  NVTX_MESSAGE_UNKNOWN,
  NVTX_MESSAGE_TYPE_ASCII,
  NVTX_MESSAGE_TYPE_UNICODE,
  NVTX_MESSAGE_TYPE_REGISTERED
} nvtxMessageType_t;

typedef enum nvtxPayloadType_t {
  NVTX_PAYLOAD_UNKNOWN,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT64,
  NVTX_PAYLOAD_TYPE_INT64,
  NVTX_PAYLOAD_TYPE_DOUBLE,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT32,
  NVTX_PAYLOAD_TYPE_INT32,
  NVTX_PAYLOAD_TYPE_FLOAT
} nvtxPayloadType_t;

typedef struct nvtxEventAttributes_v2 {
  uint16_t version, size;
  uint32_t category;
  int32_t colorType;
  uint32_t color;
  int32_t payloadType, reserved0;
  union {
    uint64_t ullValue;
    int64_t llValue;
    double dValue;
    uint32_t uiValue;
    int32_t iValue;
    float fValue;
  } payload;
  int32_t messageType;
  union {
    const char *ascii;
    const wchar_t *unicode;
    nvtxStringHandle_t registered;
  } message;
} nvtxEventAttributes_t;

#define CU2CL_UNUSED(Type, name) Type name __attribute__((unused))
#define CU2CL_NVTX_1(Result, Name, First, value)                                                   \
  static __inline__ Result Name(CU2CL_UNUSED(First, first)) { return value; }
#define CU2CL_NVTX_2(Result, Name, First, Second, value)                                           \
  static __inline__ Result Name(CU2CL_UNUSED(First, first), CU2CL_UNUSED(Second, second)) {        \
    return value;                                                                                  \
  }

/* clang-format off */
CU2CL_NVTX_1(void, nvtxInitialize, const void *, )
CU2CL_NVTX_1(void, nvtxMarkA, const char *, )
CU2CL_NVTX_1(void, nvtxMarkEx, const nvtxEventAttributes_t *, )
CU2CL_NVTX_1(int, nvtxRangePushA, const char *, NVTX_NO_PUSH_POP_TRACKING)
CU2CL_NVTX_1(int, nvtxRangePushEx, const nvtxEventAttributes_t *, NVTX_NO_PUSH_POP_TRACKING)
CU2CL_NVTX_1(nvtxRangeId_t, nvtxRangeStartA, const char *, 0)
CU2CL_NVTX_1(nvtxRangeId_t, nvtxRangeStartEx, const nvtxEventAttributes_t *, 0)
CU2CL_NVTX_1(void, nvtxRangeEnd, nvtxRangeId_t, )
CU2CL_NVTX_2(void, nvtxNameCategoryA, uint32_t, const char *, )
CU2CL_NVTX_2(void, nvtxNameOsThreadA, uint32_t, const char *, )
CU2CL_NVTX_1(nvtxDomainHandle_t, nvtxDomainCreateA, const char *, NULL)
CU2CL_NVTX_1(void, nvtxDomainDestroy, nvtxDomainHandle_t, )
CU2CL_NVTX_2(nvtxStringHandle_t, nvtxDomainRegisterStringA, nvtxDomainHandle_t, const char *, NULL)
CU2CL_NVTX_2(void, nvtxDomainMarkEx, nvtxDomainHandle_t, const nvtxEventAttributes_t *, )
CU2CL_NVTX_2(int, nvtxDomainRangePushEx, nvtxDomainHandle_t, const nvtxEventAttributes_t *, NVTX_NO_PUSH_POP_TRACKING)
CU2CL_NVTX_1(int, nvtxDomainRangePop, nvtxDomainHandle_t, NVTX_NO_PUSH_POP_TRACKING)
CU2CL_NVTX_2(nvtxRangeId_t, nvtxDomainRangeStartEx, nvtxDomainHandle_t, const nvtxEventAttributes_t *, 0)
CU2CL_NVTX_2(void, nvtxDomainRangeEnd, nvtxDomainHandle_t, nvtxRangeId_t, )
/* clang-format on */

static __inline__ int nvtxRangePop(void) { return NVTX_NO_PUSH_POP_TRACKING; }

#define nvtxMark nvtxMarkA
#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxNameCategory nvtxNameCategoryA
#define nvtxNameOsThread nvtxNameOsThreadA
#define nvtxDomainCreate nvtxDomainCreateA

#endif

/* NVRTC, which here runs cu2cl's translator. docs/driver-api.md says what a program then needs. */

#ifndef __NVRTC_H__
#define __NVRTC_H__

#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif

#define CU2CL_NVRTC_RESULTS(X)                                                                     \
  X(NVRTC_SUCCESS)                                                                                 \
  X(NVRTC_ERROR_OUT_OF_MEMORY)                                                                     \
  X(NVRTC_ERROR_PROGRAM_CREATION_FAILURE)                                                          \
  X(NVRTC_ERROR_INVALID_INPUT)                                                                     \
  X(NVRTC_ERROR_INVALID_PROGRAM)                                                                   \
  X(NVRTC_ERROR_INVALID_OPTION)                                                                    \
  X(NVRTC_ERROR_COMPILATION)                                                                       \
  X(NVRTC_ERROR_BUILTIN_OPERATION_FAILURE)                                                         \
  X(NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION)                                             \
  X(NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION)                                               \
  X(NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID)                                                         \
  X(NVRTC_ERROR_INTERNAL_ERROR)

#define CU2CL_ENUMERATOR(name) name,
typedef enum {
  CU2CL_NVRTC_RESULTS(CU2CL_ENUMERATOR) NVRTC_ERROR_TIME_FILE_WRITE_FAILED
} nvrtcResult;
#undef CU2CL_ENUMERATOR

typedef struct _nvrtcProgram *nvrtcProgram;

const char *nvrtcGetErrorString(nvrtcResult result);
nvrtcResult nvrtcVersion(int *major, int *minor);
nvrtcResult nvrtcGetNumSupportedArchs(int *numArchs);
nvrtcResult nvrtcGetSupportedArchs(int *supportedArchs);
nvrtcResult nvrtcCreateProgram(nvrtcProgram *prog, const char *src, const char *name,
                               int numHeaders, const char *const *headers,
                               const char *const *includeNames);
nvrtcResult nvrtcDestroyProgram(nvrtcProgram *prog);
nvrtcResult nvrtcAddNameExpression(nvrtcProgram prog, const char *nameExpression);
nvrtcResult nvrtcCompileProgram(nvrtcProgram prog, int numOptions, const char *const *options);
nvrtcResult nvrtcGetLoweredName(nvrtcProgram prog, const char *nameExpression,
                                const char **loweredName);
nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram prog, size_t *size);
nvrtcResult nvrtcGetProgramLog(nvrtcProgram prog, char *log);
nvrtcResult nvrtcGetPTXSize(nvrtcProgram prog, size_t *size);
nvrtcResult nvrtcGetPTX(nvrtcProgram prog, char *ptx);
nvrtcResult nvrtcGetCUBINSize(nvrtcProgram prog, size_t *size);
nvrtcResult nvrtcGetCUBIN(nvrtcProgram prog, char *cubin);

/* Tells the library which installation of cu2cl the program was built with. */
#ifndef CU2CL_BUILDING_NVRTC
__attribute__((weak)) const char *cu2clNvrtcHeader = __FILE__;
#endif

#ifdef __cplusplus
}
#endif

#if defined(__cplusplus) && !defined(CU2CL_BUILDING_NVRTC)
#include <cxxabi.h>
#include <string>
#include <typeinfo>

inline nvrtcResult nvrtcGetTypeName(const std::type_info &type, std::string *result) {
  char *name = abi::__cxa_demangle(type.name(), NULL, NULL, NULL);
  if (!name)
    return NVRTC_ERROR_INTERNAL_ERROR;
  *result = name;
  free(name);
  return NVRTC_SUCCESS;
}

#if defined(__GXX_RTTI) || defined(__cpp_rtti)
template <class> struct cu2clNamed {};

template <class T> nvrtcResult nvrtcGetTypeName(std::string *result) {
  /* typeid drops qualifiers and references, but not those of a template's argument. */
  nvrtcResult status = nvrtcGetTypeName(typeid(cu2clNamed<T>), result);
  if (status == NVRTC_SUCCESS) {
    size_t first = result->find('<') + 1, last = result->find_last_not_of(' ', result->size() - 2);
    *result = result->substr(first, last + 1 - first);
  }
  return status;
}
#endif
#endif

#endif

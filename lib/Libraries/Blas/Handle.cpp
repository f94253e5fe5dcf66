// Handles, statuses and copies.

#include "Call.h"

using namespace cu2cl::libraries;
using blas::Codes;

namespace {

template <class Function> cublasStatus_t api(cublasHandle_t Handle, const Function &Body) {
  return Handle ? guard<cublasStatus_t>(Codes, Body) : CUBLAS_STATUS_NOT_INITIALIZED;
}

struct StatusText {
  const char *Name, *Message;
};

StatusText describe(cublasStatus_t Status) {
  switch (Status) {
#define CU2CL_STATUS(Name, Message)                                                                \
  case CUBLAS_STATUS_##Name:                                                                       \
    return {"CUBLAS_STATUS_" #Name, Message};
    CU2CL_STATUS(SUCCESS, "success")
    CU2CL_STATUS(NOT_INITIALIZED, "the library was not initialized")
    CU2CL_STATUS(ALLOC_FAILED, "the resource allocation failed")
    CU2CL_STATUS(INVALID_VALUE, "an unsupported value or parameter was passed to the function")
    CU2CL_STATUS(ARCH_MISMATCH,
                 "the function requires an architectural feature absent from the device")
    CU2CL_STATUS(MAPPING_ERROR, "an access to GPU memory space failed")
    CU2CL_STATUS(EXECUTION_FAILED, "the function failed to launch on the GPU")
    CU2CL_STATUS(INTERNAL_ERROR, "an internal operation failed")
    CU2CL_STATUS(NOT_SUPPORTED, "the requested functionality is not supported")
    CU2CL_STATUS(LICENSE_ERROR, "the license check failed")
  }
  return {"<unknown>", "<unknown>"};
}

/// Without a stream it waits for the copy.
cublasStatus_t copyMatrix(int Rows, int Columns, int Size, const void *From, int FromLd, void *To,
                          int ToLd, const cudaStream_t *Stream = nullptr) {
  if (Rows < 0 || Columns < 0 || Size <= 0 || FromLd <= 0 || ToLd <= 0)
    return CUBLAS_STATUS_INVALID_VALUE;
  size_t Width = size_t(Rows) * Size, Height = Columns;
  size_t FromPitch = size_t(FromLd) * Size, ToPitch = size_t(ToLd) * Size;
  if (Columns <= 1 || (FromLd == Rows && ToLd == Rows)) {
    FromPitch = ToPitch = Width *= Height;
    Height = 1;
  }
  if (Width == 0)
    return CUBLAS_STATUS_SUCCESS;
  cudaError_t Result =
      Stream ? cudaMemcpy2DAsync(To, ToPitch, From, FromPitch, Width, Height, cudaMemcpyDefault,
                                 *Stream)
             : cudaMemcpy2D(To, ToPitch, From, FromPitch, Width, Height, cudaMemcpyDefault);
  return Result == cudaSuccess ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_MAPPING_ERROR;
}

} // namespace

cublasStatus_t cublasCreate_v2(cublasHandle_t *Handle) {
  return guard<cublasStatus_t>(Codes, [&] {
    startDevice(CUBLAS_STATUS_NOT_INITIALIZED);
    cublasHandle_t &Out = required(Handle);
    Out = new cublasContext;
  });
}

cublasStatus_t cublasDestroy_v2(cublasHandle_t Handle) {
  return api(Handle, [&] { delete Handle; });
}

cublasStatus_t cublasGetVersion_v2(cublasHandle_t, int *Version) {
  return guard<cublasStatus_t>(Codes, [&] { required(Version) = CUBLAS_VERSION; });
}

cublasStatus_t cublasGetProperty(libraryPropertyType Type, int *Value) {
  return guard<cublasStatus_t>(Codes, [&] {
    required(Value) = versionPart(Type, CUBLAS_VER_MAJOR, CUBLAS_VER_MINOR, CUBLAS_VER_PATCH);
  });
}

size_t cublasGetCudartVersion() { return CUDART_VERSION; }
const char *cublasGetStatusName(cublasStatus_t Status) { return describe(Status).Name; }
const char *cublasGetStatusString(cublasStatus_t Status) { return describe(Status).Message; }

cublasStatus_t cublasSetStream_v2(cublasHandle_t Handle, cudaStream_t Stream) {
  return api(Handle, [&] { Handle->Stream = Stream; });
}

cublasStatus_t cublasGetStream_v2(cublasHandle_t Handle, cudaStream_t *Stream) {
  return api(Handle, [&] { required(Stream) = Handle->Stream; });
}

cublasStatus_t cublasSetPointerMode_v2(cublasHandle_t Handle, cublasPointerMode_t Mode) {
  return api(Handle, [&] {
    require(Mode == CUBLAS_POINTER_MODE_HOST || Mode == CUBLAS_POINTER_MODE_DEVICE);
    Handle->PointerMode = Mode;
  });
}

cublasStatus_t cublasGetPointerMode_v2(cublasHandle_t Handle, cublasPointerMode_t *Mode) {
  return api(Handle, [&] { required(Mode) = Handle->PointerMode; });
}

cublasStatus_t cublasSetMathMode(cublasHandle_t Handle, cublasMath_t Mode) {
  return api(Handle, [&] {
    require(unsigned(Mode & ~CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION) <=
            CUBLAS_TF32_TENSOR_OP_MATH);
    Handle->MathMode = Mode;
  });
}

cublasStatus_t cublasGetMathMode(cublasHandle_t Handle, cublasMath_t *Mode) {
  return api(Handle, [&] { required(Mode) = Handle->MathMode; });
}

cublasStatus_t cublasSetAtomicsMode(cublasHandle_t Handle, cublasAtomicsMode_t Mode) {
  return api(Handle, [&] { Handle->AtomicsMode = Mode; });
}

cublasStatus_t cublasGetAtomicsMode(cublasHandle_t Handle, cublasAtomicsMode_t *Mode) {
  return api(Handle, [&] { required(Mode) = Handle->AtomicsMode; });
}

cublasStatus_t cublasSetWorkspace_v2(cublasHandle_t Handle, void *Workspace, size_t) {
  return api(Handle, [&] { require(reinterpret_cast<uintptr_t>(Workspace) % 256 == 0); });
}

/// CU2CL_LOG traces the launches instead.
cublasStatus_t cublasLoggerConfigure(int, int, int, const char *) { return CUBLAS_STATUS_SUCCESS; }

#define CU2CL_COPIES(Verb)                                                                         \
  cublasStatus_t cublas##Verb##Vector(int Count, int Size, const void *From, int FromStep,         \
                                      void *To, int ToStep) {                                      \
    return copyMatrix(1, Count, Size, From, FromStep, To, ToStep);                                 \
  }                                                                                                \
  cublasStatus_t cublas##Verb##VectorAsync(int Count, int Size, const void *From, int FromStep,    \
                                           void *To, int ToStep, cudaStream_t Stream) {            \
    return copyMatrix(1, Count, Size, From, FromStep, To, ToStep, &Stream);                        \
  }                                                                                                \
  cublasStatus_t cublas##Verb##Matrix(int Rows, int Columns, int Size, const void *From,           \
                                      int FromLd, void *To, int ToLd) {                            \
    return copyMatrix(Rows, Columns, Size, From, FromLd, To, ToLd);                                \
  }                                                                                                \
  cublasStatus_t cublas##Verb##MatrixAsync(int Rows, int Columns, int Size, const void *From,      \
                                           int FromLd, void *To, int ToLd, cudaStream_t Stream) {  \
    return copyMatrix(Rows, Columns, Size, From, FromLd, To, ToLd, &Stream);                       \
  }
CU2CL_COPIES(Set)
CU2CL_COPIES(Get)

// cuBLASLt's handles and descriptors.

#include "Call.h"
#include "cublasLt.h"

#include <cstring>
#include <memory>

using namespace cu2cl::libraries;
using blas::Codes;

namespace {

template <class Function> cublasStatus_t api(const Function &Body) {
  return guard<cublasStatus_t>(Codes, Body);
}

/// A descriptor's `Sizes` has a digit for each attribute: its bytes, or 0 if we lack it.
size_t sizeOfAttribute(const char *Sizes, unsigned Attribute) {
  require(Attribute < std::strlen(Sizes) && Sizes[Attribute] != '0');
  return Sizes[Attribute] - '0';
}

template <class Descriptor, class Init, class... Arguments>
cublasStatus_t create(Descriptor **Out, Init Initialize, Arguments... Given) {
  return api([&] {
    auto Made = std::make_unique<Descriptor>();
    cublasStatus_t Status = Initialize(Made.get(), Given...);
    require(Status == CUBLAS_STATUS_SUCCESS, Status);
    Descriptor *&Place = required(Out);
    Place = Made.release();
  });
}

} // namespace

#define CU2CL_DESCRIPTOR(Name, Attribute, Sizes)                                                   \
  cublasStatus_t Name##Destroy(Name##_t Descriptor) {                                              \
    return api([&] { delete Descriptor; });                                                        \
  }                                                                                                \
  cublasStatus_t Name##SetAttribute(Name##_t Descriptor, Attribute Which, const void *Value,       \
                                    size_t Bytes) {                                                \
    return api([&] {                                                                               \
      require(Descriptor && Value && Bytes == sizeOfAttribute(Sizes, Which));                      \
      std::memcpy(&Descriptor->data[Which], Value, Bytes);                                         \
    });                                                                                            \
  }                                                                                                \
  cublasStatus_t Name##GetAttribute(Name##_t Descriptor, Attribute Which, void *Value,             \
                                    size_t Bytes, size_t *Written) {                               \
    return api([&] {                                                                               \
      size_t Size = sizeOfAttribute(Sizes, Which);                                                 \
      require(Descriptor && (Bytes == 0 ? Written != nullptr : Value && Bytes == Size));           \
      if (Bytes != 0)                                                                              \
        std::memcpy(Value, &Descriptor->data[Which], Size);                                        \
      if (Written)                                                                                 \
        *Written = Size;                                                                           \
    });                                                                                            \
  }
CU2CL_DESCRIPTOR(cublasLtMatrixLayout, cublasLtMatrixLayoutAttribute_t, "4488848")
CU2CL_DESCRIPTOR(cublasLtMatmulDesc, cublasLtMatmulDescAttributes_t, "444444048088880408888840014")
CU2CL_DESCRIPTOR(cublasLtMatmulPreference, cublasLtMatmulPreferenceAttributes_t, "4804044444008")
CU2CL_DESCRIPTOR(cublasLtMatrixTransformDesc, cublasLtMatrixTransformDescAttributes_t, "4444")

cublasStatus_t cublasLtMatrixLayoutInit(cublasLtMatrixLayout_t Descriptor, cudaDataType Type,
                                        uint64_t Rows, uint64_t Columns, int64_t Ld) {
  return api(
      [&] { required(Descriptor) = {{Type, CUBLASLT_ORDER_COL, Rows, Columns, uint64_t(Ld), 1}}; });
}

cublasStatus_t cublasLtMatmulDescInit(cublasLtMatmulDesc_t Descriptor, cublasComputeType_t Compute,
                                      cudaDataType Scalars) {
  return api([&] {
    uint64_t *Attributes = (required(Descriptor) = {{Compute, Scalars}}).data;
    Attributes[CUBLASLT_MATMUL_DESC_EPILOGUE] = CUBLASLT_EPILOGUE_DEFAULT;
    Attributes[CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE] = UINT32_MAX;
    Attributes[CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_DATA_TYPE] = UINT32_MAX;
  });
}

cublasStatus_t cublasLtMatmulPreferenceInit(cublasLtMatmulPreference_t Descriptor) {
  return api([&] { required(Descriptor) = {}; });
}

cublasStatus_t cublasLtMatrixTransformDescInit(cublasLtMatrixTransformDesc_t Descriptor,
                                               cudaDataType Scalars) {
  return api([&] { required(Descriptor) = {{Scalars}}; });
}

cublasStatus_t cublasLtMatrixLayoutCreate(cublasLtMatrixLayout_t *Out, cudaDataType Type,
                                          uint64_t Rows, uint64_t Columns, int64_t Ld) {
  return create(Out, cublasLtMatrixLayoutInit, Type, Rows, Columns, Ld);
}

cublasStatus_t cublasLtMatmulDescCreate(cublasLtMatmulDesc_t *Out, cublasComputeType_t Compute,
                                        cudaDataType Scalars) {
  return create(Out, cublasLtMatmulDescInit, Compute, Scalars);
}

cublasStatus_t cublasLtMatmulPreferenceCreate(cublasLtMatmulPreference_t *Out) {
  return create(Out, cublasLtMatmulPreferenceInit);
}

cublasStatus_t cublasLtMatrixTransformDescCreate(cublasLtMatrixTransformDesc_t *Out,
                                                 cudaDataType Scalars) {
  return create(Out, cublasLtMatrixTransformDescInit, Scalars);
}

cublasStatus_t cublasLtCreate(cublasLtHandle_t *Handle) {
  return cublasCreate_v2(reinterpret_cast<cublasHandle_t *>(Handle));
}

cublasStatus_t cublasLtDestroy(cublasLtHandle_t Handle) {
  return cublasDestroy_v2(reinterpret_cast<cublasHandle_t>(Handle));
}

size_t cublasLtGetVersion() { return CUBLAS_VERSION; }
size_t cublasLtGetCudartVersion() { return cublasGetCudartVersion(); }
const char *cublasLtGetStatusName(cublasStatus_t Status) { return cublasGetStatusName(Status); }
const char *cublasLtGetStatusString(cublasStatus_t Status) { return cublasGetStatusString(Status); }

cublasStatus_t cublasLtGetProperty(libraryPropertyType Type, int *Value) {
  return cublasGetProperty(Type, Value);
}

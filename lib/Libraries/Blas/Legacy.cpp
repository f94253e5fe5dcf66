// cublas.h. Each routine calls its `_v2` form, with the arguments converted by their types.

#include "Call.h"
#include "cublas.h"

#include <atomic>
#include <cctype>
#include <string_view>

namespace cu2cl::libraries::blas {
namespace {

/// It is never destroyed, since the driver may be gone by then.
cublasHandle_t legacyHandle() {
  static auto *Handle = new cublasContext;
  return Handle;
}

std::atomic<cublasStatus_t> LastError = CUBLAS_STATUS_SUCCESS;

cublasStatus_t remember(cublasStatus_t Status) { return LastError = Status; }

/// In the order of the enumerators.
constexpr std::string_view lettersOf(cublasOperation_t) { return "NTC"; }
constexpr std::string_view lettersOf(cublasFillMode_t) { return "LU"; }
constexpr std::string_view lettersOf(cublasDiagType_t) { return "NU"; }
constexpr std::string_view lettersOf(cublasSideMode_t) { return "LR"; }

template <class To, class From> To convert(From &Argument, bool &IsValid) {
  if constexpr (std::is_same_v<From, char>) {
    size_t Position = lettersOf(To()).find(std::toupper(static_cast<unsigned char>(Argument)));
    IsValid &= Position != std::string_view::npos;
    return static_cast<To>(IsValid ? Position : 0);
  } else if constexpr (std::is_convertible_v<From, To>) {
    return Argument;
  } else {
    return &Argument;
  }
}

template <class... Parameters, class... Arguments>
auto callV2(cublasStatus_t (*Routine)(cublasHandle_t, Parameters...), Arguments... Given) {
  if constexpr (sizeof...(Parameters) > sizeof...(Arguments)) {
    using Last = typename Signature<void(Parameters...)>::template Parameter<sizeof...(Arguments)>;
    std::remove_pointer_t<Last> Result = {};
    callV2(Routine, Given..., &Result);
    return Result;
  } else {
    bool IsValid = true;
    [&](Parameters... Converted) {
      remember(IsValid ? Routine(legacyHandle(), Converted...) : CUBLAS_STATUS_INVALID_VALUE);
    }(convert<Parameters>(Given, IsValid)...);
  }
}

/// The old form works in place.
template <class Function, class T>
void trmm(Function Routine, char Side, char Fill, char Operation, char Diagonal, int Rows,
          int Columns, T Alpha, const T *A, int LdA, T *B, int LdB) {
  callV2(Routine, Side, Fill, Operation, Diagonal, Rows, Columns, Alpha, A, LdA, B, LdB, B, LdB);
}

} // namespace

#define CU2CL_ROW(Name, Count) CU2CL_ENTRY(Name, Count, callV2, CU2CL_BLAS_JOIN(Name, _v2))
#define CU2CL_BLAS_FILE "Blas/Legacy.def"
#include "cu2cl/blas/each_type.h"

} // namespace cu2cl::libraries::blas

using namespace cu2cl::libraries;

cublasStatus_t cublasInit() {
  return guard<cublasStatus_t>(blas::Codes, [] { startDevice(CUBLAS_STATUS_NOT_INITIALIZED); });
}

cublasStatus_t cublasShutdown() { return cublasSetKernelStream(nullptr); }
cublasStatus_t cublasGetError() { return blas::LastError.exchange(CUBLAS_STATUS_SUCCESS); }
cublasStatus_t cublasGetVersion(int *Version) {
  return cublasGetVersion_v2(blas::legacyHandle(), Version);
}

cublasStatus_t cublasAlloc(int Count, int Size, void **Memory) {
  return guard<cublasStatus_t>(blas::Codes, [&] {
    require(Count > 0 && Size > 0);
    check(cudaMalloc(&required(Memory), size_t(Count) * Size));
  });
}

cublasStatus_t cublasFree(void *Memory) {
  return cudaFree(Memory) == cudaSuccess ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_INTERNAL_ERROR;
}

cublasStatus_t cublasSetKernelStream(cudaStream_t Stream) {
  return cublasSetStream_v2(blas::legacyHandle(), Stream);
}

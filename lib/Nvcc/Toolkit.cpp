#include "Toolkit.h"
#include "cu2cl/Support/Resources.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

/// The release of CUDA that the headers claim in CUDART_VERSION.
#define CUDA_MAJOR "12"
#define CUDA_MINOR "0"

namespace cu2cl::nvcc {

std::string toolkitDirectory() { return installPrefix() + "/lib/cu2cl/toolkit"; }

std::string toolkitLibraryFlag() { return "-L" + toolkitDirectory() + "/lib64"; }

Words versionMacros() {
  return {"-D__CUDACC_VER_MAJOR__=" CUDA_MAJOR, "-D__CUDACC_VER_MINOR__=" CUDA_MINOR,
          "-D__CUDACC_VER_BUILD__=0"};
}

void printVersion(raw_ostream &Out) {
  Out << "cu2cl-nvcc " CU2CL_VERSION ": builds CUDA programs that run on OpenCL.\n"
         "It is not NVIDIA's compiler. Build systems look for the next two lines.\n"
         "nvcc: NVIDIA (R) Cuda compiler driver\n"
         "Cuda compilation tools, release " CUDA_MAJOR "." CUDA_MINOR ", V" CUDA_MAJOR
         "." CUDA_MINOR ".0\n";
}

void printArchitectures(raw_ostream &Out, StringRef Prefix) {
  for (int Capability : {50, 52, 53, 60, 61, 62, 70, 72, 75, 80, 86, 87, 89, 90})
    Out << Prefix << Capability << '\n';
}

void traceToolkit(const Session &Build) {
  std::string Top = toolkitDirectory();
  Build.trace("TOP=" + Top);
  // CMake takes the libraries' root from this path, and never looks inside.
  Build.trace("NVVMIR_LIBRARY_DIR=" + Top + "/nvvm/libdevice");
  Build.trace("INCLUDES=" + joinWords({"-I" + Top + "/include"}));
  Build.trace("LIBRARIES=" + joinWords({toolkitLibraryFlag()}));
}

bool isNvidiaIncludeFolder(StringRef Folder) {
  return sys::fs::exists(Folder + "/cuda_runtime.h") && !sys::fs::exists(Folder + "/cu2cl") &&
         sys::fs::exists(Folder + "/crt/host_config.h");
}

std::optional<StringRef> providedLibrary(StringRef Name) {
  Name.consume_back("_nocallback");
  Name.consume_back("_static");
  if (is_contained({"cublas", "cublasLt", "cufft", "curand", "cusparse"}, Name))
    return Name;
  return std::nullopt;
}

std::optional<StringRef> closedLibrary(StringRef Name) {
  Name.consume_back("_static");
  return StringSwitch<std::optional<StringRef>>(Name)
      .Case("cublas_device", "cuBLAS for kernels")
      .Case("nvblas", "NVBLAS")
      .Case("cufftw", "cuFFTW")
      .Case("cufftMp", "cuFFTMp")
      .Case("cusparseLt", "cuSPARSELt")
      .Cases({"cusolver", "cusolverMg", "cusolverMp"}, "cuSOLVER")
      .StartsWith("cudnn", "cuDNN")
      .StartsWith("cutensor", "cuTENSOR")
      .Case("cudss", "cuDSS")
      .Case("cufile", "cuFile")
      .Case("cupti", "CUPTI")
      .Case("nccl", "NCCL")
      .StartsWith("nppi", "NPP")
      .Cases({"nppc", "npps"}, "NPP")
      .Case("nvgraph", "nvGRAPH")
      .StartsWith("nvinfer", "TensorRT")
      .StartsWith("nvjpeg", "nvJPEG")
      .Cases({"nvJitLink", "nvptxcompiler"}, "run-time linker")
      .StartsWith("nvshmem", "NVSHMEM")
      .Default(std::nullopt);
}

} // namespace cu2cl::nvcc

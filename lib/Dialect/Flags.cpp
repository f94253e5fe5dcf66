#include "cu2cl/Dialect/Flags.h"
#include "cu2cl/Support/Resources.h"

namespace cu2cl {

std::vector<std::string> cudaDialectFlags(const SourceInput &Input) {
  std::vector<std::string> Flags = {
      "-x", "cuda", "-std=gnu++17", "-nocudainc", "-nocudalib", "--cuda-gpu-arch=sm_80",
      // Without a path Clang searches for a toolkit, and adapts to the one that it finds.
      "--cuda-path=" + installPrefix() + "/share/cu2cl/no-toolkit", "-resource-dir",
      CU2CL_CLANG_RESOURCE_DIR,
      // Below CUDA 9.2, launches go through cudaConfigureCall.
      "-Xclang", "-target-sdk-version=12.0", "-isystem", headersDirectory(), "-isystem",
      builtinsDirectory(), "-include", "cu2cl/prelude.h", "-D__NVCC__", "-D__CUDACC__",
      "-D__CU2CL__",
      // Errors to Clang, warnings at most to nvcc.
      "-Wno-register", "-Wno-reserved-user-defined-literal", "-Wno-c++11-narrowing",
      "-Wno-missing-template-arg-list-after-template-kw", "-Wno-non-pod-varargs",
      "-Wno-dynamic-exception-spec", "-Wno-invalid-constexpr", "-Wno-return-mismatch",
      "-Wno-address-of-temporary", "-Wno-invalid-specialization", "-Wno-unknown-cuda-version"};
  Flags.insert(Flags.end(), Input.Flags.begin(), Input.Flags.end());
  return Flags;
}

} // namespace cu2cl

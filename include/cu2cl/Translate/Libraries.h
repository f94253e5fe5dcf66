// The CUDA libraries of lib/Libraries, for the tools that build them or copy them.

#ifndef CU2CL_TRANSLATE_LIBRARIES_H
#define CU2CL_TRANSLATE_LIBRARIES_H

#include "cu2cl/Support/Diagnostics.h"
#include "llvm/ADT/StringRef.h"

#include <optional>

namespace cu2cl {

struct CudaLibrary {
  /// As in `-lcublas`. All its symbols start with this.
  llvm::StringLiteral Name;
  llvm::StringLiteral Folder;
};

inline constexpr CudaLibrary CudaLibraries[] = {
    {"cublas", "Blas"}, {"cufft", "Fft"}, {"curand", "Rand"}, {"cusparse", "Sparse"}};

/// For a symbol that cu2cl's headers declare. Null for one of the runtime.
inline const CudaLibrary *libraryOfSymbol(llvm::StringRef Symbol) {
  for (const CudaLibrary &Library : CudaLibraries)
    if (Symbol.starts_with(Library.Name))
      return &Library;
  return nullptr;
}

/// The C++ file that holds the OpenCL C of a library's kernels. Each `FOLDER/Kernels/FILE.cu` is
/// translated as often as its line `// variants: N` says, with CU2CL_VARIANT from 0 on, and becomes
/// the array `FOLDERFILEImages`.
std::optional<std::string> translateLibrary(llvm::StringRef Folder, Diagnostics &Diags);

} // namespace cu2cl

#endif

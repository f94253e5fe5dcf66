// What cu2cl-nvcc tells build systems that expect a CUDA toolkit.

#ifndef CU2CL_NVCC_TOOLKIT_H
#define CU2CL_NVCC_TOOLKIT_H

#include "Session.h"

namespace cu2cl::nvcc {

/// The folder with a toolkit's shape: `bin/nvcc`, `include` and `lib64`.
std::string toolkitDirectory();

/// Finds our libcudart and libcuda.
std::string toolkitLibraryFlag();

/// `__CUDACC_VER_MAJOR__` and its kin.
Words versionMacros();

void printVersion(llvm::raw_ostream &Out);

/// Those of the release that we answer as, one to a line.
void printArchitectures(llvm::raw_ostream &Out, llvm::StringRef Prefix);

/// With -v, prints the settings that CMake reads from nvcc.
void traceToolkit(const Session &Build);

/// Whether `Folder` holds NVIDIA's own headers.
bool isNvidiaIncludeFolder(llvm::StringRef Folder);

/// The plain name of `-lName`, if it is a library that the toolkit folder has in NVIDIA's place.
std::optional<llvm::StringRef> providedLibrary(llvm::StringRef Name);

/// The product that `-lName` belongs to, if it is one of NVIDIA's closed libraries.
std::optional<llvm::StringRef> closedLibrary(llvm::StringRef Name);

} // namespace cu2cl::nvcc

#endif

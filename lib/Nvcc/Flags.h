// Turns nvcc's options into the flags of each compiler that a build runs.

#ifndef CU2CL_NVCC_FLAGS_H
#define CU2CL_NVCC_FLAGS_H

#include "Options.h"
#include "cu2cl/Host/Compile.h"
#include "cu2cl/Translate/Translate.h"

namespace cu2cl::nvcc {

/// For the translator, on the CUDA file `Path`.
TranslationOptions deviceSideOptions(const Options &Opts, llvm::StringRef Path);

/// For Clang, on the host code of the same file. Warns of the flags that it leaves out.
HostUnit hostSideOptions(const Options &Opts, llvm::StringRef Path, Diagnostics &Diags);

/// For the host compiler, on a C or C++ file.
Words hostCompilerFlags(const Options &Opts, FileKind Kind);

} // namespace cu2cl::nvcc

#endif

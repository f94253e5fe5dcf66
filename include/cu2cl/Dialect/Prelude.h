// Parsing the prelude takes most of the time for a small file, so it is precompiled and cached.

#ifndef CU2CL_DIALECT_PRELUDE_H
#define CU2CL_DIALECT_PRELUDE_H

#include "llvm/ADT/IntrusiveRefCntPtr.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace clang {
class CompilerInvocation;
class Decl;
} // namespace clang

namespace cu2cl::frontend {

/// Makes `Invocation` load the prelude from the returned file system, which extends `Files`. The
/// user's macros then follow the prelude, apart from those that configure it. Changes nothing if
/// the prelude has errors, so that the real parse reports them.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
usePrecompiledPrelude(clang::CompilerInvocation &Invocation,
                      llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files);

/// Whether the file exists only in that file system.
bool isPreludeFile(llvm::StringRef Path);

/// Whether the device side can do without the body of this function.
bool isUnusedLibraryFunction(const clang::Decl *D);

} // namespace cu2cl::frontend

#endif

// Reads that are bounded, and writes that happen whole or not at all.

#ifndef CU2CL_SUPPORT_FILES_H
#define CU2CL_SUPPORT_FILES_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/ErrorOr.h"

#include <string>

namespace cu2cl {

constexpr size_t MaxSourceBytes = size_t{64} << 20;

/// The bytes of a file, or of standard input for `-`. Fails with `file_too_large` past `Limit`.
llvm::ErrorOr<std::string> readFile(llvm::StringRef Path, size_t Limit = MaxSourceBytes);

/// Whether writing to `Path` replaces no file: `-`, a device, a pipe or an open descriptor.
bool isStream(llvm::StringRef Path);

/// Replaces the file in one step, so that a failure or a kill leaves it as it was. A link is
/// followed and permissions are kept. A stream is written to; `-` is standard output.
llvm::Error writeFileAtomically(llvm::StringRef Path, llvm::StringRef Contents);

std::string withExtension(llvm::StringRef Path, llvm::StringRef Extension);

/// `Path`, made absolute from `Directory` (empty means the current one), without `.` parts.
std::string absolutePath(llvm::StringRef Path, llvm::StringRef Directory = "");

} // namespace cu2cl

#endif

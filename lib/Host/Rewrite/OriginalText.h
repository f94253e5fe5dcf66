// Edits are found in the text that Clang saw, and applied to the bytes that the user wrote.

#ifndef CU2CL_LIB_HOST_REWRITE_ORIGINALTEXT_H
#define CU2CL_LIB_HOST_REWRITE_ORIGINALTEXT_H

#include "Tokens.h"
#include "llvm/ADT/ArrayRef.h"

namespace cu2cl::host {

/// The offset at which each line of `Text` starts.
std::vector<size_t> lineStarts(llvm::StringRef Text);

/// Applies `Edits`, which are in order and do not overlap. `Clean` is `cleanSource(Bytes)`. Line
/// ends, the byte order mark, and the encoding of comments and literals stay. UTF-16 becomes UTF-8,
/// and stray characters in code stay cleaned, because compilers reject both.
std::string editOriginalText(llvm::StringRef Bytes, const LexedText &Clean,
                             llvm::ArrayRef<Replacement> Edits);

} // namespace cu2cl::host

#endif

// Breaks a long line of C at its loosest operators and outermost brackets.

#ifndef CU2CL_LIB_EMIT_WRAP_H
#define CU2CL_LIB_EMIT_WRAP_H

#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace cu2cl::emit {

struct WrappedLine {
  size_t Indent;
  std::string Text;
};

std::vector<WrappedLine> wrap(llvm::StringRef Code, size_t Indent, size_t Width);

} // namespace cu2cl::emit

#endif

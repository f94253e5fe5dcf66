// Writes #if, #elif and #else around lines that know their conditions.

#ifndef CU2CL_LIB_SPLIT_DIRECTIVES_H
#define CU2CL_LIB_SPLIT_DIRECTIVES_H

#include "Table.h"

namespace cu2cl::splitting {

struct Guard {
  /// Those that pass it and the guards around it.
  Members Passing;
  std::string Test;
  /// Equal for the two sides of one of the template's conditions, and otherwise null.
  const void *Branch = nullptr;
  bool IsElse = false;
  /// An instantiation that passes none of the tests is better without any of the lines.
  bool IsExact = false;

  bool operator==(const Guard &Other) const {
    return Test == Other.Test && Passing == Other.Passing;
  }
};

struct GuardedLine {
  CodeLine Line;
  /// The outermost comes first.
  std::vector<Guard> Guards;
};

std::vector<CodeLine> withDirectives(llvm::ArrayRef<GuardedLine> Lines, const Members &Everyone);

} // namespace cu2cl::splitting

#endif

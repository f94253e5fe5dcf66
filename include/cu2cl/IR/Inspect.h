// Checks and shows the tree between passes.

#ifndef CU2CL_IR_INSPECT_H
#define CU2CL_IR_INSPECT_H

#include "cu2cl/IR/Module.h"

namespace cu2cl::ir {

/// What the tree guarantees. Each stage includes those before it.
enum class Stage : uint8_t {
  /// Operands have the right types, no node is shared, and variables are declared.
  Imported,
  /// No sequences are left.
  Sequenced,
  /// Every pointer has address spaces.
  Inferred,
  /// No pointer is tagged.
  Untagged,
  /// Each barrier stands under control that a whole block takes alike, if the current target needs
  /// that.
  Converged,
};

struct Violation {
  Location Loc;
  std::string Message;
};

std::optional<Violation> verify(const Module &M, Stage Reached);

/// The tree as indented text, one statement a line.
std::string dump(const Module &M);

} // namespace cu2cl::ir

#endif

// A translation as its separate declarations, from which `--split` makes files.

#ifndef CU2CL_EMIT_PARTS_H
#define CU2CL_EMIT_PARTS_H

#include "cu2cl/Emit/Lines.h"
#include "cu2cl/IR/Instantiation.h"

namespace cu2cl {

/// Translate/Stored.h lists the members of the structs in this file.
struct Part {
  /// A helper comes from lib/Builtins, and library code from cu2cl's or the system's headers.
  enum Author : uint8_t { Helper, Library, User };
  /// A check can stop the build, and nothing names it.
  enum Role : uint8_t { Function, Kernel, Record, TypeName, Variable, Enumerator, Macro, Check };

  Author From = User;
  Role Is = Function;
  std::string Name;
  /// What its instantiations and overloads have in common. For an enumerator, its enumeration.
  std::string Stem;
  Position Where;
  std::vector<CodeLine> Lines;
  /// The indices of earlier parts.
  std::vector<unsigned> Needs;
  ir::Instantiation Template;
};

struct PartedProgram {
  target::TargetSet Targets = 0;
  /// The comments and pragmas that open the file.
  std::vector<CodeLine> Opening;
  /// Helpers first, then library code that needs none of the user's.
  std::vector<Part> Parts;
};

/// Appends the lines of the parts, with each enumeration's members in one declaration.
void appendParts(llvm::ArrayRef<const Part *> Parts, std::vector<CodeLine> &Out);

} // namespace cu2cl

#endif

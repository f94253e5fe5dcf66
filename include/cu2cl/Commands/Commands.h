// The command line of `cu2cl`, as docs/commands.md describes it.

#ifndef CU2CL_COMMANDS_COMMANDS_H
#define CU2CL_COMMANDS_COMMANDS_H

#include "llvm/ADT/ArrayRef.h"

namespace cu2cl {

/// Runs the command that the arguments after the program's name ask for. Gives the exit status.
int runCommand(llvm::ArrayRef<const char *> Args);

} // namespace cu2cl

#endif

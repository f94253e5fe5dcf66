// `cu2cl migrate`: ports a code base to plain C++ and OpenCL C.

#ifndef CU2CL_MIGRATE_COMMAND_H
#define CU2CL_MIGRATE_COMMAND_H

#include "llvm/ADT/ArrayRef.h"

namespace cu2cl {

/// Runs the command on the arguments after the word `migrate`, and returns its exit status. It
/// forks a process for each file, so call it before starting any thread.
int runMigrate(llvm::ArrayRef<const char *> Args);

} // namespace cu2cl

#endif

// What every program that translates does first.

#ifndef CU2CL_SUPPORT_CRASH_H
#define CU2CL_SUPPORT_CRASH_H

#include "llvm/ADT/STLFunctionalExtras.h"

namespace cu2cl {

/// Runs `Main` with a stack for deeply nested source, and returns its result. A crash prints how
/// to report it, the command line and LLVM's PrettyStackTrace entries. `Main` gets all signals and
/// the calling thread only waits, so `Main` may fork.
int runGuarded(int Argc, const char *const *Argv, llvm::function_ref<int()> Main);

} // namespace cu2cl

#endif

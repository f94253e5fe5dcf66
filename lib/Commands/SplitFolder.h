// Lays a translation out in a folder that other translations may share.

#ifndef CU2CL_LIB_COMMANDS_SPLITFOLDER_H
#define CU2CL_LIB_COMMANDS_SPLITFOLDER_H

#include "cu2cl/Split/Split.h"

namespace cu2cl {

/// The files for the folder of `Output`, which is one of them. They change no file that another
/// `.cl` there includes, and none that cu2cl did not write.
SplitFiles splitForFolder(PartedProgram Program, llvm::StringRef Input, llvm::StringRef Output);

} // namespace cu2cl

#endif

// The whole of cu2cl-replay.

#ifndef CU2CL_LIB_REPLAY_REPLAY_H
#define CU2CL_LIB_REPLAY_REPLAY_H

#include <string>

namespace cu2cl::replay {

/// Does the job in `Folder`. It stops after the first kernel that goes wrong, which may have
/// damaged the process. A hang ends the process with SIGALRM.
void runJob(const std::string &Folder);

} // namespace cu2cl::replay

#endif

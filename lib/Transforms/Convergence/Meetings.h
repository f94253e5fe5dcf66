// In CUDA, a warp operation waits for the lanes of its mask, and they may come to any copy of it:
// on the other side of a branch, after an early return, or in a later round of a loop. Lanes that
// run in step, or under masks, meet only at the same copy.

#ifndef CU2CL_LIB_TRANSFORMS_CONVERGENCE_MEETINGS_H
#define CU2CL_LIB_TRANSFORMS_CONVERGENCE_MEETINGS_H

#include "cu2cl/IR/Effects.h"

namespace cu2cl::ir {

/// The kernels in which lanes may meet at different copies.
llvm::DenseSet<const Function *> findCrossMeetings(const Module &M);

/// Equal for the calls that can meet.
using MeetingKey = std::tuple<BuiltinKind, uint64_t, const Builtin *>;
MeetingKey meetingKey(const Expr *Call);

} // namespace cu2cl::ir

#endif

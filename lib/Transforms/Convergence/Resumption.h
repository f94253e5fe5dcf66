// Lets a kernel start in its middle, after any grid-wide sync. Its branches and loops stay as they
// are written, and are entered without running the code in them until the sync is reached.

#ifndef CU2CL_LIB_TRANSFORMS_CONVERGENCE_RESUMPTION_H
#define CU2CL_LIB_TRANSFORMS_CONVERGENCE_RESUMPTION_H

#include "ParkedState.h"
#include "cu2cl/IR/Effects.h"

namespace cu2cl::ir {

inline bool isGridSync(const Expr *E) { return E->calls(BuiltinKind::GridSync); }

/// Each sync is a statement of the kernel itself.
void makeResumable(Module &M, Reporter &Report, const EffectAnalysis &Analysis, Function *Kernel,
                   ParkedState &State);

} // namespace cu2cl::ir

#endif

// Turns code into numbered steps, any of which can run next: the cases of one switch.

#ifndef CU2CL_LIB_TRANSFORMS_LOWER_STEPS_H
#define CU2CL_LIB_TRANSFORMS_LOWER_STEPS_H

#include "cu2cl/IR/Walk.h"

namespace cu2cl::ir {

using StmtPredicate = llvm::function_ref<bool(Stmt *)>;

/// Rewrites the statements around each one that `Surfaces`, as labels and gotos, so that it stands
/// in the block that is returned. The variables that those statements declare go to `Declarations`.
Block openUp(Module &M, Statements Body, StmtPredicate Surfaces, Block &Declarations);

/// Makes each label of `Opened` a case, and each goto to one a store to `Step` and a jump to the
/// end of what is returned. The code starts at step 0, and must not run off its end. A loop has to
/// repeat the result.
Block dispatchSteps(Module &M, Statements Opened, Variable *Step);

} // namespace cu2cl::ir

#endif

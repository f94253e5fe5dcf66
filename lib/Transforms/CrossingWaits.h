// Masks run one side of a branch after the other. That is wrong where the threads on the two sides
// wait for each other, which NVIDIA's hardware allows.

#ifndef CU2CL_LIB_TRANSFORMS_CROSSINGWAITS_H
#define CU2CL_LIB_TRANSFORMS_CROSSINGWAITS_H

#include "Passes.h"

namespace cu2cl::ir {

/// `Branch` is a divergent `if` of `Code`, which is a copy of `Original`.
void warnIfSidesWaitForEachOther(const Stmt *Branch, Function *Code, const Function *Original,
                                 Reporter &Report);

} // namespace cu2cl::ir

#endif

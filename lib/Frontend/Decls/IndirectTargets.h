// Finds what a unit's kernels and variables can hand to an indirect call, without importing them.

#ifndef CU2CL_LIB_FRONTEND_DECLS_INDIRECTTARGETS_H
#define CU2CL_LIB_FRONTEND_DECLS_INDIRECTTARGETS_H

#include "Unit.h"

namespace cu2cl::frontend {

struct IndirectTargets {
  /// Those whose address is taken.
  std::vector<InUnit<clang::FunctionDecl>> Functions;
  /// Those with virtual functions, of which an object is made.
  std::vector<InUnit<clang::CXXRecordDecl>> Classes;
};

/// Follows calls into the program's other units.
IndirectTargets findIndirectTargets(Unit &U);

} // namespace cu2cl::frontend

#endif

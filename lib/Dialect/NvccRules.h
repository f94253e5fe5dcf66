// Where nvcc accepts what Clang rejects, and no flag of Clang's changes that.

#ifndef CU2CL_LIB_DIALECT_NVCCRULES_H
#define CU2CL_LIB_DIALECT_NVCCRULES_H

namespace clang {
class CompilerInstance;
} // namespace clang

namespace cu2cl::frontend {

/// Call it just before the action executes, since a precompiled header replaces what it sets.
void adoptNvccRules(clang::CompilerInstance &Compiler);

} // namespace cu2cl::frontend

#endif

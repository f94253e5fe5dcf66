// Where nvcc accepts what Clang rejects, and no flag of Clang's changes that.

#ifndef CU2CL_LIB_DIALECT_NVCCRULES_H
#define CU2CL_LIB_DIALECT_NVCCRULES_H

namespace clang {
class CompilerInstance;
class DiagnosticsEngine;
} // namespace clang

namespace cu2cl::frontend {

/// Call it just before the action executes, since a precompiled header replaces what it sets.
void adoptNvccRules(clang::CompilerInstance &Compiler);

/// It stops Clang from evaluating each element of a large array that is initialised with `{}`.
/// Without the braces, the array has the same value and costs nothing.
unsigned largeArrayBracesError(clang::DiagnosticsEngine &Diags);

} // namespace cu2cl::frontend

#endif

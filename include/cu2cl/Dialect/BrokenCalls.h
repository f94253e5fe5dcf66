// Clang instantiates nothing for a call that has errors, even where the template arguments are
// plain.

#ifndef CU2CL_DIALECT_BROKENCALLS_H
#define CU2CL_DIALECT_BROKENCALLS_H

#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace clang {
class IdentifierInfo;
class Sema;
} // namespace clang

namespace cu2cl::frontend {

using NameFilter = llvm::function_ref<bool(const clang::IdentifierInfo *)>;

/// The places of names in the user's code.
struct KnownNames {
  /// Those that the tree has bound to a declaration.
  llvm::DenseSet<clang::SourceLocation> Bound;
  /// Those whose template arguments an error may have changed.
  llvm::DenseSet<clang::SourceLocation> Doubtful;
};

/// Instantiates what such calls would have, if that is certain and their name matters.
KnownNames mendBrokenCalls(clang::Sema &S, NameFilter Matters);

} // namespace cu2cl::frontend

#endif

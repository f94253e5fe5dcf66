// Gives each target its own copy of the functions that late passes may change, and merges the
// copies that come out equal.

#ifndef CU2CL_LIB_TRANSFORMS_VERSIONS_H
#define CU2CL_LIB_TRANSFORMS_VERSIONS_H

#include "cu2cl/IR/Walk.h"

namespace cu2cl::ir {

class Versions {
public:
  explicit Versions(Module &M);

  /// Whether any kernel's threads have to do with each other.
  bool areNeeded() const { return !Copied.empty(); }
  /// Leaves in the module only such kernels, as fresh copies.
  void fork();
  /// Keeps what the module's kernels have become, for the targets in `Module::Alike`.
  void merge();
  /// Puts all kernels back, with their versions.
  void finish();

private:
  using Key = std::pair<const Function *, std::string>;

  Module &M;
  std::vector<Function *> Kernels;
  /// Callees first.
  std::vector<Function *> Copied;
  std::map<Key, std::vector<Function *>> Kept;
};

void replaceCallees(Function *F, const llvm::DenseMap<const Function *, Function *> &Others);

/// Replaces each `ByTarget` by the side that the current target takes.
void keepCurrentTarget(const Module &M, Block &Body);

/// Makes the module's kernels and their calls lead to the versions that one of `Targets` runs.
void followTarget(Module &M, TargetSet Targets);

} // namespace cu2cl::ir

#endif

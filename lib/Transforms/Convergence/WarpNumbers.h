// Finds values that the lanes of a warp have in common, though the threads of a block do not.

#ifndef CU2CL_LIB_TRANSFORMS_CONVERGENCE_WARPNUMBERS_H
#define CU2CL_LIB_TRANSFORMS_CONVERGENCE_WARPNUMBERS_H

#include "cu2cl/IR/Effects.h"

namespace cu2cl::ir {

/// Knows votes, broadcasts, and a thread's number divided by the size of a warp. A program that
/// divides so is taken to have rows of whole warps.
class WarpNumbers {
public:
  explicit WarpNumbers(llvm::ArrayRef<Function *> CalleesFirst);

  bool isSameInWarp(const Expr *E) const;

private:
  /// Also of a variable that is only ever given one number.
  std::optional<int64_t> valueOf(const Expr *E) const;
  /// Whether it is the lane plus a multiple of 32 that the warp shares.
  bool countsThreads(const Expr *E) const;
  bool countsWarps(const Expr *E) const;
  bool allSources(const Entity *Of, bool (WarpNumbers::*Holds)(const Expr *) const,
                  llvm::DenseMap<const Entity *, bool> &Known) const;

  /// All that a variable is given, or that a function returns. A null one is unknown.
  llvm::DenseMap<const Entity *, std::vector<const Expr *>> Sources;
  mutable llvm::DenseMap<const Entity *, bool> CountsThreads, CountsWarps;
};

inline bool hasFullMask(const Expr *Call) {
  return Call->Row->MaskOperand &&
         integerValue(Call->operand(*Call->Row->MaskOperand)) == 0xffffffff;
}

} // namespace cu2cl::ir

#endif

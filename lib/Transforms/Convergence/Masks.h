// Puts masks in place of the control flow around one function's barriers.

#ifndef CU2CL_TRANSFORMS_CONVERGENCE_MASKS_H
#define CU2CL_TRANSFORMS_CONVERGENCE_MASKS_H

#include "Passes.h"
#include "cu2cl/IR/Uniformity.h"

namespace cu2cl::ir {

/// What the functions of a module share while they get masks.
struct MaskContext {
  Module &M;
  Reporter &Report;
  const EffectAnalysis &Analysis;
  /// See findCrowdedFunctions.
  llvm::DenseSet<const Function *> Crowded;
  /// Gives the version of a callee that takes a mask.
  std::function<Function *(Function *)> MaskedVersion;
};

// `Code` is a copy of `Original` in which each barrier is a statement of its own.

/// Whether every work-item reaches the same barriers in it. With `MayGuard`, its own uniform
/// branches count as if they could stay.
bool isPlain(const MaskContext &Whole, Function *Original, Function *Code,
             const Divergence &Divergent, bool MayGuard = false);

/// `Given` is the mask that the caller passes, if it does.
void addMasks(const MaskContext &Whole, Function *Original, Function *Code, Divergence Divergent,
              Variable *Given = nullptr);

} // namespace cu2cl::ir

#endif

// The passes. Each file opens with its contract; Pipeline.cpp gives the order.

#ifndef CU2CL_LIB_TRANSFORMS_PASSES_H
#define CU2CL_LIB_TRANSFORMS_PASSES_H

#include "cu2cl/IR/Walk.h"
#include "cu2cl/Support/TranslationDiagnostics.h"

namespace cu2cl::ir {

/// Reports a pass's findings, with the kernels that they hold up.
class Reporter {
public:
  Reporter(const Module &M, Diagnostics &Diags) : M(M), Diags(Diags) {}
  void error(const DiagnosticKind &Kind, const Function *In, Location At, std::string Message);
  void warning(const DiagnosticKind &Kind, const Function *In, Location At, std::string Message);

private:
  void report(Severity Level, const DiagnosticKind &Kind, const Function *In, Location At,
              std::string Message);

  const Module &M;
  Diagnostics &Diags;
};

// Lower
void passReferencesByValue(Module &M, Reporter &);
void protectTailPadding(Module &M, Reporter &);
void clampShifts(Module &M, Reporter &);
void lowerPrintf(Module &M, Reporter &Report);
void sequenceExpressions(Module &M, Reporter &);
void lowerRecursion(Module &M, Reporter &Report);
void removeIrreducibleLoops(Module &M, Reporter &Report);
void addressVectorComponents(Module &M, Reporter &);
void zeroUnsetVariables(Module &M, Reporter &);
void relaxFloatSums(Module &M, Reporter &);
void demoteDoubles(Module &M, Reporter &Report);

// Parameters
void passVariablesAsParameters(Module &M, Reporter &);
void passTexturesByValue(Module &M, Reporter &);
void legalizeKernelParameters(Module &M, Reporter &);
void passScratchAsParameter(Module &M, Reporter &);
void limitRestrict(Module &M, Reporter &);
void addStandIns(Module &M, Reporter &);

// Images
void passTexturesAsImages(Module &M, Reporter &Report);
void removeCopiesOfImages(Module &M, Reporter &);

// Spaces
void inferAddressSpaces(Module &M, Reporter &);
void lowerTaggedPointers(Module &M, Reporter &Report);

// Ptx
void lowerInlinePtx(Module &M, Reporter &Report);

// Convergence
void findWaitsForBlocks(Module &M, Reporter &Report);
void resumeAtGridSyncs(Module &M, Reporter &Report);
void synchronizeLockstepCode(Module &M, Reporter &);
void runWaitsInRounds(Module &M, Reporter &Report);
void maskGuards(Module &M, Reporter &Report);
void flattenDivergence(Module &M, Reporter &Report);
void markWarpKernels(Module &M, Reporter &);

// Quirks
void markUnevenLoops(Module &M, Reporter &);
void anchorAfterBarriers(Module &M, Reporter &);
void inlineBarriers(Module &M, Reporter &);
void inlineImageFunctions(Module &M, Reporter &);
void markExposedAddresses(Module &M, Reporter &);
void adviseSettings(Module &M, Reporter &);
void copyStructArguments(Module &M, Reporter &);
void copyNarrowArguments(Module &M, Reporter &);
void copyKernelArguments(Module &M, Reporter &);
void skipAddressZero(Module &M, Reporter &);
void fillUnions(Module &M, Reporter &);
void fillPackedArguments(Module &M, Reporter &);
void allowLargeBlocks(Module &M, Reporter &);
void hideVectorConstants(Module &M, Reporter &);
void hideConstantAddresses(Module &M, Reporter &);

// Polish
void dropDecidedBranches(Module &M, Reporter &);
void dropEmptyObjects(Module &M, Reporter &);
void useOpenClIdioms(Module &M, Reporter &);
void elideImplicitCasts(Module &M, Reporter &);
void tidyUp(Module &M, Reporter &);
void placeLocalConstants(Module &M, Reporter &);
void keepAnonymousMembers(Module &M, Reporter &);
void assignNames(Module &M, Reporter &);

} // namespace cu2cl::ir

#endif

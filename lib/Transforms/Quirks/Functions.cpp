// The remedies that only mark a function or the file. Quirks.def gives the faults.

#include "Passes.h"
#include "Reaching.h"
#include "cu2cl/IR/Effects.h"

namespace cu2cl::ir {
namespace {

using target::Quirk;

bool isLocal(const Type *Ty) { return Ty->Spaces == LocalSpace; }

bool exposesPrivateAddress(const Expr *E) {
  bool ToInteger = (E->is(Op::Cast) && E->Ty->isInteger()) || E->calls(BuiltinKind::Tag);
  return ToInteger && E->operand()->Ty->Spaces == PrivateSpace;
}

bool testsForNull(const Expr *E) {
  auto IsOnChip = [](const Expr *Part) { return Part->Ty->Spaces & (PrivateSpace | LocalSpace); };
  bool Tests = E->calls(BuiltinKind::Tag) || (E->is(Op::Cast) && !E->Ty->isPointer()) ||
               E->is(Op::Equal) || E->is(Op::NotEqual);
  return Tests && llvm::any_of(E->Operands, IsOnChip);
}

auto kernelsThatReach(const Module &M, ExprPredicate Matches) {
  return llvm::filter_to_vector(functionsThatReach(reachableFunctions(M.Kernels), Matches),
                                [](const Function *F) { return F->IsKernel; });
}

} // namespace

void skipAddressZero(Module &M, Reporter &) {
  for (Function *Kernel : kernelsThatReach(M, testsForNull))
    for (Function *Version : versionsOf(Kernel))
      if (Version->Targets & target::targetsWithQuirk(Quirk::AddressZero))
        Version->Body.insert(Version->Body.begin(),
                             M.evaluate(M.builtin(BuiltinKind::Effect, "CU2CL_SKIP_ADDRESS_ZERO",
                                                  M.voidType(), {})));
}

void inlineBarriers(Module &M, Reporter &) {
  EffectAnalysis Analysis(M, traitsWithBarriers(M));
  for (Function *F : functionsOf(M))
    F->AlwaysInline |= Analysis.of(F).Collective ||
                       llvm::any_of(F->Parameters, [](Variable *P) { return isLocal(P->Ty); }) ||
                       contains(F->Body, [](const Expr *E) { return isLocal(E->Ty); });
}

void inlineImageFunctions(Module &M, Reporter &) {
  for (Function *F : functionsOf(M))
    F->AlwaysInline |= llvm::any_of(F->Parameters, [](Variable *P) { return P->Ty->isOpaque(); });
}

void markExposedAddresses(Module &M, Reporter &) {
  for (Function *Kernel : kernelsThatReach(M, exposesPrivateAddress))
    Kernel->Attributes.emplace_back("CU2CL_UNVECTORIZED");
}

void allowLargeBlocks(Module &M, Reporter &) {
  constexpr unsigned LargestBlock = 1024;
  if (!M.Kernels.empty())
    M.Prologue.emplace_back("CU2CL_LARGE_BLOCKS");
  for (Function *Kernel : M.Kernels)
    if (Kernel->MaxThreads && Kernel->MaxThreads < LargestBlock)
      Kernel->Attributes.push_back("CU2CL_LAUNCH_BOUNDS(" + std::to_string(Kernel->MaxThreads) +
                                   ")");
}

void adviseSettings(Module &M, Reporter &) {
  if (M.Flattened && M.targetHas(Quirk::MaskAfterBarrier))
    M.Prologue.emplace_back("CU2CL_MASKED_BARRIERS");
  if (M.Flattened && M.targetHas(Quirk::MaskedCodeMethod))
    M.Advice.emplace_back("// On PoCL, set POCL_WORK_GROUP_METHOD in the environment: loops for "
                          "PoCL 3, and cbs for later ones.");
  if (M.Flattened && M.targetHas(Quirk::VectorizedPrivateArray))
    M.Advice.emplace_back("// With cbs, also set POCL_VECTORIZER_FORCE_VECTOR_WIDTH=1.");
  if (M.targetHas(Quirk::RepeatedLoads) &&
      contains(reachableFunctions(M.Kernels),
               [](const Expr *E) { return E->Row && E->Row->isCollective(); }))
    M.Advice.emplace_back("// On PoCL 7, set POCL_PREGION_VALUE_REMAT=0 in the environment, or it "
                          "moves loads past barriers.");
}

} // namespace cu2cl::ir

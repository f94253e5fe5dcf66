// Works around what drivers get wrong or are free to assume. Each function below names one fault.

#include "Passes.h"
#include "Lower/Sequencer.h"
#include "Convergence/Uniformity.h"
#include "llvm/ADT/SetVector.h"

namespace cu2cl::ir {
namespace {

bool isLocal(const Type *Ty) { return Ty->Spaces == LocalSpace; }

/// PoCL miscompiles a function that reaches a barrier or touches local memory unless it is inlined.
void inlineWhereNeeded(Function *F, bool Collective) {
  F->AlwaysInline |= Collective ||
                     llvm::any_of(F->Parameters, [](Variable *P) { return isLocal(P->Ty); }) ||
                     contains(F->Body, [](const Expr *E) { return isLocal(E->Ty); });
}

/// `restrict` lets a compiler move an access across a barrier, which CUDA code does not expect.
void limitRestrict(Function *F, bool Collective) {
  for (Variable *Parameter : F->Parameters)
    Parameter->Restrict &= Parameter->Ty->isPointer() && !isLocal(Parameter->Ty) &&
                           (!Collective || Parameter->Ty->Element->leaf()->Const);
}

/// Intel's vectoriser loses a private variable whose address becomes an integer.
bool exposesPrivateAddress(const Expr *E) {
  bool ToInteger = (E->is(Op::Cast) && E->Ty->isInteger()) ||
                   (E->Row && llvm::StringRef(E->Row->Pattern).starts_with("cu2cl_tag_"));
  return ToInteger && E->operand()->Ty->Spaces == PrivateSpace;
}

bool hidesAlignment(const Expr *E) {
  return E->is(Op::Cast) && E->Ty->isPointer() && E->Ty->Spaces != PrivateSpace && !E->Related &&
         E->Ty->Element->leaf()->isRecord() &&
         !(E->operand()->Ty->isPointer() && sameType(E->operand()->Ty->Element, E->Ty->Element));
}

/// NVIDIA's compiler reads a struct argument byte by byte unless it can prove its alignment. It
/// trusts the type when it initialises a variable.
void copyStructArguments(Module &M, Function *F, const EffectAnalysis &Analysis) {
  llvm::DenseSet<const Expr *> Arguments;
  forEachExpr(F->Body, [&](Expr *&E) {
    if (E->Callee)
      for (const Expr *Argument : E->Operands)
        if (Argument->Ty->isRecord() && Argument->isPlace() && spaceOf(Argument) != PrivateSpace &&
            rootPointer(Argument) && Argument->Ty->alignment() > 1)
          Arguments.insert(Argument);
  });
  if (!Arguments.empty())
    sequence(M, Analysis, F->Body, [&](const Expr *E) { return Arguments.contains(E); });
}

} // namespace

void adaptToDrivers(Module &M, Reporter &) {
  EffectAnalysis Analysis(M);
  for (Function *F : functionsOf(M)) {
    inlineWhereNeeded(F, Analysis.of(F).Collective);
    limitRestrict(F, Analysis.of(F).Collective);
  }
  llvm::SetVector<Function *> WithHiddenAlignment;
  for (Function *Kernel : M.Kernels) {
    auto Reaches = [&](Target On, ExprPredicate Matches) {
      return llvm::any_of(reachableFunctions(Kernel, On),
                          [&](Function *F) { return contains(F->Body, Matches); });
    };
    portableVersion(Kernel)->ExposesPrivateAddress =
        Reaches(Target::Portable, exposesPrivateAddress);
    M.HasBarriers |= Analysis.of(portableVersion(Kernel)).Collective;
    if (Kernel->UsesStoredPointers || Reaches(Target::Nvidia, hidesAlignment))
      WithHiddenAlignment.insert_range(reachableFunctions(Kernel, Target::Nvidia));
  }
  for (Function *F : WithHiddenAlignment)
    copyStructArguments(M, F, Analysis);
}

} // namespace cu2cl::ir

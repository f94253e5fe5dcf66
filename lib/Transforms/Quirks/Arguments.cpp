// The remedies for drivers that mishandle a kernel's struct arguments: the kernel works on a copy.
//
//     kernel void k(Weights w) {   ->   kernel void k(Weights w) {
//       w.of[i] += 1;                     Weights own_w = w;
//                                         own_w.of[i] += 1;

#include "Passes.h"
#include "llvm/ADT/DenseSet.h"

namespace cu2cl::ir {
namespace {

bool hasUnalignedField(const Type *Ty) {
  const Record *Rec = Ty->leaf()->Rec;
  return Rec && llvm::any_of(Rec->Fields, [&](const Field &F) {
           return F.Offset % F.Ty->alignment() || F.Ty->alignment() > Rec->Alignment ||
                  hasUnalignedField(F.Ty);
         });
}

bool writesThroughPrivatePointers(Function *Kernel) {
  return contains(reachableFunctions(Kernel), [](const Expr *E) {
    if (E->has(WritesMemory))
      return llvm::any_of(E->Operands,
                          [](const Expr *Part) { return Part->Ty->Spaces == PrivateSpace; });
    return E->isStore() && rootPointer(E->operand()) && spaceOf(E->operand()) == PrivateSpace;
  });
}

bool mayChange(Function *Kernel, const Variable *Parameter) {
  llvm::DenseSet<const Expr *> OnlyRead;
  forEachExpr(Kernel->Body, [&](Expr *&E) {
    if (E->is(Op::Subscript) || E->is(Op::Deref))
      OnlyRead.insert(E->operand());
  });
  bool Escapes = false;
  return contains(Kernel->Body,
                  [&](const Expr *E) {
                    bool Uses = E->takesPlace() && !OnlyRead.contains(E) &&
                                rootVariable(E->operand()) == Parameter;
                    Escapes |= Uses;
                    return Uses && E->isStore();
                  }) ||
         (Escapes && writesThroughPrivatePointers(Kernel));
}

Block copyBytes(Module &M, Variable *To, Variable *From) {
  Variable *Counter = M.variable("i", M.intType());
  auto Byte = [&](Variable *Of, bool Volatile) {
    const Type *Bytes = M.withQualifiers(M.integerType(8, false), Volatile, Volatile);
    return M.subscript(M.cast(M.addressOf(M.ref(Of)), M.pointerTo(Bytes, PrivateSpace)),
                       M.ref(Counter));
  };
  return {M.declare(To), M.countingLoop(Counter, M.integer(0), M.integer(int64_t(From->Ty->size())),
                                        {M.store(Byte(To, false), Byte(From, true))})};
}

} // namespace

void copyKernelArguments(Module &M, Reporter &) {
  for (Function *Kernel : M.Kernels)
    for (Variable *Parameter : llvm::reverse(Kernel->Parameters)) {
      bool ByBytes =
          hasUnalignedField(Parameter->Ty) && M.anyTargetHas(target::Quirk::PackedArgument);
      if (!ByBytes &&
          !(Parameter->Ty->isRecord() && !Parameter->Ty->Const && !Parameter->Delivers &&
            M.anyTargetHas(target::Quirk::SharedArgument) && mayChange(Kernel, Parameter)))
        continue;
      Variable *Own = M.variable("own_" + Parameter->Name, M.withoutConst(Parameter->Ty));
      forEachExpr(Kernel->Body, [&](Expr *&E) { E->Var = E->Var == Parameter ? Own : E->Var; });
      Block Opening =
          ByBytes ? copyBytes(M, Own, Parameter) : Block{M.declare(Own, M.ref(Parameter))};
      Kernel->Body.insert(Kernel->Body.begin(), Opening.begin(), Opening.end());
    }
}

} // namespace cu2cl::ir

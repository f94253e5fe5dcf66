#include "SpirvFixes.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace cu2cl {
namespace {

/// Swaps halves, then quarters, and so on.
Value *reverseBits(IRBuilder<> &Builder, Value *Bits) {
  unsigned Width = Bits->getType()->getScalarSizeInBits();
  for (unsigned Step = Width / 2; Step > 0; Step /= 2) {
    Value *Mask = ConstantInt::get(Bits->getType(),
                                   APInt::getSplat(Width, APInt::getLowBitsSet(2 * Step, Step)));
    Value *Up = Builder.CreateShl(Builder.CreateAnd(Bits, Mask), Step);
    Bits = Builder.CreateOr(Up, Builder.CreateAnd(Builder.CreateLShr(Bits, Step), Mask));
  }
  return Bits;
}

void simplify(Instruction &Each) {
  // Only shaders have an instruction for this.
  if (auto *Call = dyn_cast<IntrinsicInst>(&Each);
      Call && Call->getIntrinsicID() == Intrinsic::bitreverse &&
      isPowerOf2_32(Call->getType()->getScalarSizeInBits())) {
    IRBuilder<> Builder(Call);
    Call->replaceAllUsesWith(reverseBits(Builder, Call->getArgOperand(0)));
    Call->eraseFromParent();
    return;
  }
  // In SPIR-V 1.0, a choice between vectors has a condition for each component.
  auto *Choice = dyn_cast<SelectInst>(&Each);
  auto *Vector = dyn_cast<FixedVectorType>(Each.getType());
  if (Choice && Vector && !Choice->getCondition()->getType()->isVectorTy())
    Choice->setCondition(
        IRBuilder<>(Choice).CreateVectorSplat(Vector->getNumElements(), Choice->getCondition()));
}

} // namespace

Expected<std::string> prepareForSpirv(StringRef Bitcode) {
  LLVMContext Context;
  Expected<std::unique_ptr<Module>> Program = parseBitcodeFile({Bitcode, "kernels"}, Context);
  if (!Program)
    return Program.takeError();
  // Clang exports a second copy of each kernel's body.
  for (Function &F : make_early_inc_range(**Program))
    if (F.use_empty() && F.getCallingConv() != CallingConv::SPIR_KERNEL)
      F.eraseFromParent();
    else
      for_each(make_early_inc_range(instructions(F)), simplify);
  std::string Result;
  raw_string_ostream Out(Result);
  WriteBitcodeToFile(**Program, Out);
  return Result;
}

} // namespace cu2cl

// Host code asks the runtime where a `__managed__` variable is, so that it can be in shared memory.
//
//     total += 1;    ->    *(*slot ? *slot : cu2clManagedAddress(&total)) += 1;

#include "Module.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace cu2cl {
namespace {

/// Whether the address is part of some variable's initial value, where no call can stand.
bool isInInitializer(const Constant &Address) {
  return any_of(Address.users(), [](const User *Each) {
    if (const auto *Holder = dyn_cast<GlobalValue>(Each))
      return !Holder->getName().starts_with("llvm.");
    return isa<Constant>(Each) && isInInitializer(*cast<Constant>(Each));
  });
}

/// `Slot` holds the address of the runtime's slot for the variable.
Function *makeAccessor(GlobalVariable &Variable, GlobalVariable &Slot) {
  Module &Unit = *Variable.getParent();
  LLVMContext &Context = Unit.getContext();
  Type *Pointer = Variable.getType();
  Function *Accessor =
      Function::Create(FunctionType::get(Pointer, /*isVarArg=*/false), GlobalValue::InternalLinkage,
                       "cu2cl.address." + Variable.getName(), Unit);
  Accessor->setDoesNotThrow();
  IRBuilder<> Code(BasicBlock::Create(Context, "", Accessor));
  LoadInst *Known = Code.CreateLoad(Pointer, Code.CreateLoad(Pointer, &Slot));
  Known->setAtomic(AtomicOrdering::Acquire);
  BasicBlock *Ask = BasicBlock::Create(Context, "", Accessor);
  BasicBlock *Done = BasicBlock::Create(Context, "", Accessor);
  Code.CreateCondBr(Code.CreateIsNull(Known), Ask, Done);
  Code.SetInsertPoint(Done);
  Code.CreateRet(Known);
  Code.SetInsertPoint(Ask);
  Code.CreateRet(Code.CreateCall(Unit.getOrInsertFunction("cu2clManagedAddress", Pointer, Pointer),
                                 &Variable));
  return Accessor;
}

void redirectUses(GlobalVariable &Variable, GlobalVariable &Slot) {
  convertUsersOfConstantsToInstructions(&Variable);
  SmallVector<Use *> Uses;
  for (Use &Each : Variable.uses())
    if (auto *User = dyn_cast<Instruction>(Each.getUser());
        User && User->getFunction()->getName() != "__cuda_register_globals")
      Uses.push_back(&Each);
  Function *Accessor = makeAccessor(Variable, Slot);
  // All edges from one block must bring a phi the same value.
  DenseMap<Instruction *, Value *> Addresses;
  for (Use *Each : Uses) {
    auto *Place = cast<Instruction>(Each->getUser());
    if (auto *Phi = dyn_cast<PHINode>(Place))
      Place = Phi->getIncomingBlock(*Each)->getTerminator();
    Value *&Address = Addresses[Place];
    if (!Address)
      Address = IRBuilder<>(Place).CreateCall(Accessor);
    Each->set(Address);
  }
}

} // namespace

void askForManagedAddresses(Module &Module, function_ref<bool(StringRef)> IsManaged) {
  if (Function *Register = Module.getFunction("__cudaRegisterFatBinary"))
    Register->setName("cu2clRegisterFatBinary");
  SmallVector<GlobalVariable *> Variables;
  for (GlobalVariable &Variable : Module.globals())
    if (IsManaged(Variable.getName()))
      Variables.push_back(&Variable);
  if (Variables.empty())
    return;

  IRBuilder<> Code(Module.getContext());
  PointerType *Pointer = Code.getPtrTy();
  Function *Start = Function::Create(FunctionType::get(Code.getVoidTy(), /*isVarArg=*/false),
                                     GlobalValue::InternalLinkage, "cu2cl.find_slots", Module);
  Code.SetInsertPoint(BasicBlock::Create(Module.getContext(), "", Start));
  FunctionCallee FindSlot =
      Module.getOrInsertFunction("cu2clManagedSlot", Pointer, Pointer, Code.getInt32Ty());
  auto PointerVariable = [&](const Twine &Name, Constant *Value) {
    GlobalVariable *Made = Module.getOrInsertGlobal(Name.str(), Pointer);
    Made->setInitializer(Value);
    Made->setLinkage(GlobalValue::InternalLinkage);
    return Made;
  };
  GlobalVariable *Empty = PointerVariable("cu2cl.empty_slot", ConstantPointerNull::get(Pointer));
  for (GlobalVariable *Variable : Variables) {
    GlobalVariable *Slot = PointerVariable("cu2cl.slot." + Variable->getName(), Empty);
    Variable->removeDeadConstantUsers();
    bool Asks = !isInInitializer(*Variable);
    if (Asks)
      redirectUses(*Variable, *Slot);
    Code.CreateStore(Code.CreateCall(FindSlot, {Variable, Code.getInt32(Asks)}), Slot);
  }
  Code.CreateRetVoid();
  appendToGlobalCtors(Module, Start, FirstUserPriority);
}

} // namespace cu2cl

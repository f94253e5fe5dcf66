#include "Module.h"
#include "cu2cl/Host/Compile.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

#include <dlfcn.h>

using namespace llvm;

namespace cu2cl {
namespace {

/// Gives a declared function a body that calls whatever the returned variable points to.
GlobalVariable *forwardThroughPointer(Function &Callee) {
  IRBuilder<> Code(BasicBlock::Create(Callee.getContext(), "", &Callee));
  GlobalVariable *Target =
      Callee.getParent()->getOrInsertGlobal(("cu2cl." + Callee.getName()).str(), Code.getPtrTy());
  Target->setInitializer(ConstantPointerNull::get(Code.getPtrTy()));
  Target->setLinkage(GlobalValue::InternalLinkage);
  Callee.setLinkage(GlobalValue::InternalLinkage);
  Callee.setSubprogram(nullptr);
  SmallVector<Value *> Arguments(make_pointer_range(Callee.args()));
  Value *Result = Code.CreateCall(Callee.getFunctionType(),
                                  Code.CreateLoad(Code.getPtrTy(), Target), Arguments);
  Code.CreateRet(Result->getType()->isVoidTy() ? nullptr : Result);
  return Target;
}

} // namespace

void registerFirst(Module &Module) {
  transformGlobalCtors(Module, [](Constant *Entry) -> Constant * {
    Constant *Function = Entry->getAggregateElement(1U);
    if (Function->getName() != "__cuda_module_ctor")
      return Entry;
    Constant *Priority =
        ConstantInt::get(Entry->getAggregateElement(0U)->getType(), FirstUserPriority);
    return ConstantStruct::get(cast<StructType>(Entry->getType()), Priority, Function,
                               Entry->getAggregateElement(2U));
  });
}

void requireOurRuntime(Module &Module) {
  if (!Module.getFunction("__cudaRegisterFatBinary"))
    return;
  Type *Void = Type::getVoidTy(Module.getContext());
  auto *Ours = cast<Constant>(Module.getOrInsertFunction("cu2clRegisterKernel", Void).getCallee());
  GlobalVariable *Reference = Module.getOrInsertGlobal("cu2cl.runtime", Ours->getType());
  Reference->setInitializer(Ours);
  Reference->setLinkage(GlobalValue::PrivateLinkage);
  appendToUsed(Module, Reference);
}

void referToImage(Module &Module, StringRef Symbol) {
  auto Embedded = find_if(Module.globals(), [](const GlobalVariable &Variable) {
    return Variable.getSection() == ".nv_fatbin";
  });
  if (Embedded == Module.global_end())
    return;
  GlobalVariable *Image = Module.getOrInsertGlobal(Symbol, Type::getInt8Ty(Module.getContext()));
  Image->setVisibility(GlobalValue::HiddenVisibility);
  Embedded->replaceAllUsesWith(Image);
  Embedded->eraseFromParent();
}

void storeRecord(Module &Module, StringRef Record) {
  embedBufferInModule(Module, MemoryBufferRef(Record, ""), UnitRecordSection);
}

void exportVariables(Module &Module, function_ref<bool(StringRef)> IsChosen) {
  for (GlobalVariable &Variable : Module.globals()) {
    if (!Variable.hasInternalLinkage() || !IsChosen(Variable.getName()))
      continue;
    Variable.setLinkage(GlobalValue::ExternalLinkage);
    Variable.setDSOLocal(false);
  }
}

void bindToLibomp(Module &Module) {
  SmallVector<Function *> Callees;
  for (Function &Callee : Module)
    if (Callee.isDeclaration() && Callee.getName().starts_with("omp_") && !Callee.isVarArg())
      Callees.push_back(&Callee);
  if (Callees.empty())
    return;

  // A versioned reference would be simpler, but GNU ld miscompiles one when libgomp comes first.
  IRBuilder<> Code(Module.getContext());
  Type *Pointer = Code.getPtrTy();
  Function *Lookup = Function::Create(FunctionType::get(Code.getVoidTy(), /*isVarArg=*/false),
                                      GlobalValue::InternalLinkage, "cu2cl.bind_libomp", Module);
  Code.SetInsertPoint(BasicBlock::Create(Module.getContext(), "", Lookup));
  Value *Library =
      Code.CreateCall(Module.getOrInsertFunction("dlopen", Pointer, Pointer, Code.getInt32Ty()),
                      {Code.CreateGlobalString("libomp.so.5"), Code.getInt32(RTLD_NOW)});
  FunctionCallee FindSymbol = Module.getOrInsertFunction("dlsym", Pointer, Pointer, Pointer);
  for (Function *Callee : Callees) {
    Value *Name = Code.CreateGlobalString(Callee->getName());
    Code.CreateStore(Code.CreateCall(FindSymbol, {Library, Name}), forwardThroughPointer(*Callee));
  }
  Code.CreateRetVoid();
  appendToGlobalCtors(Module, Lookup, FirstUserPriority);
}

} // namespace cu2cl

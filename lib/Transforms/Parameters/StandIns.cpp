// A kernel may be given more dynamic shared memory than the device has. It gets a stand-in that has
// this memory in a global buffer, with room for a window of the grid's blocks.
//
//     kernel void k(local uint4 *dynamic_shared)
//       ->   kernel void k_spilled(global uint4 *spill, ulong4 window) {
//              if (!in_window(window)) return;
//              global uint4 *dynamic_shared = spill + place_in_window(window);

#include "Passes.h"

namespace cu2cl::ir {
namespace {

bool isDynamicShared(const Variable *Parameter) {
  return Parameter->delivers(Storage::DynamicShared);
}

/// Such code would take an address in the buffer for one in shared memory.
bool dependsOnAddressSpace(const Function *F) {
  auto NamesShared = [](const Stmt *S) {
    auto Has = [&](const char *Word) { return llvm::StringRef(S->Asm->Text).contains(Word); };
    return S->Asm && (Has("shared") || Has("matrix") || Has("mbarrier"));
  };
  return containsStmt(F->Body, NamesShared) || contains(F->Body, [](const Expr *E) {
           return E->calls(BuiltinKind::Pure) && !E->Operands.empty() &&
                  E->operand()->Ty->isPointer() && E->operand()->Ty->Element->isVoid();
         });
}

Variable *addedParameter(Module &M, const char *Name, const Type *Ty, Storage Kind) {
  Variable *Parameter = M.variable(Name, Ty);
  Parameter->Delivers = M.variable(Name, Ty);
  Parameter->Delivers->Kind = Kind;
  return Parameter;
}

Function *standInFor(Module &M, const Function *Kernel) {
  Cloner Copier(M);
  forEachStmt(Kernel->Body, [&](Stmt *S) {
    if (S->Var && S->Var->Kind != Storage::Private)
      Copier.Variables[S->Var] = M.create(*S->Var);
  });
  Function *F = Copier.clone(Kernel);
  for (Stmt *S : F->Body)
    if (S->Var && S->Var->Kind != Storage::Private)
      S->Var = Copier.Variables[S->Var];
  F->Name += "_spilled";
  F->Stem += F->Stem.empty() ? "" : "_spilled";
  F->IsStandIn = true;
  F->LaunchId = 0;
  F->Notes = {{"// Stands in for " + Kernel->Name +
               " where the device lacks the dynamic shared memory that a launch asks for."}};

  Variable *&Parameter = *llvm::find_if(F->Parameters, isDynamicShared);
  Variable *Memory = Parameter, *Spill = addedParameter(M, "spill", Memory->Ty, Storage::Spill);
  Variable *Window =
      addedParameter(M, "window", M.vectorOf(M.ulongType(), 4), Storage::SpillWindow);
  Memory->Delivers = nullptr;
  Parameter = Spill;
  F->Parameters.push_back(Window);
  auto Ask = [&](const char *Pattern, const Type *Ty) {
    return M.builtin(BuiltinKind::Pure, Pattern, Ty, M.ref(Window));
  };
  F->Body.insert(
      F->Body.begin(),
      {M.ifThen(M.logicalNot(Ask("cu2cl_in_window($0)", M.boolType())), {M.stmt(StmtKind::Return)}),
       M.declare(Memory, M.binary(Op::Add, M.ref(Spill),
                                  Ask("cu2cl_place_in_window($0)", M.ulongType())))});
  return F;
}

} // namespace

void addStandIns(Module &M, Reporter &) {
  std::vector<Function *> All;
  for (Function *Kernel : M.Kernels) {
    All.push_back(Kernel);
    if (Kernel->MaySpill && llvm::any_of(Kernel->Parameters, isDynamicShared) &&
        llvm::none_of(reachableFunctions(Kernel), dependsOnAddressSpace))
      All.push_back(standInFor(M, Kernel));
  }
  M.Kernels = std::move(All);
}

} // namespace cu2cl::ir

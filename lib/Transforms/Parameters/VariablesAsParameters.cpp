// OpenCL C 1.2 has no writable variables at file scope, and local memory only in kernels. Each
// kernel declares the shared variables that it reaches, and gets a parameter for each of the
// others. Functions receive pointers.
//
//     __device__ int count;                   void bump(int *count) { ++*count; }
//     __device__ void bump() { ++count; }  -> kernel void k(int *count) { bump(count); }
//     __global__ void k() { bump(); }

#include "Passes.h"
#include "llvm/ADT/SetVector.h"

namespace cu2cl::ir {
namespace {

/// The least that OpenCL promises.
constexpr size_t MostConstantParameters = 8;
/// Lets a GPU's compiler load four words at once, as nvcc does.
constexpr uint64_t SharedAlignment = 16;

using VariableSet = llvm::SmallSetVector<Variable *, 4>;
using VariableFilter = bool (*)(const Variable *);

class Threader {
public:
  Threader(Module &M, VariableFilter Moves) : M(M), Moves(Moves), Functions(functionsOf(M)) {
    for (auto [Index, Var] : llvm::enumerate(M.DeviceVariables))
      Positions[Var] = Index;
    for (Function *F : Functions)
      if (!Needs.contains(F))
        collect(F);
  }

  void run() {
    for (Function *Kernel : M.Kernels)
      limitConstantParameters(Kernel);
    for (Function *F : Functions)
      rewrite(F, Needs[F]);
  }

private:
  void collect(Function *F) {
    VariableSet Found;
    for (Function *Version : versionsOf(F))
      forEachExpr(Version->Body, [&](Expr *&E) {
        if (E->Var && Moves(E->Var))
          Found.insert(E->Var);
        if (E->Callee)
          Found.insert_range(Needs[E->Callee]);
      });
    auto Sorted = Found.takeVector();
    llvm::stable_sort(Sorted, [&](Variable *A, Variable *B) { return rank(A) < rank(B); });
    for (Function *Version : versionsOf(F))
      Needs[Version].assign(Sorted.begin(), Sorted.end());
  }

  /// The order of appended parameters does not depend on the order of uses.
  std::pair<Storage, size_t> rank(Variable *Var) const {
    return {Var->Kind == Storage::ConstantBank ? Storage::Device : Var->Kind,
            Positions.lookup(Var)};
  }

  void limitConstantParameters(Function *Kernel) {
    size_t Count = 0;
    for (Variable *Var : Needs[Kernel])
      if (Var->Kind == Storage::ConstantBank && ++Count > MostConstantParameters)
        Var->Kind = Storage::Device;
  }

  /// An array travels as a pointer to its first element.
  const Type *pointerTypeOf(const Variable *Var) {
    return M.pointerTo(Var->Ty->isArray() ? Var->Ty->Element : Var->Ty,
                       M.SpacesInferred ? Var->space() : 0);
  }

  bool isPointer(const Variable *Holder) const {
    return Holder->Kind == Storage::Private && !Kept.contains(Holder);
  }

  Expr *pointerTo(Variable *Holder) {
    if (isPointer(Holder))
      return M.ref(Holder);
    return Holder->Ty->isArray() ? M.decay(M.ref(Holder)) : M.addressOf(M.ref(Holder));
  }

  Variable *parameterFor(Function *F, Variable *Var, const Type *Ty, const std::string &Name) {
    Variable *Parameter = M.variable(Name, Ty);
    Parameter->Delivers = F->IsKernel ? Var : nullptr;
    F->Parameters.push_back(Parameter);
    return Parameter;
  }

  /// All extern __shared__ arrays start at one address, so the kernel gets one parameter.
  void viewDynamicShared(Function *Kernel, llvm::ArrayRef<Variable *> Arrays, Block &Opening) {
    Variable *Memory =
        parameterFor(Kernel, Arrays[0], M.pointerTo(M.vectorOf(M.uintType(), 4)), "dynamic_shared");
    bool OneType = llvm::all_of(Arrays, [&](Variable *Var) {
      return sameType(pointerTypeOf(Var), pointerTypeOf(Arrays[0]));
    });
    for (Variable *Var : Arrays) {
      Expr *View = M.cast(Var == Arrays[0] || !OneType ? M.ref(Memory) : M.ref(Holders[Arrays[0]]),
                          pointerTypeOf(Var));
      View->Related = OneType && Var == Arrays[0];
      Holders[Var] = M.temporary(Var->Name, View, Opening)->Var;
    }
  }

  /// Gives the function its own variable or parameter for each that it needs.
  Block provide(Function *F, llvm::ArrayRef<Variable *> Needed) {
    Block Opening;
    auto Dynamic = llvm::filter_to_vector(
        Needed, [](Variable *Var) { return Var->Kind == Storage::DynamicShared; });
    if (F->IsKernel && !Dynamic.empty())
      viewDynamicShared(F, Dynamic, Opening);
    for (Variable *Var : Needed) {
      if (F->IsKernel && Var->Kind == Storage::LastError) {
        Kept.insert(Holders[Var] = M.temporary(Var->Name, M.zero(Var->Ty), Opening)->Var);
      } else if (!F->IsKernel || Var->space() != LocalSpace) {
        Holders[Var] = parameterFor(F, Var, pointerTypeOf(Var), Var->Name);
      } else if (Var->Kind != Storage::DynamicShared) {
        Variable *Own = Holders[Var] = M.create(*Var);
        if (Var->Kind == Storage::Shared && Var->Ty->size() >= SharedAlignment &&
            Var->Ty->alignment() < SharedAlignment)
          Own->Alignment = std::max(Var->Alignment, SharedAlignment);
        auto InPlace = llvm::find_if(F->Body, [&](Stmt *S) { return S->Var == Var; });
        if (InPlace != F->Body.end())
          (*InPlace)->Var = Own;
        else
          Opening.push_back(M.declare(Own));
        Kept.insert(Own);
      }
    }
    return Opening;
  }

  void rewrite(Function *F, llvm::ArrayRef<Variable *> Needed) {
    Holders.clear();
    Block Opening = provide(F, Needed);
    rewriteStatements(F->Body, [&](Stmt *S, Block &Out) {
      if (S->Var && Moves(S->Var) && !Kept.contains(S->Var))
        S->makeEmpty();
      Out.push_back(S);
    });
    llvm::DenseSet<const Expr *> ArrayViews;
    forEachExpr(F->Body, [&](Expr *&E) {
      if (Variable *Holder = Holders.lookup(E->Var)) {
        replace(E, placeOf(E->Var, Holder));
        if (E->is(Op::Deref) && E->Ty->isArray())
          ArrayViews.insert(E);
      } else if (E->is(Op::Decay) && ArrayViews.contains(E->operand())) {
        E = E->operand();
        replace(E, E->operand()->operand());
      } else if (E->is(Op::AddressOf)) {
        replace(E, M.addressOf(E->operand()));
      } else if (E->Callee) {
        for (Variable *Var : Needs[E->Callee])
          E->Operands.push_back(pointerTo(Holders[Var]));
      }
    });
    F->Body.insert(F->Body.begin(), Opening.begin(), Opening.end());
  }

  Expr *placeOf(const Variable *Var, Variable *Holder) {
    if (!isPointer(Holder))
      return M.ref(Holder);
    return M.deref(Var->Ty->isArray()
                       ? M.cast(M.ref(Holder), M.pointerTo(Var->Ty, Holder->Ty->Spaces))
                       : M.ref(Holder));
  }

  Module &M;
  VariableFilter Moves;
  std::vector<Function *> Functions;
  llvm::DenseMap<const Variable *, size_t> Positions;
  llvm::DenseMap<const Function *, std::vector<Variable *>> Needs;
  /// What stands for each variable in the function being rewritten.
  llvm::DenseMap<const Variable *, Variable *> Holders;
  llvm::DenseSet<const Variable *> Kept;
};

/// The host writes the addresses in a variable's initial value, so their targets must be global.
void globalizeAddressedConstants(Module &M) {
  for (size_t I = 0; I < M.DeviceVariables.size(); ++I) {
    Variable *Owner = M.DeviceVariables[I];
    if (!Owner->Initializer || !Owner->Ty->holds(TypeKind::Pointer))
      continue;
    forEachExpr(Owner->Initializer, [&](Expr *&E) {
      if (E->is(Op::String)) {
        Variable *Text = M.variable("text", E->Ty);
        Text->Symbol = Text->CudaName =
            Owner->Symbol + ".text" + std::to_string(M.DeviceVariables.size());
        Text->Initializer = E;
        E = M.ref(Text);
      }
      if (!E->Var)
        return;
      E->Var->Kind = Storage::Device;
      if (!llvm::is_contained(M.DeviceVariables, E->Var))
        M.DeviceVariables.push_back(E->Var);
    });
  }
}

} // namespace

void passVariablesAsParameters(Module &M, Reporter &) {
  globalizeAddressedConstants(M);
  Threader(M, [](const Variable *Var) {
    return Var->Kind != Storage::Private && Var->Kind != Storage::Baked &&
           Var->Kind != Storage::Scratch;
  }).run();
}

void passScratchAsParameter(Module &M, Reporter &) {
  Threader(M, [](const Variable *Var) { return Var->Kind == Storage::Scratch; }).run();
}

} // namespace cu2cl::ir

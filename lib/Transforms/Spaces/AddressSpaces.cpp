// Gives every pointer its address spaces. A function is cloned for each combination that it is
// called with, and a record for each that its members hold.
//
//     int sum(int *v);                  int sum_global(__global int *v);
//     sum(in) + sum(tile)          ->   int sum_local(__local int *v);
//
// Each function is analysed once, into a summary that its callers use; only then are clones made,
// outward from the kernels. A pointer left with several spaces is tagged by a later pass.

#include "Conversions.h"
#include "Passes.h"
#include "SpaceConstraints.h"

namespace cu2cl::ir {
namespace {

/// Past this many clones, a function takes tagged pointers, so that cloning cannot explode.
constexpr unsigned MostClones = 32;

class Inference {
public:
  explicit Inference(Module &M) : M(M), Slots(M), Convert(M) {
    for (Function *F : functionsOf(M))
      constrainSpaces(F, Slots, Constraints);
  }

  void run() {
    std::vector<Instance *> Kernels;
    // Each round can only add spaces to these two sets, so there are few rounds.
    for (std::pair<SlotValue, SlotValue> Assumed; Assumed != std::pair(Escaped, Persistent);) {
      Assumed = {Escaped, Persistent};
      Instances.clear();
      CloneCounts.clear();
      Kernels.clear();
      for (Function *Kernel : M.Kernels)
        Kernels.push_back(kernelInstance(Kernel));
    }
    M.SpacesInferred = true;
    for (auto [Kernel, Solved] : llvm::zip(M.Kernels, Kernels))
      Kernel = build(*Solved);
  }

private:
  struct Instance {
    Function *Original;
    std::vector<SlotValue> Solution;
    std::map<const Expr *, Instance *> Callees;
    Function *Clone = nullptr;
  };

  static std::vector<SlotValue> valuesOf(const Instance &I, llvm::ArrayRef<unsigned> Nodes) {
    std::vector<SlotValue> Values;
    for (unsigned Node : Nodes)
      Values.push_back(I.Solution[Node]);
    return Values;
  }

  std::vector<Slot> interfaceSlots(const Function *F) {
    std::vector<Slot> All;
    for (const Variable *Parameter : F->Parameters)
      llvm::append_range(All, Slots.of(Parameter->Ty));
    llvm::append_range(All, Slots.of(F->Result));
    return All;
  }

  Instance *kernelInstance(Function *Kernel) {
    std::vector<SlotValue> Given;
    std::vector<size_t> InGlobalMemory;
    for (const Variable *Parameter : Kernel->Parameters) {
      SpaceSet Own = Parameter->Delivers ? Parameter->Delivers->space() : GlobalSpace;
      for (Slot S : Slots.of(Parameter->Ty)) {
        if (!S.Direct)
          InGlobalMemory.push_back(Given.size());
        Given.push_back(S.Direct ? Own : Persistent);
      }
    }
    Instance *Solved = instance(Kernel, Given);
    for (size_t Index : InGlobalMemory)
      Persistent |= Solved->Solution[Constraints[Kernel].Interface[Index]] & ConstantSpace;
    return Solved;
  }

  Instance *instance(Function *F, std::vector<SlotValue> Given) {
    if (!Instances.count({F, Given}) && ++CloneCounts[F] > MostClones)
      for (auto [Value, S] : llvm::zip(Given, interfaceSlots(F)))
        if (S.Direct)
          Value = AnySpace | Aliased;
    auto [Entry, IsNew] = Instances.try_emplace({F, Given}, Instance{F});
    Instance &I = Entry->second;
    if (!IsNew)
      return &I;
    const SpaceConstraints &Flow = Constraints[F];
    I.Solution = Flow.solve(Given, /*Fixed=*/!F->IsKernel, Escaped);
    for (unsigned Node : Flow.Escaping)
      Escaped |= I.Solution[Node];
    for (const auto &[Call, Interface] : Flow.Calls)
      I.Callees[Call] = instance(Call->Callee, valuesOf(I, Interface));
    return &I;
  }

  Function *build(Instance &I) {
    if (I.Clone)
      return I.Clone;
    const SpaceConstraints &Flow = Constraints[I.Original];
    auto Retype = [&](const Expr *Original, Expr *Copy) {
      Copy->Ty = Slots.specialize(Copy->Ty, valuesOf(I, Flow.Expressions.lookup(Original)));
      if (Copy->Callee)
        Copy->Callee = build(*I.Callees[Original]);
    };
    Cloner Copier(M);
    Copier.OnCopy = Retype;
    Function *F = I.Clone = Copier.clone(I.Original);
    forEachVariable(I.Original, [&](Variable *Var) {
      Variable *Copy = Var->Kind == Storage::Private ? Copier.Variables[Var] : Var;
      Copy->Ty = Slots.specialize(Var->Ty, valuesOf(I, Flow.Variables.lookup(Var)));
    });
    F->Result = Slots.specialize(F->Result, valuesOf(I, Flow.Result));
    F->SpaceSuffix =
        spaceSuffix(valuesOf(I, llvm::ArrayRef(Flow.Interface).drop_back(Flow.Result.size())));
    convertWhereSpacesDiffer(F);
    return F;
  }

  void convertWhereSpacesDiffer(Function *F) {
    forEachExpr(F->Body, [&](Expr *&E) { convertOperands(E); });
    forEachStmt(F->Body, [&](Stmt *S) {
      if (S->Value && (S->Var || S->is(StmtKind::Return)))
        S->Value = Convert.convert(S->Value, S->Var ? S->Var->Ty : F->Result);
    });
  }

  void convertOperands(Expr *&E) {
    auto ConvertTo = [&](unsigned Index, const Type *Ty) {
      E->Operands[Index] = Convert.convert(E->operand(Index), Ty);
    };
    if (E->Callee) {
      for (auto [Index, Parameter] : llvm::enumerate(E->Callee->Parameters))
        ConvertTo(Index, Parameter->Ty);
      const Type *Expected = std::exchange(E->Ty, E->Callee->Result);
      E = Convert.convert(E, Expected);
    } else if (E->is(Op::Assign)) {
      ConvertTo(1, E->operand()->Ty);
    } else if (E->is(Op::Conditional)) {
      ConvertTo(1, E->Ty);
      ConvertTo(2, E->Ty);
    } else if (E->is(Op::List) && !E->Ty->isVector()) {
      for (unsigned I = 0; I < E->Operands.size(); ++I)
        ConvertTo(I, E->Ty->isArray() ? E->Ty->Element
                                      : E->Ty->Rec->Fields[E->Ty->Rec->IsUnion ? E->Index : I].Ty);
    } else if (E->isBinary() && E->operand()->Ty->isPointer() && E->operand(1)->Ty->isPointer()) {
      Expr *Left = E->operand(), *Right = E->operand(1);
      SpaceSet Both = (Left->is(Op::Null) ? 0 : Left->Ty->Spaces) |
                      (Right->is(Op::Null) ? 0 : Right->Ty->Spaces);
      const Type *Common =
          M.pointerTo((Left->is(Op::Null) ? Right : Left)->Ty->Element, Both ? Both : GlobalSpace);
      ConvertTo(0, Common);
      ConvertTo(1, Common);
    }
  }

  Module &M;
  SlotLayout Slots;
  Conversions Convert;
  ConstraintsByFunction Constraints;
  std::map<std::pair<Function *, std::vector<SlotValue>>, Instance> Instances;
  llvm::DenseMap<const Function *, unsigned> CloneCounts;
  /// The spaces of the pointers that are ever turned into integers or reinterpreted.
  SlotValue Escaped = GlobalSpace;
  /// The spaces of the pointers that a kernel may leave in global memory for the next.
  SlotValue Persistent = GlobalSpace;
};

} // namespace

void inferAddressSpaces(Module &M, Reporter &) { Inference(M).run(); }

} // namespace cu2cl::ir

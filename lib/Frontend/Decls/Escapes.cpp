#include "Escapes.h"
#include "Macros/Retuning.h"
#include "cu2cl/IR/Walk.h"
#include "llvm/ADT/SetVector.h"

namespace cu2cl::frontend {
namespace {

using ir::Op;
using ir::Storage;

/// The variable that an address is in, and whether the address has become an integer. Null stands
/// for the memory that the host allocates.
using Target = llvm::PointerIntPair<ir::Variable *, 1, bool>;
using Targets = llvm::SmallSetVector<Target, 2>;

bool isConstant(const ir::Variable *Var) {
  return Var && (Var->Kind == Storage::Baked || Var->Kind == Storage::ConstantBank);
}

bool isWord(const ir::Type *Ty) { return Ty->leaf()->isInteger() && Ty->leaf()->Bits == 64; }

bool canHold(const ir::Type *Ty, Target Address) {
  Ty = Ty->leaf();
  return Ty->isRecord() ||
         (Address.getInt() ? isWord(Ty->isVector() ? Ty->Element : Ty) : Ty->isPointer());
}

/// Follows addresses, without regard to the order of statements or to the fields of a struct.
class AddressFlow {
public:
  explicit AddressFlow(ir::Module &M) : Heap(M.implicitVariable(Storage::Heap)) {
    for (ir::Function *Kernel : M.Kernels)
      for (ir::Variable *Parameter : Kernel->Parameters)
        Contents[Parameter].insert({nullptr, false});
    // Arguments flow down the call graph, and results up.
    std::vector<ir::Function *> Functions = ir::functionsOf(M);
    while (std::exchange(Changed, false)) {
      std::reverse(Functions.begin(), Functions.end());
      for (ir::Function *F : Functions)
        follow(F);
    }
  }

  llvm::SetVector<ir::Variable *> Escaping;

private:
  void add(const void *Holder, const Targets &More) {
    for (Target Address : More)
      Changed |= Contents[Holder].insert(Address);
  }

  static bool isShared(const ir::Variable *Var) {
    return !Var || Var->Kind == Storage::Device || isConstant(Var);
  }

  void store(const Targets &Places, const Targets &Addresses) {
    for (Target Place : Places) {
      if (!isShared(Place.getPointer()))
        add(Place.getPointer(), Addresses);
      else
        for (Target Address : Addresses)
          if (isConstant(Address.getPointer()))
            Escaping.insert(Address.getPointer());
    }
  }

  Targets load(const Targets &Places) {
    Targets Found;
    for (Target Place : Places) {
      if (isShared(Place.getPointer())) {
        Found.insert({nullptr, false});
        Found.insert({nullptr, true});
      }
      Found.insert_range(Contents.lookup(isShared(Place.getPointer()) ? Heap : Place.getPointer()));
    }
    return Found;
  }

  Targets placeOf(const ir::Expr *E) {
    if (const ir::Expr *Pointer = ir::rootPointer(E))
      return valueOf(Pointer);
    Targets Whole;
    if (ir::Variable *Var = ir::rootVariable(E))
      Whole.insert({Var, false});
    return Whole;
  }

  Targets valueOf(const ir::Expr *E) {
    if (!canHold(E->Ty, {nullptr, false}) && !canHold(E->Ty, {nullptr, true}))
      return {};
    Targets Found = compute(E);
    Found.remove_if([&](Target Address) { return !canHold(E->Ty, Address); });
    return Found;
  }

  Targets compute(const ir::Expr *E) {
    if (E->isPlace())
      return load(placeOf(E));
    if (E->Callee)
      return Contents.lookup(E->Callee);
    Targets Found;
    if (E->is(Op::AddressOf) || E->is(Op::Decay))
      return E->operand()->isPlace() ? placeOf(E->operand()) : Found;
    if (E->is(Op::Cast)) {
      for (Target Address : valueOf(E->operand()))
        Found.insert({Address.getPointer(), !E->Ty->isPointer()});
    } else if (E->is(Op::BuiltinCall) && E->Ty->isPointer()) {
      Found.insert({Heap, false});
    } else if (E->is(Op::Sub)) {
      if (valueOf(E->operand(1)).empty() || E->Ty->isPointer())
        Found = valueOf(E->operand());
    } else if (!E->isBinary() || E->is(Op::Add) || E->is(Op::BitOr)) {
      for (const ir::Expr *Operand : E->Operands)
        Found.insert_range(valueOf(Operand));
    }
    return Found;
  }

  void follow(ir::Function *F) {
    ir::forEachStmt(F->Body, [&](ir::Stmt *S) {
      if (S->Value && S->Var)
        add(S->Var, valueOf(S->Value));
      else if (S->Value && S->is(ir::StmtKind::Return))
        add(F, valueOf(S->Value));
    });
    ir::forEachExpr(F->Body, [&](ir::Expr *&E) {
      if (E->is(Op::Assign)) {
        if (Targets Stored = valueOf(E->operand(1)); !Stored.empty())
          store(placeOf(E->operand()), Stored);
      } else if (E->Callee) {
        for (auto [Argument, Parameter] : llvm::zip(E->Operands, E->Callee->Parameters))
          add(Parameter, valueOf(Argument));
        // It copies bytes, which hold no whole address.
        if (E->Callee->Name == "cu2cl_builtin_memcpy")
          store(valueOf(E->operand()), load(valueOf(E->operand(1))));
      } else if (E->is(Op::BuiltinCall) && E->Operands.size() > 1 &&
                 E->operand()->Ty->isPointer() && isWord(E->Operands.back()->Ty)) {
        // An atomic exchange.
        store(valueOf(E->operand()), valueOf(E->Operands.back()));
      }
    });
  }

  ir::Variable *Heap;
  /// Of each variable, and of each function's result.
  llvm::DenseMap<const void *, Targets> Contents;
  bool Changed = true;
};

} // namespace

void giveEscapingConstantsAnAddress(ir::Module &M) {
  if (llvm::none_of(ir::functionsOf(M), [](const ir::Function *F) {
        return ir::contains(F->Body, [](const ir::Expr *E) { return isConstant(E->Var); });
      }))
    return;
  AddressFlow Flow(M);
  for (ir::Variable *Var : Flow.Escaping) {
    Var->Kind = Storage::Device;
    // Its value moves to the manifest, where -D does not reach.
    fixSizes(Var->Ty);
    if (Var->Written)
      fixConstants(Var->Written);
    if (!llvm::is_contained(M.DeviceVariables, Var))
      M.DeviceVariables.push_back(Var);
  }
}

} // namespace cu2cl::frontend

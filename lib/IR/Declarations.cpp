#include "cu2cl/IR/Declarations.h"
#include "cu2cl/IR/Walk.h"
#include "llvm/ADT/DenseSet.h"

namespace cu2cl::ir {
namespace {

/// Lists declarations, each after its dependencies.
class Sorter {
public:
  std::vector<Declaration> Sorted;

  void add(const Declaration &D) {
    std::visit([&](auto Item) { need(Item); }, D);
    while (!Pointees.empty())
      need(Pointees.pop_back_val());
  }

private:
  void need(ForwardDeclaration D) {
    if (!Complete.contains(D.Rec) && Forward.insert(D.Rec).second) {
      Sorted.emplace_back(D);
      Pointees.push_back(D.Rec);
    }
  }

  void need(Record *Rec) {
    if (!Seen.insert(Rec).second)
      return;
    ++RecordDepth;
    for (const Field &F : Rec->Fields)
      need(F.Ty);
    --RecordDepth;
    Complete.insert(Rec);
    Sorted.emplace_back(Rec);
  }

  /// Inside a record, what a pointer points to needs only a name, which breaks cycles.
  void need(const Type *Ty, bool OnlyNamed = false) {
    if (Ty->Sugar && Seen.insert(Ty->Sugar).second) {
      need(Ty->Sugar->Underlying, OnlyNamed);
      Sorted.emplace_back(Ty->Sugar);
    }
    if (Ty->CountExpr)
      need(Ty->CountExpr);
    if (Ty->Element)
      need(Ty->Element, Ty->isPointer() && RecordDepth > 0);
    else if (Ty->Rec && OnlyNamed)
      need(ForwardDeclaration{Ty->Rec});
    else if (Ty->Rec)
      need(Ty->Rec);
  }

  void need(Typedef *Name) {
    if (Seen.insert(Name).second) {
      need(Name->Underlying);
      Sorted.emplace_back(Name);
    }
  }

  void need(Constant *Const) {
    if (Const->Predefined || !Seen.insert(Const).second)
      return;
    if (Const->Value)
      need(Const->Value);
    Sorted.emplace_back(Const);
  }

  void need(Variable *Var) {
    if (!Seen.insert(Var).second)
      return;
    need(Var->Ty);
    if (Expr *Value = Var->Written ? Var->Written : Var->Initializer)
      need(Value);
    Sorted.emplace_back(Var);
  }

  void need(Expr *Root) {
    forEachExpr(Root, [&](Expr *&E) { use(E); });
  }

  void use(Expr *E) {
    if (E->is(Op::Cast) || E->is(Op::List) || E->Ty->isRecord())
      need(E->Ty);
    if (E->Measured)
      need(E->Measured);
    else if (E->Const)
      need(E->Const);
    else if (E->Callee)
      need(E->Callee);
    else if (E->Var && E->Var->Kind == Storage::Baked)
      need(E->Var);
  }

  void need(Function *F) {
    if (Seen.contains(F))
      return;
    Seen.insert_range(versionsOf(F));
    for (Function *Version : versionsOf(F)) {
      need(Version->Result);
      forEachVariable(Version, [&](Variable *Var) { need(Var->Ty); });
      forEachExpr(Version->Body, [&](Expr *&E) { use(E); });
    }
    Sorted.emplace_back(F);
  }

  llvm::DenseSet<const void *> Seen, Forward, Complete;
  llvm::SmallVector<Record *> Pointees;
  unsigned RecordDepth = 0;
};

const Entity *entityOf(const Declaration &D) {
  return std::visit(
      [](auto Item) -> const Entity * {
        if constexpr (std::is_pointer_v<decltype(Item)>)
          return Item;
        else
          return nullptr;
      },
      D);
}

} // namespace

std::vector<Declaration> declarationsOf(const Module &M) {
  Sorter Reach;
  for (Constant *Macro : M.FixedMacros)
    Reach.add(Macro);
  for (Function *Kernel : M.Kernels)
    Reach.add(Kernel);
  // What the translator made has no place in the source, and comes before its first user.
  std::vector<Declaration> Written;
  llvm::copy_if(Reach.Sorted, std::back_inserter(Written),
                [](const Declaration &D) { return entityOf(D) && !entityOf(D)->Order.empty(); });
  llvm::stable_sort(Written, [](const Declaration &A, const Declaration &B) {
    return entityOf(A)->Order < entityOf(B)->Order;
  });
  Sorter InOrder;
  for (const Declaration &D : llvm::concat<const Declaration>(Written, Reach.Sorted))
    if (entityOf(D))
      InOrder.add(D);
  return std::move(InOrder.Sorted);
}

} // namespace cu2cl::ir

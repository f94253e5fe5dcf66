#include "cu2cl/IR/Declarations.h"
#include "cu2cl/IR/Walk.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cu2cl::ir {
namespace {

/// Lists declarations, each after its dependencies.
class Sorter {
public:
  std::vector<Declaration> Sorted;
  /// From each declaration to one that it needs. A null one is the root.
  std::vector<std::pair<const Entity *, Declaration>> Edges;

  void add(const Declaration &D) {
    std::visit([&](auto Item) { need(Item); }, D);
    while (!Pointees.empty())
      need(Pointees.pop_back_val());
  }

private:
  /// Calls `Inside` for what `Item` needs, and lists it, unless it was met before.
  template <class Node, class Callback> void visit(Node *Item, const Callback &Inside) {
    Edges.emplace_back(User, Item);
    if (!Seen.insert(Item).second)
      return;
    llvm::SaveAndRestore<const Entity *> Now(User, Item);
    Inside();
    Sorted.emplace_back(Item);
  }

  void need(ForwardDeclaration D) {
    Edges.emplace_back(User, D);
    if (!Complete.contains(D.Rec) && Forward.insert(D.Rec).second) {
      Sorted.emplace_back(D);
      Pointees.push_back(D.Rec);
    }
  }

  void need(Record *Rec) {
    visit(Rec, [&] {
      ++RecordDepth;
      for (const Field &F : Rec->Fields)
        need(F.Ty);
      --RecordDepth;
      Complete.insert(Rec);
    });
  }

  /// Inside a record, what a pointer points to needs only a name, which breaks cycles.
  void need(const Type *Ty, bool OnlyNamed = false) {
    if (Ty->Sugar)
      need(Ty->Sugar, OnlyNamed);
    if (Ty->CountExpr)
      need(Ty->CountExpr);
    if (Ty->Element)
      need(Ty->Element, Ty->isPointer() && RecordDepth > 0);
    else if (Ty->Rec && OnlyNamed)
      need(ForwardDeclaration{Ty->Rec});
    else if (Ty->Rec)
      need(Ty->Rec);
  }

  void need(Typedef *Name, bool OnlyNamed = false) {
    visit(Name, [&] { need(Name->Underlying, OnlyNamed); });
  }

  void need(Constant *Const) {
    if (!Const->Predefined)
      visit(Const, [&] {
        if (Const->Value)
          need(Const->Value);
        if (Const->IsLocal)
          need(Const->Ty);
      });
  }

  void need(Variable *Var) {
    visit(Var, [&] {
      need(Var->Ty);
      if (Expr *Value = Var->Written ? Var->Written : Var->Initializer)
        need(Value);
    });
  }

  void need(const MacroMark *Mark) {
    for (; Mark; Mark = Mark->Next)
      need(Mark->Macro);
  }

  void need(Expr *Root) {
    forEachExpr(Root, [&](Expr *&E) { use(E); });
  }

  void use(Expr *E) {
    need(E->Marks);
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
    if (F->Twin)
      for (Function *Version : versionsOf(F))
        if (Seen.contains(Version))
          F = Version;
    visit(F, [&] {
      for (Function *Version : versionsOf(F)) {
        need(Version->Result);
        for (const Variable *Parameter : Version->Parameters)
          need(Parameter->Ty);
        forEachStmt(Version->Body, [&](Stmt *S) {
          need(S->Marks);
          if (S->Var)
            need(S->Var->Ty);
        });
        forEachExpr(Version->Body, [&](Expr *&E) { use(E); });
      }
    });
  }

  llvm::DenseSet<const void *> Seen, Forward, Complete;
  llvm::SmallVector<Record *> Pointees;
  unsigned RecordDepth = 0;
  const Entity *User = nullptr;
};

} // namespace

Entity *entityOf(const Declaration &D) {
  return std::visit(
      [](auto Item) -> Entity * {
        if constexpr (std::is_pointer_v<decltype(Item)>)
          return Item;
        else
          return nullptr;
      },
      D);
}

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

std::vector<std::vector<unsigned>> needsOf(llvm::ArrayRef<Declaration> Declarations) {
  llvm::DenseMap<const Entity *, unsigned> Defined, Announced;
  Sorter All;
  for (auto [Index, D] : llvm::enumerate(Declarations)) {
    if (const auto *Forward = std::get_if<ForwardDeclaration>(&D))
      Announced[Forward->Rec] = Index;
    else
      Defined[entityOf(D)] = Index, All.add(D);
  }
  std::vector<std::vector<unsigned>> Needs(Declarations.size());
  auto Add = [&](unsigned User, const llvm::DenseMap<const Entity *, unsigned> &Where,
                 const Entity *Needed) {
    auto Found = Where.find(Needed);
    if (Found == Where.end() || Found->second >= User)
      return false;
    Needs[User].push_back(Found->second);
    return true;
  };
  for (const auto &[Rec, Index] : Announced)
    Add(Defined.lookup(Rec), Announced, Rec);
  for (const auto &[User, Needed] : All.Edges) {
    const auto *Forward = std::get_if<ForwardDeclaration>(&Needed);
    if (User && !(Forward && Add(Defined.lookup(User), Announced, Forward->Rec)))
      Add(Defined.lookup(User), Defined, Forward ? Forward->Rec : entityOf(Needed));
  }
  for (std::vector<unsigned> &List : Needs) {
    llvm::sort(List);
    List.erase(llvm::unique(List), List.end());
  }
  return Needs;
}

} // namespace cu2cl::ir

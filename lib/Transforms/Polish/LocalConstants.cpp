// Declares each local constant once in every function that uses it: where the source has it, if
// all uses can see that place, and else at the top. One that C needs outside a function, or as an
// integer constant that no enumerator can be, moves to file scope.
//
//     static const int ROWS = 4;   ->   enum { ROWS = 4 };

#include "Passes.h"
#include "cu2cl/IR/Declarations.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace cu2cl::ir {
namespace {

using ConstantVisitor = llvm::function_ref<void(Constant *)>;

void forEachLocal(Expr *Root, ConstantVisitor Visit);

void forEachLocal(const Type *Ty, ConstantVisitor Visit) {
  for (; Ty; Ty = Ty->Element)
    forEachLocal(Ty->CountExpr, Visit);
}

void forEachLocal(Expr *Root, ConstantVisitor Visit) {
  if (Root)
    forEachExpr(Root, [&](Expr *&E) {
      if (E->Const && E->Const->IsLocal)
        Visit(E->Const);
      if (E->is(Op::Cast) || E->is(Op::List) || E->Measured)
        forEachLocal(E->Measured ? E->Measured : E->Ty, Visit);
    });
}

/// Once for each place that names one, but for the values of other constants.
void forEachLocal(Statements Body, ConstantVisitor Visit) {
  forEachStmt(Body, [&](Stmt *S) {
    if (S->Var)
      forEachLocal(S->Var->Ty, Visit);
    forEachRoot(S, [&](Expr *&Root) { forEachLocal(Root, Visit); });
  });
}

void moveToFileScope(Constant *Const) {
  Const->IsLocal = false;
  forEachLocal(Const->Value, moveToFileScope);
}

void moveIfVariable(Constant *Const) {
  if (Const->IsMacro)
    moveToFileScope(Const);
}

void moveWhatOthersNeed(const Declaration &D) {
  if (auto *const *Const = std::get_if<Constant *>(&D)) {
    if (!(*Const)->IsLocal || !(*Const)->IsMacro)
      forEachLocal((*Const)->Value, (*Const)->IsLocal ? moveIfVariable : moveToFileScope);
  } else if (auto *const *Name = std::get_if<Typedef *>(&D)) {
    forEachLocal((*Name)->Underlying, moveToFileScope);
  } else if (auto *const *Rec = std::get_if<Record *>(&D)) {
    for (const Field &F : (*Rec)->Fields)
      forEachLocal(F.Ty, moveToFileScope);
  } else if (auto *const *Var = std::get_if<Variable *>(&D)) {
    forEachLocal((*Var)->Ty, moveToFileScope);
    forEachLocal((*Var)->Written, moveToFileScope);
  }
}

void moveWhatSignatureNeeds(Function *F) {
  forEachLocal(F->Result, moveToFileScope);
  for (const Variable *Parameter : F->Parameters)
    forEachLocal(Parameter->Ty, moveToFileScope);
  forEachStmt(F->Body, [](Stmt *S) {
    if (S->is(StmtKind::Case) || S->is(StmtKind::Asm))
      forEachRoot(S, [](Expr *&Root) { forEachLocal(Root, moveIfVariable); });
  });
}

class Placer {
public:
  Placer(Module &M, Function *F) {
    forEachLocal(F->Body, [&](Constant *Const) { need(Const); });
    bool HasLabels = containsStmt(F->Body, [](Stmt *S) {
      return S->is(StmtKind::Label) || S->is(StmtKind::Case) || S->is(StmtKind::ByTarget);
    });
    rewriteStatements(F->Body, [&](Stmt *S, Block &Out) { keepIfNeeded(S, Out); });
    if (Needed.empty())
      return;
    if (!HasLabels && seesAll(F->Body, {}))
      return;
    std::vector<Constant *> InOrder = Needed.takeVector();
    // That is also an order in which each follows those that it names.
    llvm::stable_sort(InOrder,
                      [](const Constant *A, const Constant *B) { return A->Order < B->Order; });
    rewriteStatements(F->Body, [&](Stmt *S, Block &Out) { keepIfNeeded(S, Out); });
    Block Top;
    for (Constant *Const : InOrder) {
      Top.push_back(M.stmt(StmtKind::Empty));
      Top.back()->Const = Const;
      Top.back()->Loc = Const->Loc;
    }
    F->Body.insert(F->Body.begin(), Top.begin(), Top.end());
  }

private:
  void need(Constant *Const) {
    if (Needed.contains(Const))
      return;
    forEachLocal(Const->Value, [&](Constant *Other) { need(Other); });
    Needed.insert(Const);
  }

  void keepIfNeeded(Stmt *S, Block &Out) {
    bool Goes = S->Const && !Needed.contains(S->Const);
    if (Goes)
      S->Const = nullptr;
    if (!Goes || !S->Notes.Leading.empty())
      Out.push_back(S);
  }

  bool seesAll(Statements Body, llvm::SmallPtrSet<const Constant *, 8> Visible) {
    bool Seen = true;
    auto Check = [&](Constant *Const) { Seen &= Visible.contains(Const); };
    for (Stmt *S : Body) {
      if (S->Const) {
        forEachLocal(S->Const->Value, Check);
        Seen &= Visible.insert(S->Const).second;
      }
      if (S->Var)
        forEachLocal(S->Var->Ty, Check);
      forEachRoot(S, [&](Expr *&Root) { forEachLocal(Root, Check); });
      for (const Block *Nested : {&S->Init, &S->Body, &S->Else})
        Seen &= Nested->empty() || seesAll(*Nested, Visible);
    }
    return Seen;
  }

  /// Each after those that it names.
  llvm::SetVector<Constant *, std::vector<Constant *>> Needed;
};

} // namespace

void placeLocalConstants(Module &M, Reporter &) {
  std::vector<Function *> Functions = functionsOf(M);
  std::vector<Declaration> Declarations = declarationsOf(M);
  bool HasLocals = llvm::any_of(Declarations, [](const Declaration &D) {
    return std::holds_alternative<Constant *>(D) && std::get<Constant *>(D)->IsLocal;
  });
  if (HasLocals) {
    for (Expr *Size : M.arraySizes())
      forEachLocal(Size, moveIfVariable);
    llvm::for_each(Declarations, moveWhatOthersNeed);
    llvm::for_each(Functions, moveWhatSignatureNeeds);
  }
  for (Function *F : Functions)
    if (HasLocals || containsStmt(F->Body, [](Stmt *S) { return S->Const; }))
      (void)Placer(M, F);
}

} // namespace cu2cl::ir

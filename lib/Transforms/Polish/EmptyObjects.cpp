// Removes the objects that hold nothing, such as lambdas without captures, once they have chosen
// the functions to call. Calls of templates that do nothing go too. Kernels keep their parameters.
//
//     float fold(float x, sum_lambda_object op);   ->   float fold(float x);
//     fold(x, (sum_lambda_object){0})                   fold(x)

#include "Passes.h"
#include "llvm/ADT/DenseSet.h"

namespace cu2cl::ir {
namespace {

bool holdsNothing(const Variable *Var) {
  const Type *Ty = Var->Ty->isPointer() ? Var->Ty->Element : Var->Ty;
  return Var->Kind == Storage::Private && Ty->isRecord() && Ty->Rec->Fields.empty();
}

/// An empty function of the user's that is no template may be a hook, and stays.
bool isIdleCall(const Stmt *S) {
  const Function *Callee = S->is(StmtKind::Evaluate) ? S->Value->Callee : nullptr;
  return Callee && Callee->Body.empty() && (Callee->IsLibrary || !Callee->TemplateSuffix.empty()) &&
         llvm::all_of(S->Value->Operands, isInert);
}

class Remover {
public:
  explicit Remover(Module &M) {
    std::vector<Function *> Functions = functionsOf(M);
    for (Function *F : Functions)
      forEachExpr(F->Body, [&](Expr *&E) {
        if (E->Callee)
          for (auto [Argument, Parameter] : llvm::zip(E->Operands, E->Callee->Parameters))
            if (holdsNothing(Parameter) && !isInert(Argument))
              MustBePassed.insert(Parameter);
      });
    for (Function *F : Functions)
      simplify(F);
  }

private:
  void simplify(Function *F) {
    std::vector<Stmt *> Declarations;
    llvm::DenseSet<const Stmt *> Gone;
    forEachStmt(F->Body, [&](Stmt *S) {
      if (isIdleCall(S)) {
        S->makeEmpty();
        Gone.insert(S);
      } else if (S->Var && holdsNothing(S->Var) && (!S->Value || isInert(S->Value))) {
        Declarations.push_back(S);
      }
    });
    llvm::DenseMap<const Variable *, int> Uses;
    forEachExpr(F->Body, [&](Expr *&E) { dropArguments(E); });
    if (Gone.empty() && Declarations.empty() && llvm::none_of(F->Parameters, holdsNothing))
      return;
    forEachExpr(F->Body, [&](Expr *&E) { ++Uses[E->Var]; });
    for (Stmt *S : llvm::reverse(Declarations)) {
      if (Uses[S->Var])
        continue;
      forEachExpr(S, [&](Expr *&E) { --Uses[E->Var]; });
      S->makeEmpty();
      Gone.insert(S);
    }
    rewriteStatements(F->Body, [&](Stmt *S, Block &Out) {
      if (!Gone.contains(S) || !S->Notes.Leading.empty() || !S->Notes.Trailing.empty())
        Out.push_back(S);
    });
    if (!F->IsKernel)
      dropParameters(F, Uses);
  }

  void dropArguments(Expr *Call) {
    auto Found = Dropped.find(Call->Callee);
    if (Found == Dropped.end())
      return;
    for (unsigned Index : llvm::reverse(Found->second))
      Call->Operands.erase(Call->Operands.begin() + Index);
  }

  void dropParameters(Function *F, const llvm::DenseMap<const Variable *, int> &Uses) {
    std::vector<Variable *> Kept;
    for (auto [Index, Parameter] : llvm::enumerate(F->Parameters))
      if (holdsNothing(Parameter) && !Uses.lookup(Parameter) && !MustBePassed.contains(Parameter))
        Dropped[F].push_back(Index);
      else
        Kept.push_back(Parameter);
    F->Parameters = std::move(Kept);
  }

  llvm::DenseSet<const Variable *> MustBePassed;
  /// The indices that the parameters had.
  llvm::DenseMap<const Function *, llvm::SmallVector<unsigned, 2>> Dropped;
};

} // namespace

void dropEmptyObjects(Module &M, Reporter &) { (void)Remover(M); }

} // namespace cu2cl::ir

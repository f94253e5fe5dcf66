// The remedies that keep Clang from making constants which a driver cannot read. Quirks.def gives
// the faults.

#include "Lower/Sequencer.h"
#include "Passes.h"
#include "cu2cl/Support/Replace.h"
#include "llvm/Support/Regex.h"

namespace cu2cl::ir {
namespace {

/// Clang reads a `const` local as its initial value, if that is a constant.
using FoldedLocals = llvm::DenseSet<const Variable *>;

bool mayFold(const Expr *E, const FoldedLocals &Locals) {
  auto Folds = [&](const Expr *Operand) { return mayFold(Operand, Locals); };
  if (E->is(Op::VariableRef))
    return Locals.contains(E->Var);
  if (E->isPlace() || E->Callee || (E->Row && !E->calls(BuiltinKind::Pure)))
    return false;
  // A constant condition leaves the other operands out.
  if (E->isLogical() || E->is(Op::Conditional))
    return Folds(E->operand());
  return E->is(Op::Comma) ? Folds(E->Operands.back()) : llvm::all_of(E->Operands, Folds);
}

/// Folded, `as_char4(0x01020304)` is a cast from a vector of one element.
void hideOperands(Module &M, Expr *Call, const FoldedLocals &Locals) {
  static const llvm::Regex Reinterpretation(R"(as_[a-z]+[0-9]+\(\$([0-9])\))");
  std::string Pattern = Call->Row->Pattern;
  llvm::SmallVector<llvm::StringRef, 2> Found;
  for (llvm::StringRef Rest = Call->Row->Pattern; Reinterpretation.match(Rest, &Found);
       Rest = Rest.split(Found[0]).second) {
    const Expr *Operand = Call->operand(Found[1][0] - '0');
    if (Operand->Ty->isVector() || !mayFold(Operand, Locals))
      continue;
    std::string Placeholder = "$" + Found[1].str();
    std::string Literal = "(" + builtinTypeName(Operand->Ty) + "){" + Placeholder + "}";
    Pattern = replaced(Pattern, Found[0], replaced(Found[0], Placeholder, Literal));
  }
  Call->Row = M.builtin(BuiltinKind::Pure, Pattern, Call->Ty, Call->Operands)->Row;
}

bool isConstantAddress(const Expr *E) {
  if (E->is(Op::Decay) || E->is(Op::AddressOf))
    return E->Ty->Spaces == ConstantSpace;
  return !E->isPlace() && !E->Callee && !E->is(Op::List) &&
         llvm::any_of(E->Operands, isConstantAddress);
}

} // namespace

/// One variable in a list is enough to have all of it stored at run time.
void hideConstantAddresses(Module &M, Reporter &) {
  std::optional<EffectAnalysis> Analysis;
  for (Function *F : reachableFunctions(M.Kernels)) {
    llvm::DenseSet<const Expr *> Chosen;
    forEachExpr(F->Body, [&](Expr *&E) {
      if (!E->is(Op::List))
        return;
      auto *First = llvm::find_if(E->Operands, isConstantAddress);
      if (First != E->Operands.end())
        Chosen.insert(*First);
    });
    if (!Chosen.empty())
      sequence(M, Analysis ? *Analysis : Analysis.emplace(M), F->Body,
               [&](const Expr *E) { return Chosen.contains(E); });
  }
}

void hideVectorConstants(Module &M, Reporter &) {
  for (Function *F : reachableFunctions(M.Kernels)) {
    FoldedLocals Locals;
    forEachStmt(F->Body, [&](Stmt *S) {
      if (S->Var && S->Value && S->Var->Ty->Const && mayFold(S->Value, Locals))
        Locals.insert(S->Var);
    });
    forEachExpr(F->Body, [&](Expr *&E) {
      if (E->calls(BuiltinKind::Pure) && llvm::StringRef(E->Row->Pattern).contains("as_"))
        hideOperands(M, E, Locals);
    });
  }
}

} // namespace cu2cl::ir

#include "SharedExit.h"
#include "Syntax.h"
#include "cu2cl/IR/Walk.h"

using namespace clang;

namespace cu2cl::frontend {
namespace {

using ir::Op;
using ir::StmtKind;

constexpr size_t MostCopies = 256;

bool holdsCaseOfOuterSwitch(const clang::Stmt *S) {
  return S && !isa<SwitchStmt>(S) &&
         (isa<SwitchCase>(S) || llvm::any_of(S->children(), holdsCaseOfOuterSwitch));
}

} // namespace

bool SharedExit::suits(const clang::Stmt *Scope) {
  if (!isa_and_nonnull<CompoundStmt>(Scope))
    return false;
  size_t Objects = 0, Jumps = 0;
  for (const clang::Stmt *S : Scope->children())
    if (const auto *Declarations = dyn_cast<DeclStmt>(S))
      Objects += llvm::count_if(Declarations->decls(), [](const Decl *D) {
        return isa<VarDecl>(D) &&
               cast<VarDecl>(D)->getType().getNonReferenceType().isDestructedType();
      });
  // Nothing may enter the enclosed code, nor leave it from within an expression.
  return Objects > 4 &&
         !anyNode(Scope,
                  [&](const clang::Stmt *S) {
                    Jumps += isa<ReturnStmt, BreakStmt, ContinueStmt, GotoStmt>(S);
                    return isa<LabelStmt, StmtExpr>(S);
                  }) &&
         Objects * Jumps > MostCopies && !holdsCaseOfOuterSwitch(Scope);
}

void SharedExit::leave(const Jump &Onward, size_t Live, ir::Block &Out) {
  if (Onward.Result) {
    if (!Result)
      Result = M.variable("result", M.valueType(Onward.Result->Ty));
    Out.push_back(M.store(M.ref(Result), Onward.Result));
  }
  size_t Index = llvm::find_if(Jumps,
                               [&](const Jump &Known) {
                                 return Known.Kind == Onward.Kind && Known.Target == Onward.Target;
                               }) -
                 Jumps.begin();
  if (Index == Jumps.size())
    Jumps.push_back(
        {Onward.Kind, Onward.To, Onward.Result ? M.ref(Result) : nullptr, Onward.Target});
  Out.push_back(M.store(M.ref(Built), M.integer(int64_t(Live))));
  Out.push_back(M.store(M.ref(Exit), M.integer(int64_t(Index) + 1)));
  Out.push_back(M.stmt(StmtKind::Break));
}

void SharedExit::passBreaksOn(ir::Block &Code) {
  ir::rewriteStatements(Code, [&](ir::Stmt *S, ir::Block &Out) {
    Out.push_back(S);
    if ((S->isLoop() || S->is(StmtKind::Switch)) &&
        ir::contains(S->Body, [&](const ir::Expr *E) { return E->Var == Exit; }))
      Out.push_back(M.ifThen(M.ref(Exit), {M.stmt(StmtKind::Break)}));
  });
}

// A destructor may reach any of the scope's variables through a pointer.
void SharedExit::hoistDeclarations(ir::Block &Code, ir::Block &Before) {
  auto Hoist = [&](ir::Stmt *S, ir::Block &Out) {
    if (!S->is(StmtKind::Declare))
      return Out.push_back(S);
    S->Var->Ty = M.withoutConst(S->Var->Ty);
    Before.push_back(M.declare(S->Var));
    ir::Block Assignment;
    if (S->Value)
      M.initialize(M.ref(S->Var), S->Value, Assignment);
    else
      Assignment = {M.stmt(StmtKind::Empty)};
    ir::inheritNotes(S, Assignment);
    ir::append(Out, Assignment);
  };
  ir::Block Rest;
  for (ir::Stmt *S : Code) {
    // A temporary that a reference keeps alive is declared within the initialiser.
    if (S->is(StmtKind::Declare) || S->is(StmtKind::Evaluate)) {
      ir::Block Alone = {S};
      ir::rewriteStatements(Alone, Hoist);
      ir::append(Rest, Alone);
    } else {
      Rest.push_back(S);
    }
  }
  Code = std::move(Rest);
}

void SharedExit::close(ir::Block &Code, ArrayRef<ir::Block> Cleanups,
                       llvm::function_ref<void(const Jump &, ir::Block &)> Resume) {
  bool EndsWithJump = !Code.empty() && Code.back()->isJump();
  if (!EndsWithJump)
    Code.push_back(M.store(M.ref(Built), M.integer(int64_t(Cleanups.size()))));
  passBreaksOn(Code);
  ir::Block Whole = {M.declare(Built, M.integer(0)), M.declare(Exit, M.integer(0))};
  if (Result)
    Whole.push_back(M.declare(Result));
  hoistDeclarations(Code, Whole);
  Whole.push_back(M.stmt(StmtKind::Do, M.boolean(false), std::move(Code)));
  for (size_t Live = Cleanups.size(); Live > 0; --Live)
    Whole.push_back(M.ifThen(M.binary(Op::GreaterEqual, M.ref(Built), M.integer(int64_t(Live))),
                             Cleanups[Live - 1]));
  for (auto [Index, Onward] : llvm::enumerate(Jumps)) {
    ir::Block Resumed;
    Resume(Onward, Resumed);
    if (EndsWithJump && Index + 1 == Jumps.size())
      ir::append(Whole, Resumed);
    else
      Whole.push_back(M.ifThen(M.binary(Op::Equal, M.ref(Exit), M.integer(int64_t(Index) + 1)),
                               std::move(Resumed)));
  }
  Code = std::move(Whole);
}

} // namespace cu2cl::frontend

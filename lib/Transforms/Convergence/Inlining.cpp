#include "Inlining.h"
#include "Lower/Sequencer.h"
#include "Versions.h"

namespace cu2cl::ir {
namespace {

constexpr unsigned MostCalls = 10000;

class Inliner {
public:
  Inliner(Module &M, const EffectAnalysis &Analysis,
          const llvm::DenseSet<const Function *> &Callees, ExprPredicate Isolate)
      : M(M), Analysis(Analysis), Callees(Callees), Isolate(Isolate) {}

  unsigned Calls = 0;

  void run(Block &Body) {
    keepCurrentTarget(M, Body);
    sequence(M, Analysis, Body,
             [&](const Expr *E) { return Callees.contains(E->Callee) || Isolate(E); });
    rewriteStatements(Body, [&](Stmt *S, Block &Out) {
      if (!S->Value || !Callees.contains(S->Value->Callee) || ++Calls > MostCalls)
        return Out.push_back(S);
      Block Code;
      expand(S->Value, S->Var, Code);
      inheritNotes(S, Code);
      append(Out, Code);
    });
  }

private:
  void expand(Expr *Call, Variable *Result, Block &Out) {
    Function *Copy = Cloner(M).clone(Call->Callee);
    if (Result) {
      Result->Ty = M.withoutConst(Result->Ty);
      Out.push_back(M.declare(Result));
    }
    Label *End = M.create(Label{"returned"});
    rewriteStatements(Copy->Body, [&](Stmt *S, Block &Code) {
      if (!S->is(StmtKind::Return))
        return Code.push_back(S);
      if (S->Value)
        Code.push_back(Result ? M.store(M.ref(Result), S->Value) : M.evaluate(S->Value));
      Code.push_back(M.jump(StmtKind::Goto, End));
    });
    run(Copy->Body);
    for (auto [Parameter, Argument] : llvm::zip(Copy->Parameters, Call->Operands)) {
      Parameter->Restrict = false;
      Out.push_back(M.declare(Parameter, Argument));
    }
    if (!Copy->Body.empty() && Copy->Body.back()->is(StmtKind::Goto) &&
        Copy->Body.back()->Target == End)
      Copy->Body.pop_back();
    append(Out, Copy->Body);
    if (containsStmt(Copy->Body, [&](const Stmt *S) { return S->Target == End; }))
      Out.push_back(M.jump(StmtKind::Label, End));
  }

  Module &M;
  const EffectAnalysis &Analysis;
  const llvm::DenseSet<const Function *> &Callees;
  ExprPredicate Isolate;
};

} // namespace

bool inlineCalls(Module &M, const EffectAnalysis &Analysis, Block &Body,
                 const llvm::DenseSet<const Function *> &Callees, ExprPredicate Isolate) {
  Inliner Code(M, Analysis, Callees, Isolate);
  Code.run(Body);
  return Code.Calls <= MostCalls;
}

} // namespace cu2cl::ir

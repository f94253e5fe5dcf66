// OpenCL C forbids recursion. A function that starts one takes in the bodies of the whole cycle,
// and keeps their variables in an array of frames.
//
//     x = f(n - 1);   ->   stack[top + 1].n = stack[top].n - 1;
//                          stack[top].resume = 1;
//                          ++top;
//                          goto enter_f;
//                        resume:
//                          stack[top].x = result;

#include "Passes.h"
#include "Sequencer.h"
#include "llvm/ADT/MapVector.h"

namespace cu2cl::ir {
namespace {

constexpr int64_t DefaultDepth = 64;

class Machine {
public:
  Machine(Module &M, Function *Entry, llvm::ArrayRef<Function *> Cycle, Constant *Depth)
      : M(M), Entry(Entry), Depth(Depth) {
    Frame = M.create<Record>();
    Frame->Name = Entry->Name + "_frame";
    Frame->append("resume", M.intType());
    addPart(Entry);
    for (Function *F : Cycle)
      if (F != Entry)
        addPart(F);
    Stack = M.variable("stack", M.arrayOf(M.recordType(Frame), DefaultDepth, M.ref(Depth)));
  }

  Block build() {
    Block Out = {M.declare(Stack), M.declare(Top, M.integer(0))};
    for (auto &[F, P] : Parts)
      if (P.Result)
        Out.push_back(M.declare(P.Result));
    for (auto [Argument, Parameter] : llvm::zip(Entry->Parameters, Parts[Entry].Copy->Parameters))
      Out.push_back(M.store(slot(Slots[Parameter]), M.ref(Argument)));
    for (auto &[F, P] : Parts) {
      Out.push_back(M.jump(StmtKind::Label, P.Start));
      append(Out, rewritten(P));
      if (!Out.back()->isJump())
        Out.push_back(M.jump(StmtKind::Goto, Leave));
    }
    Variable *Result = Parts[Entry].Result;
    append(Out, {M.jump(StmtKind::Label, Leave),
                 M.ifThen(M.binary(Op::Equal, M.ref(Top), M.integer(0)),
                          {M.stmt(StmtKind::Return, Result ? M.ref(Result) : nullptr)}),
                 M.evaluate(M.expr(Op::PreDecrement, Top->Ty, M.ref(Top))),
                 M.stmt(StmtKind::Switch, slot(0), Resumptions), M.jump(StmtKind::Label, Overflow),
                 M.evaluate(M.fail(Failure::RecursionTooDeep))});
    if (Result)
      Out.push_back(M.stmt(StmtKind::Return, M.zero(Result->Ty)));
    return Out;
  }

private:
  struct Part {
    Function *Copy;
    Label *Start;
    Variable *Result;
  };

  void addPart(Function *F) {
    Function *Copy = Cloner(M).clone(F);
    forEachVariable(Copy, [&](Variable *Var) {
      if (Var->Kind == Storage::Private)
        Slots[Var] = Frame->append(Var->Name, M.withoutConst(Var->Ty));
    });
    Parts[F] = {Copy, M.create(Label{"enter_" + F->Name}),
                F->Result->isVoid() ? nullptr : M.variable("result", F->Result)};
  }

  Expr *slot(unsigned Index, bool OfCallee = false) {
    return M.member(M.subscript(M.ref(Stack), OfCallee ? next() : M.ref(Top)), Index);
  }
  Expr *next() { return M.binary(Op::Add, M.ref(Top), M.integer(1)); }

  Block rewritten(Part &P) {
    Block &Body = P.Copy->Body;
    forEachExpr(Body, [&](Expr *&E) {
      if (Slots.contains(E->Var))
        E = slot(Slots[E->Var]);
    });
    rewriteStatements(Body, [&](Stmt *S, Block &Out) {
      Block Code = std::exchange(S->Init, {});
      if (S->Value && Parts.contains(S->Value->Callee))
        S->Value = call(S->Value, Code);
      if (S->is(StmtKind::Return)) {
        if (S->Value)
          Code.push_back(M.store(M.ref(P.Result), S->Value));
        Code.push_back(M.jump(StmtKind::Goto, Leave));
      } else if (Slots.contains(S->Var)) {
        if (S->Value)
          M.initialize(slot(Slots[S->Var]), S->Value, Code);
      } else if (!S->is(StmtKind::Evaluate) || (S->Value && !isInert(S->Value))) {
        Code.push_back(S);
      }
      inheritNotes(S, Code);
      append(Out, Code);
    });
    return Body;
  }

  /// Returns the call's result, if it has one.
  Expr *call(Expr *Call, Block &Out) {
    const Part &Callee = Parts[Call->Callee];
    int64_t Number = int64_t(Resumptions.size() / 2) + 1;
    Label *Resume = M.create(Label{"resume_" + std::to_string(Number)});
    append(Resumptions,
           {M.stmt(StmtKind::Case, M.integer(Number)), M.jump(StmtKind::Goto, Resume)});
    Out.push_back(
        M.ifThen(M.binary(Op::Equal, next(), M.ref(Depth)), {M.jump(StmtKind::Goto, Overflow)}));
    for (auto [Argument, Parameter] : llvm::zip(Call->Operands, Callee.Copy->Parameters))
      Out.push_back(M.store(slot(Slots[Parameter], /*OfCallee=*/true), Argument));
    append(Out, {M.store(slot(0), M.integer(Number)),
                 M.evaluate(M.expr(Op::PreIncrement, Top->Ty, M.ref(Top))),
                 M.jump(StmtKind::Goto, Callee.Start), M.jump(StmtKind::Label, Resume)});
    return Callee.Result ? M.ref(Callee.Result) : nullptr;
  }

  Module &M;
  Function *Entry;
  Constant *Depth;
  Record *Frame;
  Variable *Stack;
  Variable *Top = M.variable("top", M.intType());
  Label *Leave = M.create(Label{"leave"}), *Overflow = M.create(Label{"too_deep"});
  llvm::MapVector<Function *, Part> Parts;
  llvm::DenseMap<const Variable *, unsigned> Slots;
  Block Resumptions;
};

/// The sets of functions that all reach each other.
std::vector<std::vector<Function *>> cyclesOf(llvm::ArrayRef<Function *> CalleesFirst) {
  llvm::DenseSet<Function *> Finished, Placed;
  std::vector<std::vector<Function *>> Cycles;
  for (Function *F : CalleesFirst) {
    bool CallsBack = contains(
        F->Body, [&](const Expr *E) { return E->Callee && !Finished.contains(E->Callee); });
    Finished.insert(F);
    if (!CallsBack || Placed.contains(F))
      continue;
    std::vector<Function *> &Cycle = Cycles.emplace_back(reachableFunctions(F));
    llvm::erase_if(
        Cycle, [&](Function *Other) { return !llvm::is_contained(reachableFunctions(Other), F); });
    Placed.insert_range(Cycle);
  }
  return Cycles;
}

Constant *depthMacro(Module &M) {
  Constant *Depth = M.create<Constant>();
  Depth->Name = "RECURSION_DEPTH";
  Depth->Notes.Leading = {
      "// How deep calls may nest in a recursion. Going deeper makes the launch fail."};
  Depth->Ty = M.intType();
  Depth->Value = M.integer(DefaultDepth);
  Depth->IsMacro = Depth->Overridable = true;
  return Depth;
}

} // namespace

void lowerRecursion(Module &M, Reporter &Report) {
  std::vector<std::vector<Function *>> Cycles = cyclesOf(functionsOf(M));
  if (Cycles.empty())
    return;
  EffectAnalysis Analysis(M);
  Constant *Depth = depthMacro(M);
  for (const std::vector<Function *> &Cycle : Cycles) {
    if (Analysis.of(Cycle[0]).Collective) {
      Report.error(diag::UnstructuredBarrier, Cycle[0], Cycle[0]->Loc,
                   "the recursive function '" + Cycle[0]->CudaName +
                       "' reaches a barrier or warp operation");
      continue;
    }
    for (Function *F : Cycle)
      sequence(M, Analysis, F->Body,
               [&](const Expr *E) { return llvm::is_contained(Cycle, E->Callee); });
    // Those that nothing outside the cycle calls are then out of reach.
    auto Bodies = llvm::map_to_vector(
        Cycle, [&](Function *F) { return Machine(M, F, Cycle, Depth).build(); });
    for (auto [F, Body] : llvm::zip(Cycle, Bodies))
      F->Body = std::move(Body);
  }
}

} // namespace cu2cl::ir

// Unfolds sequences into statements, and spells out the orders of evaluation that C++ has and C
// lacks. A temporary appears only where two operands could disturb each other.
//
//     table[next(&r)] = next(&r);   ->   int value = next(&r);
//                                        table[next(&r)] = value;

#include "Sequencer.h"
#include "Passes.h"

namespace cu2cl::ir {
namespace {

/// Whether C++ evaluates the operands one after the other.
bool isOrdered(const Expr *E) {
  return E->isStore() || E->isShift() || E->is(Op::Subscript) || E->is(Op::List) || E->is(Op::Call);
}

class Sequencer {
public:
  Sequencer(Module &M, const EffectAnalysis &Analysis, ExprPredicate Isolate)
      : M(M), Analysis(Analysis), Isolate(Isolate) {}

  void block(Block &Body) {
    Block Out;
    for (Stmt *S : Body) {
      for (Block *Nested : {&S->Init, &S->Body, &S->Else})
        block(*Nested);
      Block Code;
      statement(S, Code);
      if (Code.size() != 1 || Code[0] != S)
        inheritNotes(S, Code);
      append(Out, Code);
    }
    Body = std::move(Out);
  }

private:
  void statement(Stmt *S, Block &Out) {
    if (S->isLoop())
      return loop(S, Out);
    if (S->is(StmtKind::Evaluate)) {
      S->Value = lower(S->Value, Out, /*IsWhole=*/true);
      if (!S->Value || isInert(S->Value))
        return;
    } else {
      forEachRoot(S, [&](Expr *&Root) { Root = lower(Root, Out, S->is(StmtKind::Declare)); });
    }
    S->JoinsPrevious &= Out.empty();
    Out.push_back(S);
  }

  void discard(Expr *E, Block &Out) {
    if (E && !isInert(E))
      Out.push_back(M.evaluate(E));
  }

  /// A condition or step that needs statements moves into the body.
  void loop(Stmt *S, Block &Out) {
    Block Test, Step;
    if (S->Value)
      S->Value = lower(S->Value, Test);
    if (S->Step)
      S->Step = lower(S->Step, Step);
    if (!Test.empty())
      Test.push_back(
          M.ifThen(M.logicalNot(std::exchange(S->Value, nullptr)), {M.stmt(StmtKind::Break)}));
    if (!Step.empty())
      discard(std::exchange(S->Step, nullptr), Step);
    if (S->is(StmtKind::Do))
      std::swap(Test, Step);
    Out.push_back(S);
    if (Test.empty() && Step.empty())
      return;
    S->Kind = StmtKind::For;
    if (Step.empty() || !hasOwnJump(S->Body, StmtKind::Continue)) {
      append(S->Body, Step);
    } else {
      // `continue` would skip the end of the body, so the step runs at the start of the next round.
      if (S->Value)
        Test.push_back(
            M.ifThen(M.logicalNot(std::exchange(S->Value, nullptr)), {M.stmt(StmtKind::Break)}));
      Expr *Again = M.temporary("again", M.boolean(false), S->Init);
      S->Step = M.assign(copy(M, Again), M.boolean(true));
      Test.insert(Test.begin(), M.ifThen(Again, std::move(Step)));
    }
    S->Body.insert(S->Body.begin(), Test.begin(), Test.end());
  }

  /// Returns what is left of `E`, or null if nothing is.
  Expr *lower(Expr *E, Block &Out, bool IsWhole = false) {
    if (E->is(Op::Sequence)) {
      block(E->Body);
      append(Out, E->Body);
      return E->Operands.empty() ? nullptr : lower(E->operand(), Out, IsWhole);
    }
    if (E->is(Op::Comma))
      return comma(E, Out);
    if (E->isLogical())
      return logical(E, Out);
    if (E->is(Op::Conditional))
      return conditional(E, Out);
    operands(E, Out);
    if (E->is(Op::Deref) && E->operand()->is(Op::AddressOf))
      return M.deref(E->operand());
    if (IsWhole || !Isolate || !Isolate(E))
      return E;
    if (!E->Ty->isVoid())
      return M.temporary("value", E, Out);
    Out.push_back(M.evaluate(E));
    return nullptr;
  }

  void operands(Expr *E, Block &Out) {
    size_t Count = E->Operands.size();
    if (Count == 1)
      E->Operands[0] = lower(E->operand(), Out);
    if (Count < 2)
      return;
    // An assignment evaluates its target last.
    auto Nth = [&](size_t I) -> Expr *& {
      return E->Operands[E->isStore() || E->RightFirst ? Count - 1 - I : I];
    };
    llvm::SmallVector<Block, 2> Before(Count);
    for (size_t I = 0; I < Count; ++I)
      Nth(I) = lower(Nth(I), Before[I]);
    bool Hoists = llvm::any_of(llvm::drop_begin(Before), [](const Block &B) { return !B.empty(); });
    if (Hoists || (isOrdered(E) && !llvm::all_of(E->Operands, isInert))) {
      Effects Later;
      if (E->is(Op::Assign) && rootVariable(E->operand()) &&
          Analysis.of(Nth(0)).Writes.contains(rootVariable(E->operand())))
        Later.Writes.insert(rootVariable(E->operand()));
      for (size_t I = Count; I-- > 0;) {
        bool IsTarget = E->isStore() && I > 0;
        Effects Own =
            IsTarget && E->is(Op::Assign) ? Analysis.ofAddress(Nth(I)) : Analysis.of(Nth(I));
        bool Spills = !IsTarget && Own.conflictsWith(Later);
        if (Spills)
          spill(Nth(I), Before[I]);
        if (Spills || isOrdered(E))
          Later.add(Own);
        Later.add(Analysis.of(Before[I]));
      }
    }
    for (const Block &Code : Before)
      append(Out, Code);
  }

  void spill(Expr *&E, Block &Out) {
    if (E->Ty->isArray() || (E->is(Op::Cast) && E->Implicit))
      for (Expr *&Part : E->Operands)
        spill(Part, Out);
    else if (!isConstantExpression(E))
      E = M.temporary("value", E, Out);
  }

  Expr *comma(Expr *E, Block &Out) {
    Expr *First = lower(E->operand(), Out);
    Block Between;
    Expr *Second = lower(E->operand(1), Between);
    if (First && Second && Between.empty()) {
      E->Operands = {First, Second};
      return E;
    }
    discard(First, Out);
    append(Out, Between);
    return Second;
  }

  Expr *logical(Expr *E, Block &Out) {
    Block Second;
    E->Operands[0] = lower(E->operand(), Out);
    E->Operands[1] = lower(E->operand(1), Second);
    if (Second.empty())
      return E;
    Expr *Result = M.temporary("holds", E->operand(), Out);
    Second.push_back(M.store(copy(M, Result), E->operand(1)));
    keepTemporariesAlive(Second, Out);
    Out.push_back(M.ifThen(E->is(Op::And) ? copy(M, Result) : M.logicalNot(copy(M, Result)),
                           std::move(Second)));
    return Result;
  }

  Expr *conditional(Expr *E, Block &Out) {
    Block Arms[2];
    E->Operands[0] = lower(E->operand(), Out);
    for (unsigned I : {0, 1})
      E->Operands[I + 1] = lower(E->operand(I + 1), Arms[I]);
    if (Arms[0].empty() && Arms[1].empty())
      return E;
    Variable *Result = M.variable("choice", M.valueType(E->Ty));
    Out.push_back(M.declare(Result));
    for (unsigned I : {0, 1}) {
      Arms[I].push_back(M.store(M.ref(Result), E->operand(I + 1)));
      keepTemporariesAlive(Arms[I], Out);
    }
    Out.push_back(M.ifThen(E->operand(), std::move(Arms[0]), std::move(Arms[1])));
    return M.ref(Result);
  }

  /// A temporary lives to the end of the full expression, which is after the branch that made it.
  void keepTemporariesAlive(Block &Arm, Block &Out) {
    llvm::SmallPtrSet<const Variable *, 4> AddressTaken;
    forEachAddressTaken(Arm, [&](Variable *Var, Expr *) { AddressTaken.insert(Var); });
    Block Rest;
    for (Stmt *S : Arm)
      if (AddressTaken.contains(S->Var))
        splitDeclaration(M, S, Out, Rest);
      else
        Rest.push_back(S);
    Arm = std::move(Rest);
  }

  Module &M;
  const EffectAnalysis &Analysis;
  ExprPredicate Isolate;
};

} // namespace

void splitDeclaration(Module &M, Stmt *Declaration, Block &Declarations, Block &Code) {
  Variable *Var = Declaration->Var;
  Var->Ty = M.withoutConst(Var->Ty);
  Declarations.push_back(M.declare(Var));
  Declarations.back()->Loc = Declaration->Loc;
  Block Assignments;
  if (Declaration->Value)
    M.initialize(M.ref(Var), Declaration->Value, Assignments);
  inheritNotes(Declaration,
               Assignments.empty() ? Statements(Declarations.back()) : Statements(Assignments));
  append(Code, Assignments);
}

void sequence(Module &M, const EffectAnalysis &Analysis, Block &Body, ExprPredicate Isolate) {
  Sequencer(M, Analysis, Isolate).block(Body);
}

void sequenceExpressions(Module &M, Reporter &) {
  EffectAnalysis Analysis(M);
  for (Function *F : functionsOf(M))
    sequence(M, Analysis, F->Body);
}

} // namespace cu2cl::ir

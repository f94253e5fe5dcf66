#include "Steps.h"
#include "Sequencer.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cu2cl::ir {
namespace {

class Opener {
public:
  Opener(Module &M, Statements Body, StmtPredicate Surfaces, Block &Declarations)
      : M(M), Declarations(Declarations) {
    while (markOpen(Body, Surfaces))
      markEntered(Body);
  }

  Block Out;

  void block(Statements Body) {
    for (Stmt *S : Body)
      statement(S);
  }

private:
  /// Returns whether it found more.
  bool markOpen(Statements Body, StmtPredicate Surfaces) {
    size_t Before = Open.size();
    auto Mark = [&](Statements Part, auto &Again) -> bool {
      bool Any = false;
      for (Stmt *S : Part) {
        bool Holds = Surfaces(S) || Open.contains(S);
        for (const Block *Nested : {&S->Init, &S->Body, &S->Else})
          Holds |= Again(*Nested, Again);
        if (Holds)
          Open.insert(S);
        Any |= Holds;
      }
      return Any;
    };
    Mark(Body, Mark);
    return Open.size() > Before;
  }

  /// A statement that stays whole cannot be entered from outside, by a goto or by a case.
  void markEntered(Statements Body) {
    llvm::DenseMap<const Label *, unsigned> Jumps;
    forEachStmt(Body, [&](Stmt *S) { Jumps[S->Target] += S->is(StmtKind::Goto); });
    markEntered(Body, Jumps);
  }

  void markEntered(Statements Body, const llvm::DenseMap<const Label *, unsigned> &Jumps) {
    for (Stmt *S : Body) {
      if (Open.contains(S)) {
        markEntered(S->Body, Jumps);
        markEntered(S->Else, Jumps);
        continue;
      }
      llvm::DenseMap<const Label *, unsigned> Inside;
      forEachStmt(S, [&](Stmt *Part) { Inside[Part->Target] += Part->is(StmtKind::Goto); });
      forEachStmt(S, [&](Stmt *Part) {
        if (Part->is(StmtKind::Label) && Inside[Part->Target] != Jumps.lookup(Part->Target))
          Open.insert(Part);
      });
      forEachCase(S, [&](Stmt *Case) { Open.insert(Case); });
    }
  }

  /// Those that belong to a switch around `Body`.
  static void forEachCase(Statements Body, llvm::function_ref<void(Stmt *)> Visit) {
    for (Stmt *S : Body) {
      if (S->is(StmtKind::Case))
        Visit(S);
      if (S->is(StmtKind::Switch))
        continue;
      forEachCase(S->Body, Visit);
      forEachCase(S->Else, Visit);
    }
  }

  Label *newLabel() { return M.create(Label{"step"}); }
  Stmt *jumpTo(Label *Target) { return M.jump(StmtKind::Goto, Target); }
  void place(Label *Target) { Out.push_back(M.jump(StmtKind::Label, Target)); }

  void statement(Stmt *S) {
    if (S->Var && S->Var->Kind != Storage::Private)
      return Declarations.push_back(S);
    if (S->Var)
      return splitDeclaration(M, S, Declarations, Out);
    size_t First = Out.size();
    if (S->is(StmtKind::Case))
      place(CaseLabels.lookup(S));
    else if (!Open.contains(S) ||
             (S->Body.empty() && S->Else.empty() && S->Init.empty() && !S->isLoop()))
      return keep(S);
    else if (S->isLoop())
      loop(S);
    else if (S->is(StmtKind::If))
      branch(S);
    else if (S->is(StmtKind::Switch))
      cases(S);
    else if (S->is(StmtKind::ByTarget))
      byTarget(S);
    else
      block(S->Body);
    inheritNotes(S, Statements(Out).drop_front(First));
  }

  void keep(Stmt *S) {
    redirect(S, Break, Continue);
    Out.push_back(S);
  }

  /// The loop or switch that a break or continue left is gone.
  static void redirect(Statements Body, Label *Break, Label *Continue) {
    for (Stmt *S : Body) {
      if (Label *To = S->is(StmtKind::Break)      ? Break
                      : S->is(StmtKind::Continue) ? Continue
                                                  : nullptr) {
        S->Kind = StmtKind::Goto;
        S->Target = To;
      } else if (!S->isLoop()) {
        redirect(S->Body, S->is(StmtKind::Switch) ? nullptr : Break, Continue);
        redirect(S->Else, Break, Continue);
      }
    }
  }

  void branch(Stmt *S) {
    Label *Else = newLabel(), *End = S->Else.empty() ? Else : newLabel();
    Out.push_back(M.ifThen(M.logicalNot(S->Value), {jumpTo(Else)}));
    block(S->Body);
    if (Else != End) {
      Out.push_back(jumpTo(End));
      place(Else);
      block(S->Else);
    }
    place(End);
  }

  /// Only the portable side has labels, and any target can build it.
  void byTarget(Stmt *S) {
    Label *End = newLabel();
    Block Portable = std::exchange(S->Else, {});
    S->Body.push_back(jumpTo(End));
    Out.push_back(S);
    block(Portable);
    place(End);
  }

  void loop(Stmt *S) {
    block(S->Init);
    Label *Start = newLabel();
    llvm::SaveAndRestore Leaves(Break, newLabel()), Repeats(Continue, newLabel());
    place(Start);
    if (S->Value && !S->is(StmtKind::Do))
      Out.push_back(M.ifThen(M.logicalNot(S->Value), {jumpTo(Break)}));
    block(S->Body);
    place(Continue);
    if (S->Step)
      Out.push_back(M.evaluate(S->Step));
    Out.push_back(S->is(StmtKind::Do) ? M.ifThen(S->Value, {jumpTo(Start)}) : jumpTo(Start));
    place(Break);
  }

  void cases(Stmt *S) {
    llvm::SaveAndRestore Leaves(Break, newLabel());
    Block Choice;
    forEachCase(S->Body, [&](Stmt *Case) {
      append(Choice, {M.stmt(StmtKind::Case, Case->Value), jumpTo(CaseLabels[Case] = newLabel())});
    });
    append(Out, {M.stmt(StmtKind::Switch, S->Value, std::move(Choice)), jumpTo(Break)});
    block(S->Body);
    place(Break);
  }

  Module &M;
  Block &Declarations;
  llvm::DenseSet<const Stmt *> Open;
  llvm::DenseMap<const Stmt *, Label *> CaseLabels;
  Label *Break = nullptr, *Continue = nullptr;
};

} // namespace

Block openUp(Module &M, Statements Body, StmtPredicate Surfaces, Block &Declarations) {
  Opener Code(M, Body, Surfaces, Declarations);
  Code.block(Body);
  return std::move(Code.Out);
}

Block dispatchSteps(Module &M, Statements Opened, Variable *Step) {
  llvm::DenseSet<const Label *> Wanted;
  forEachStmt(Opened, [&](Stmt *S) { Wanted.insert(S->is(StmtKind::Goto) ? S->Target : nullptr); });
  llvm::DenseMap<const Label *, int64_t> Numbers;
  Block Cases = {M.stmt(StmtKind::Case, M.integer(0))};
  int64_t Last = 0;
  for (Stmt *S : Opened) {
    if (!S->is(StmtKind::Label)) {
      // Nothing reaches what follows a jump.
      if (!Cases.back()->isJump())
        Cases.push_back(S);
    } else if (Wanted.contains(S->Target)) {
      if (!Cases.back()->is(StmtKind::Case))
        Cases.push_back(M.stmt(StmtKind::Case, M.integer(++Last)));
      Numbers[S->Target] = Last;
      inheritNotes(S, Cases.back());
    }
  }
  Label *End = nullptr;
  auto Rewrite = [&](Block &Body, bool CanBreak, auto &Again) -> void {
    Block Out;
    for (Stmt *S : Body) {
      for (Block *Nested : {&S->Body, &S->Else})
        Again(*Nested, CanBreak && !S->isLoop() && !S->is(StmtKind::Switch), Again);
      if (!S->is(StmtKind::Goto) || !Numbers.contains(S->Target)) {
        Out.push_back(S);
        continue;
      }
      Block Jump = {M.store(M.ref(Step), M.integer(Numbers[S->Target])),
                    CanBreak
                        ? M.stmt(StmtKind::Break)
                        : M.jump(StmtKind::Goto, End ? End : End = M.create(Label{"next_step"}))};
      inheritNotes(S, Jump);
      append(Out, Jump);
    }
    Body = std::move(Out);
  };
  Rewrite(Cases, /*CanBreak=*/true, Rewrite);
  Block Out = {M.stmt(StmtKind::Switch, M.ref(Step), std::move(Cases))};
  if (End)
    Out.push_back(M.jump(StmtKind::Label, End));
  return Out;
}

} // namespace cu2cl::ir

#include "Meetings.h"
#include "BarrierLoops.h"
#include "Invariance.h"
#include "WarpNumbers.h"
#include "cu2cl/IR/Uniformity.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cu2cl::ir {
namespace {

/// Warp operations, each with its mask if that is a constant.
using Operations = std::set<std::pair<MeetingKey, std::optional<int64_t>>>;

Operations &operator|=(Operations &Some, const Operations &More) {
  Some.insert(More.begin(), More.end());
  return Some;
}

bool canMeet(const Operations &A, const Operations &B) {
  return llvm::any_of(A, [&](const auto &First) {
    return llvm::any_of(B, [&](const auto &Second) {
      return First.first == Second.first &&
             (!First.second || !Second.second || First.second == Second.second);
    });
  });
}

/// The operations in some code, and those that a lane can reach from its start before a barrier.
struct Reach {
  Operations Inside, Next;
};

/// Where a kind of jump leads, and the operations that it passes over.
struct Exit {
  Operations Next, Skipped;
};

class Finder {
public:
  explicit Finder(const Module &M)
      : Functions(functionsOf(M)), Analysis(M), Numbers(Functions),
        Uniform(M, Analysis, [this](const Expr *E) { return Numbers.isSameInWarp(E); }) {
    for (Function *F : Functions)
      if (Analysis.of(F).Collective) {
        findPresentMasks(F->Body, nullptr, {});
        Own[F] = inside(F->Body);
      }
    for (Function *F : llvm::reverse(Functions)) {
      if (Own.lookup(F).empty())
        continue;
      Current = F;
      Divergent = Uniform.of(F, F);
      Return = {After.lookup(F), {}};
      Anywhere = Own[F];
      Anywhere |= Return.Next;
      block(F->Body, Return.Next);
    }
    for (Function *F : Functions)
      if (contains(F->Body, [&](const Expr *E) { return Crossing.contains(E->Callee); }))
        Crossing.insert(F);
  }

  llvm::DenseSet<const Function *> Crossing;

private:
  /// Marks the calls whose mask holds only lanes that are there: the active ones, or those that
  /// voted for the branch.
  void findPresentMasks(Statements Body, const Expr *Condition,
                        llvm::SmallVector<const Stmt *> Ballots) {
    llvm::SmallPtrSet<const Variable *, 4> Masks;
    for (const Stmt *Ballot : Ballots)
      if (Condition && Ballot->Value->Row->MaskOperand &&
          isSameTest(Ballot->Value->operand(1), Condition))
        Masks.insert(Ballot->Var);
    Ballots.clear();
    for (Stmt *S : Body) {
      if (S->Var && S->Value && S->Value->calls(BuiltinKind::Ballot)) {
        Ballots.push_back(S);
        Masks.insert(S->Var);
      }
      auto Mark = [&](Expr *&E) {
        const Expr *Mask = E->Row && E->Row->MaskOperand
                               ? ignoreImplicit(E->operand(*E->Row->MaskOperand))
                               : nullptr;
        if (Mask && (Masks.contains(Mask->Var) || Mask->calls(BuiltinKind::Ballot)))
          Present.insert(E);
      };
      forEachRoot(S, [&](Expr *&Root) { forEachExpr(Root, Mark); });
      if (S->isLoop() && hasFixedRounds(S))
        forEachExpr(S->Body, Mark);
      findPresentMasks(S->Body, S->is(StmtKind::If) ? S->Value : nullptr, Ballots);
      findPresentMasks(S->Else, nullptr, {});
      if (jumpsOut(S))
        Masks.clear();
    }
  }

  static bool isSameTest(Expr *A, const Expr *B) {
    A = ignoreImplicit(A), B = ignoreImplicit(const_cast<Expr *>(B));
    return A->Kind == B->Kind && A->Var == B->Var && A->Const == B->Const && A->Row == B->Row &&
           !A->Callee && A->IntegerValue == B->IntegerValue && A->FloatValue == B->FloatValue &&
           A->Index == B->Index && llvm::equal(A->Operands, B->Operands, isSameTest);
  }

  void add(const Expr *E, Operations &Found) const {
    if (E->Callee)
      Found |= Own.lookup(E->Callee);
    if (E->Row && E->Row->MaskOperand && !Present.contains(E))
      Found.emplace(meetingKey(E), integerValue(E->operand(*E->Row->MaskOperand)));
  }

  template <class Code> Operations inside(Code &&Part) const {
    Operations Found;
    forEachExpr(Part, [&](Expr *&E) { add(E, Found); });
    return Found;
  }

  /// Goes backward. `Next` is what follows the block.
  Reach block(Statements Body, Operations Next) {
    llvm::SaveAndRestore OuterReturn(Return);
    Reach Whole{{}, std::move(Next)};
    for (Stmt *S : llvm::reverse(Body)) {
      Reach Part = statement(S, Whole.Next);
      Whole.Inside |= Part.Inside;
      Return.Skipped |= Part.Inside;
      Whole.Next = std::move(Part.Next);
    }
    return Whole;
  }

  Reach statement(Stmt *S, const Operations &Next) {
    Reach Result = S->isJump() ? jump(S) : S->isLoop() ? loop(S, Next) : branch(S, Next);
    Operations Made;
    bool HasBarrier = false;
    forEachRoot(S, [&](Expr *&Root) {
      Made |= inside(Root);
      HasBarrier |= Root->has(AwaitsBlock);
    });
    if (HasBarrier)
      Result.Next.clear();
    forEachRoot(S, [&](Expr *&Root) {
      forEachExpr(Root, [&](Expr *&E) { expression(E, Root, Result.Next); });
    });
    Result.Inside |= Made;
    Result.Next |= Made;
    Reach Start = block(S->Init, Result.Next);
    return {Result.Inside |= Start.Inside, Start.Next};
  }

  void expression(Expr *E, Expr *Root, const Operations &Next) {
    if (!E->mayBranch())
      return;
    Operations Following = Next;
    if (E->Callee) {
      forEachExpr(Root, [&](Expr *&Other) {
        if (Other != E)
          add(Other, Following);
      });
      After[E->Callee] |= Following;
    } else if (Divergent.Conditions.contains(E)) {
      Operations Else = E->isLogical() ? Operations() : inside(E->operand(2));
      check(inside(E->operand(1)), Following |= Else);
      check(Else, Next);
    }
  }

  Reach jump(const Stmt *S) {
    if (S->is(StmtKind::Goto)) {
      if (Divergent.Bypassed.contains(S))
        check(Own[Current], Anywhere);
      return {{}, Anywhere};
    }
    const Exit &To = S->is(StmtKind::Return) ? Return : S->is(StmtKind::Break) ? Break : Continue;
    if (Divergent.Bypassed.contains(S) && canMeet(To.Skipped, To.Next) && !skipsForGood(S))
      Crossing.insert(Current);
    return {{}, To.Next};
  }

  Reach loop(Stmt *S, const Operations &Next) {
    Operations All = inside(Statements(S)), Again = Next;
    Again |= All;
    llvm::SaveAndRestore Leaves(Break, {Next, All}), Repeats(Continue, {Again, All}),
        Returns(Return);
    Return.Skipped |= All;
    llvm::SaveAndRestore Inner(Innermost, S);
    if (!Inner.get())
      Outermost = {S, Next, Invariance(Current, S)};
    if (Divergent.ByCondition.contains(S) && !runsOnce(S))
      check(All, Next);
    // The next round is cut short by a barrier that every round passes.
    Statements Start = Statements(S->Body).take_until(
        [](const Stmt *Part) { return Part->Value && Part->Value->has(AwaitsBlock); });
    Again = Next;
    Again |= llvm::any_of(Start, jumpsOut) ? All : inside(Start);
    Again |= block(S->Body, Again).Next;
    return {All, Again};
  }

  Reach branch(Stmt *S, const Operations &Next) {
    bool Diverges = Divergent.ByCondition.contains(S);
    if (S->is(StmtKind::Switch))
      return cases(S, Next, Diverges);
    Reach Then = block(S->Body, Next);
    if (!S->is(StmtKind::If) && !S->is(StmtKind::ByTarget))
      return Then;
    Reach Else = block(S->Else, Next);
    if (Diverges) {
      if (canMeet(Then.Inside, Else.Next) && !avoidsForGood(S, S->Body))
        Crossing.insert(Current);
      if (canMeet(Else.Inside, Then.Next) && !avoidsForGood(S, S->Else))
        Crossing.insert(Current);
    }
    return {Then.Inside |= Else.Inside, Then.Next |= Else.Next};
  }

  Reach cases(Stmt *S, const Operations &Next, bool Diverges) {
    Reach All{inside(Statements(S->Body)), Next};
    llvm::SaveAndRestore Leaves(Break, {Next, All.Inside});
    block(S->Body, Next);
    Operations Earlier = Next;
    for (Statements Rest = S->Body; Diverges && !Rest.empty();) {
      Statements Case =
          Rest.drop_front().take_until([](const Stmt *Part) { return Part->is(StmtKind::Case); });
      check(inside(Case), Earlier);
      Earlier |= inside(Case);
      Rest = Rest.drop_front(Case.size() + 1);
    }
    All.Next |= All.Inside;
    return All;
  }

  /// Whether lanes that `Branch` keeps out of `Avoided` stay out of it in later rounds too, and
  /// come to no other copy of its operations.
  bool avoidsForGood(const Stmt *Branch, Statements Avoided) const {
    if (!Innermost || !Branch->Value || containsStmt(Avoided, StmtKind::Case) ||
        !Outermost->Unchanging.holds(Branch->Value))
      return false;
    llvm::DenseSet<const Expr *> Unreached;
    forEachExpr(Avoided, [&](Expr *&E) { Unreached.insert(E); });
    Operations Others = Outermost->Next;
    forEachExpr(Statements(Outermost->Loop), [&](Expr *&E) {
      if (!Unreached.contains(E))
        add(E, Others);
    });
    return !canMeet(inside(Avoided), Others);
  }

  /// The same, for `if (...) continue;` and the rest of the round.
  bool skipsForGood(const Stmt *Jump) const {
    if (!Jump->is(StmtKind::Continue) || containsStmt(Innermost->Body, StmtKind::Case))
      return false;
    Statements Rest = Statements(Innermost->Body).drop_until([&](const Stmt *S) {
      return S->is(StmtKind::If) && S->Body.size() == 1 && S->Body[0] == Jump && S->Else.empty();
    });
    return !Rest.empty() && avoidsForGood(Rest[0], Rest.drop_front());
  }

  /// Some lanes wait at `Here`, while others go on to `There`.
  void check(const Operations &Here, const Operations &There) {
    if (canMeet(Here, There))
      Crossing.insert(Current);
  }

  std::vector<Function *> Functions;
  EffectAnalysis Analysis;
  WarpNumbers Numbers;
  Uniformity Uniform;
  llvm::DenseSet<const Expr *> Present;
  /// The operations of each function, and those that can follow a call of it.
  llvm::DenseMap<const Function *, Operations> Own, After;

  const Function *Current = nullptr;
  Divergence Divergent;
  Exit Return, Break, Continue;
  Operations Anywhere;
  /// The loops around the current statement. `Outermost` is valid if `Innermost` is.
  struct OuterLoop {
    Stmt *Loop;
    Operations Next;
    Invariance Unchanging;
  };
  std::optional<OuterLoop> Outermost;
  Stmt *Innermost = nullptr;
};

} // namespace

MeetingKey meetingKey(const Expr *Call) {
  bool AnyType = Call->has(Shuffles) && Call->Row->MaskOperand;
  return {Call->Row->Kind, Call->Ty->size(), AnyType ? nullptr : Call->Row};
}

llvm::DenseSet<const Function *> findCrossMeetings(const Module &M) {
  if (!contains(functionsOf(M), [](const Expr *E) { return E->Row && E->Row->MaskOperand; }))
    return {};
  return Finder(M).Crossing;
}

} // namespace cu2cl::ir

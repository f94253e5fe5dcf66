#include "Masks.h"
#include "BarrierLoops.h"
#include "CrossingWaits.h"
#include "Lower/Sequencer.h"

namespace cu2cl::ir {
namespace {

/// The last statement of a block that uses each variable.
class LastUses {
public:
  explicit LastUses(Statements Body) {
    for (Stmt *const &S : Body)
      forEachExpr(S, [&](Expr *&E) { Last[E->Var] = &S; });
  }
  /// `Rest` is the end of that block.
  bool isUsedIn(Statements Rest, const Variable *Var) const {
    return Last.contains(Var) && Last.at(Var) >= Rest.begin();
  }

private:
  llvm::DenseMap<const Variable *, Stmt *const *> Last;
};

bool hasLabels(Statements Body) {
  return containsStmt(Body, StmtKind::Goto) || containsStmt(Body, StmtKind::Label);
}

/// A goto in `Run` whose label is elsewhere, or a case label whose switch is.
const Stmt *crossingJump(Statements Run) {
  llvm::SmallPtrSet<const void *, 4> Inside;
  forEachStmt(Run, [&](Stmt *S) {
    if (S->is(StmtKind::Label))
      Inside.insert(S->Target);
    if (S->is(StmtKind::Switch))
      forEachStmt(S->Body, [&](Stmt *Nested) { Inside.insert(Nested); });
  });
  const Stmt *Found = nullptr;
  forEachStmt(Run, [&](Stmt *S) {
    if ((S->is(StmtKind::Goto) && !Inside.contains(S->Target)) ||
        (S->is(StmtKind::Case) && !Inside.contains(S)))
      Found = S;
  });
  return Found;
}

class BodyFlattener {
public:
  BodyFlattener(const MaskContext &Whole, Function *Original, Function *Code, Divergence Divergent,
                Variable *Mask);

  /// Whether every work-item that starts the statements reaches the same barriers in them. With
  /// `MayGuard`, their own uniform branches count as if they could stay.
  bool isPlain(Statements Body, bool BarrierFollows, bool MayGuard = false) const;
  void run();

private:
  /// A part of the code with a mask of its own.
  struct Region {
    enum { Function, Branch, Loop, Iteration, Switch } Kind;
    Variable *Mask;
    /// No work-item can have been masked off yet.
    bool Full = false;
  };

  bool waits(Statements Body) const;
  bool waits(const Expr *E) const;
  bool canStayIfUniform(Stmt *S, bool MayGuard) const {
    return (S->is(StmtKind::If) &&
            (MayGuard || (isConstantExpression(S->Value) && !jumpsOut(S)))) ||
           !M.targetHas(target::Quirk::BranchAroundBarrier);
  }
  /// Whether it holds a jump that only some work-items take.
  bool someJump(Stmt *S) const {
    return containsStmt(
        S, [&](Stmt *Part) { return Part->isJump() && Divergent.Bypassed.contains(Part); });
  }
  Expr *active() { return Regions.back().Full ? nullptr : M.ref(Regions.back().Mask); }
  Expr *masked(Expr *Condition) {
    return active() ? M.binary(Op::And, active(), Condition) : Condition;
  }
  Expr *orZero(Expr *Value) {
    return active() ? M.conditional(active(), Value, M.zero(Value->Ty)) : Value;
  }

  void block(Statements Body, Block &Out);
  void within(Region Inner, Statements Body, Block &Out);
  void guard(Statements Run, Statements Rest, const LastUses &Uses, Block &Out);
  Block hoistDeclarations(Statements Run, Statements Rest, const LastUses &Uses, Block &Out);
  void replaceJumps(Block &Body, bool AtEnd, bool InLoop, bool InSwitch, Label *&End);
  void clearMasks(const Stmt *Jump, Block &Out);
  void collective(Stmt *S, Block &Out);
  void branch(Stmt *S, Block &Out);
  void loop(Stmt *S, Block &Out);
  void cases(Stmt *S, Block &Out);
  void refuse(const Stmt *At, const char *What);

  const MaskContext &Whole;
  Module &M;
  Function *Original, *Code;
  Divergence Divergent;
  /// The mask that the caller passes, if it does.
  Variable *Given;
  Variable *Result = nullptr;
  /// Nothing reads the mask after it.
  const Stmt *FinalReturn = nullptr;
  std::vector<Region> Regions;
};

BodyFlattener::BodyFlattener(const MaskContext &Whole, Function *Original, Function *Code,
                             Divergence Divergent, Variable *Mask)
    : Whole(Whole), M(Whole.M), Original(Original), Code(Code), Divergent(std::move(Divergent)),
      Given(Mask) {}

bool BodyFlattener::waits(const Expr *E) const { return Whole.Analysis.isCollective(E); }

bool BodyFlattener::waits(Statements Body) const { return Whole.Analysis.waits(Body); }

bool BodyFlattener::isPlain(Statements Body, bool BarrierFollows, bool MayGuard) const {
  bool HasLabels = hasLabels(Body);
  for (Stmt *S : llvm::reverse(Body)) {
    bool Waits = waits(S);
    if (!Waits && BarrierFollows && jumpsOut(S) && (someJump(S) || !canStayIfUniform(S, MayGuard)))
      return false;
    if (Waits && HasLabels)
      return false;
    if (Waits && (S->is(StmtKind::If) || S->is(StmtKind::Switch)) &&
        (Divergent.Statements.contains(S) || !canStayIfUniform(S, MayGuard) ||
         !isPlain(S->Body, BarrierFollows) || !isPlain(S->Else, BarrierFollows)))
      return false;
    if (Waits && S->isLoop() &&
        (Divergent.Statements.contains(S) || !isPlain(S->Body, /*BarrierFollows=*/true)))
      return false;
    if (Waits && S->isLoop() && Whole.Crowded.contains(Original) && isSkippable(S))
      return false;
    if (Waits && S->is(StmtKind::Scope) && !isPlain(S->Body, BarrierFollows, MayGuard))
      return false;
    BarrierFollows |= Waits;
  }
  return true;
}

void BodyFlattener::run() {
  Block Out;
  Variable *Mask = Given ? Given : M.variable("active", M.boolType());
  if (!Code->Result->isVoid())
    Result = M.temporary("result", M.zero(Code->Result), Out)->Var;
  FinalReturn = Code->Body.back();
  within({Region::Function, Mask, /*Full=*/!Given}, Code->Body, Out);
  if (!Given && contains(Out, [&](const Expr *E) { return E->Var == Mask; }))
    Out.insert(Out.begin(), M.declare(Mask, M.boolean(true)));
  if (Result)
    Out.push_back(M.stmt(StmtKind::Return, M.ref(Result)));
  Code->Body = std::move(Out);
}

void BodyFlattener::within(Region Inner, Statements Body, Block &Out) {
  Regions.push_back(Inner);
  block(Body, Out);
  Regions.pop_back();
}

void BodyFlattener::block(Statements Body, Block &Out) {
  LastUses Uses(Body);
  Statements Stretch = Body.take_front(0);
  bool HasLabels = false;
  while (!Body.empty()) {
    if (Stretch.end() <= Body.begin()) {
      Stretch = Body.take_until([&](Stmt *S) { return waits(S); });
      HasLabels = hasLabels(Stretch);
    }
    Statements Run(Body.begin(), Stretch.end());
    // What follows a jump needs a new test of the mask.
    const auto *Jump = HasLabels ? Run.end() : llvm::find_if(Run, jumpsOut);
    if (Jump != Run.end())
      Run = Run.take_front(Jump - Run.begin() + 1);
    if (!Run.empty()) {
      Body = Body.drop_front(Run.size());
      guard(Run, Body, Uses, Out);
      continue;
    }
    Stmt *S = Body.consume_front();
    Block Code;
    if (!active() && isPlain(S, /*BarrierFollows=*/true) && !hasLabels(S))
      Code.push_back(S);
    else if (S->is(StmtKind::If))
      branch(S, Code);
    else if (S->is(StmtKind::Switch))
      cases(S, Code);
    else if (S->isLoop())
      loop(S, Code);
    else if (S->is(StmtKind::Scope))
      block(S->Body, Code);
    else
      collective(S, Code);
    inheritNotes(S, Code);
    append(Out, Code);
  }
}

void BodyFlattener::guard(Statements Run, Statements Rest, const LastUses &Uses, Block &Out) {
  if (const Stmt *Crossing = crossingJump(Run))
    return refuse(Crossing, Crossing->is(StmtKind::Goto)
                                ? "this goto crosses"
                                : "this case label is in a statement that holds");
  Expr *Condition = active();
  Label *End = nullptr;
  Block Guarded = Condition || hasLabels(Run) ? hoistDeclarations(Run, Rest, Uses, Out) : Run.vec();
  replaceJumps(Guarded, /*AtEnd=*/true, /*InLoop=*/false, /*InSwitch=*/false, End);
  if (End)
    Guarded.push_back(M.jump(StmtKind::Label, End));
  if (Condition && llvm::any_of(Guarded, [](Stmt *S) { return !S->is(StmtKind::Empty); }))
    Out.push_back(M.ifThen(Condition, std::move(Guarded)));
  else
    append(Out, Guarded);
}

/// Moves the variables that later code may use out of the branch that `Run` will be in.
Block BodyFlattener::hoistDeclarations(Statements Run, Statements Rest, const LastUses &Uses,
                                       Block &Out) {
  llvm::DenseSet<const Variable *> Outlives;
  for (const Stmt *S : Run)
    if (S->Var && Uses.isUsedIn(Rest, S->Var))
      Outlives.insert(S->Var);
  if (!Rest.empty())
    forEachAddressTaken(Run, [&](Variable *Var, Expr *) { Outlives.insert(Var); });
  Block Kept;
  for (Stmt *S : Run) {
    if (S->Var && (S->Var->Kind != Storage::Private ||
                   (Outlives.contains(S->Var) && (!S->Value || isConstantExpression(S->Value)))))
      Out.push_back(S);
    else if (S->Var && Outlives.contains(S->Var))
      splitDeclaration(M, S, Out, Kept);
    else
      Kept.push_back(S);
  }
  return Kept;
}

void BodyFlattener::replaceJumps(Block &Body, bool AtEnd, bool InLoop, bool InSwitch, Label *&End) {
  Block Out;
  for (Stmt *S : Body) {
    bool IsLast = AtEnd && S == Body.back();
    bool Leaves = S->is(StmtKind::Return) || (S->is(StmtKind::Continue) && !InLoop) ||
                  (S->is(StmtKind::Break) && !InLoop && !InSwitch);
    if (!Leaves) {
      bool Nests = S->isLoop() || S->is(StmtKind::Switch);
      for (Block *Nested : {&S->Body, &S->Else})
        replaceJumps(*Nested, IsLast && !Nests, InLoop || S->isLoop(),
                     InSwitch || S->is(StmtKind::Switch), End);
      Out.push_back(S);
      continue;
    }
    Block Code;
    if (S->Value)
      Code.push_back(M.store(M.ref(Result), S->Value));
    if (S != FinalReturn)
      clearMasks(S, Code);
    if (!IsLast)
      Code.push_back(M.jump(StmtKind::Goto, End ? End : End = M.create(Label{"masked_off"})));
    inheritNotes(S, Code);
    append(Out, Code);
  }
  Body = std::move(Out);
}

void BodyFlattener::clearMasks(const Stmt *Jump, Block &Out) {
  for (Region &R : llvm::reverse(Regions)) {
    Out.push_back(M.store(M.ref(R.Mask), M.boolean(false)));
    R.Full = false;
    if (Jump->is(StmtKind::Break) ? R.Kind == Region::Loop || R.Kind == Region::Switch
                                  : Jump->is(StmtKind::Continue) && R.Kind == Region::Iteration)
      return;
  }
}

void BodyFlattener::collective(Stmt *S, Block &Out) {
  Expr *Call = S->Value;
  Out.push_back(S);
  if (!active())
    return;
  // A masked-off work-item must not evaluate what it could not have reached.
  for (Expr *&Argument : Call->Operands) {
    const Expr *Object =
        Argument->is(Op::AddressOf) || Argument->is(Op::Decay) ? Argument->operand() : nullptr;
    if (!isConstantExpression(Argument) && !(Object && Object->Var) &&
        !llvm::is_contained(Code->Parameters, Argument->Var))
      Argument = orZero(Argument);
  }
  if (Call->Callee) {
    Call->Callee = Whole.MaskedVersion(Call->Callee);
    Call->Operands.push_back(active());
  } else if (Call->Row->ActiveOperand) {
    Expr *&Flag = Call->Operands[*Call->Row->ActiveOperand];
    Flag = isConstantExpression(Flag) ? active() : Flag;
  }
}

void BodyFlattener::branch(Stmt *S, Block &Out) {
  bool Diverges = Divergent.ByCondition.contains(S);
  bool Crosses = (Diverges || Given) && hasBarriersOnBothSides(S);
  Expr *Then = M.temporary("taken", masked(S->Value), Out);
  Expr *Else = S->Else.empty() ? nullptr
                               : M.temporary("not_taken", masked(M.logicalNot(copy(M, Then))), Out);
  Block First, Second;
  within({Region::Branch, Then->Var}, S->Body, First);
  if (Else)
    within({Region::Branch, Else->Var}, S->Else, Second);
  if (Crosses)
    if (std::optional<Block> Both = runSideBySide(M, Whole.Analysis, First, Second))
      return append(Out, *Both);
  if (Diverges && Crosses)
    Whole.Report.warning(diag::BarrierInBothBranches, Original, S->Loc,
                         "if threads of one block take both sides of this branch, their barriers "
                         "pair up only on NVIDIA's driver");
  append(Out, First);
  append(Out, Second);
}

void BodyFlattener::loop(Stmt *S, Block &Out) {
  if (waits(S->Init)) {
    Block Parts = std::exchange(S->Init, {});
    Parts.push_back(S);
    return block(Parts, Out);
  }
  if (hasFixedRounds(S)) {
    Block Round;
    block(S->Body, Round);
    S->Body = std::move(Round);
    S->Hint.clear();
    return Out.push_back(S);
  }
  Block Init = std::exchange(S->Init, {}), Rest = {S};
  guard(Init, Rest, LastUses(Rest), Out);
  Expr *Enters = S->Value && !S->is(StmtKind::Do) ? masked(copy(M, S->Value)) : active();
  Variable *Live = M.temporary("looping", Enters ? Enters : M.boolean(true), Out)->Var;
  Block Round;
  Regions.push_back({Region::Loop, Live});
  if (hasOwnJump(S->Body, StmtKind::Continue))
    within({Region::Iteration, M.temporary("in_round", M.ref(Live), Round)->Var}, S->Body, Round);
  else
    block(S->Body, Round);
  Regions.pop_back();
  Block Advance;
  if (S->Step)
    Advance.push_back(M.evaluate(S->Step));
  if (S->Value)
    Advance.push_back(M.store(M.ref(Live), S->Value));
  Stmt *Last = Round.empty() ? nullptr : Round.back();
  if (Last && Last->is(StmtKind::If) && Last->Value->Var == Live && Last->Else.empty() &&
      !contains(Last->Body, [&](const Expr *E) { return E->Var == Live; }))
    append(Last->Body, Advance);
  else if (!Advance.empty())
    Round.push_back(M.ifThen(M.ref(Live), std::move(Advance)));
  Expr *Again = M.ref(Live);
  if (Given || Divergent.Statements.contains(S))
    Again = M.builtin(BuiltinKind::Barrier, "cu2cl_block_any($scratch, $0)", M.boolType(), Again);
  Out.push_back(M.stmt(StmtKind::Do, Again, std::move(Round)));
}

/// The mask turns on at the matching label, and stays on until a jump.
void BodyFlattener::cases(Stmt *S, Block &Out) {
  Expr *Selector = M.temporary("selector", orZero(S->Value), Out);
  Variable *Mask = M.temporary("in_case", M.boolean(false), Out)->Var;
  auto IsCase = [](const Stmt *Part) { return Part->is(StmtKind::Case); };
  auto Compare = [&](Op Test, const Stmt *Case) {
    return M.binary(Test, copy(M, Selector), copy(M, Case->Value));
  };
  Block Body = hoistDeclarations(S->Body, S->Body, LastUses(S->Body), Out);
  for (Statements Rest = Statements(Body).drop_until(IsCase); !Rest.empty();) {
    const Stmt *Case = Rest.consume_front();
    Expr *Matches = Case->Value ? Compare(Op::Equal, Case) : M.boolean(true);
    for (const Stmt *Other : Body)
      if (!Case->Value && IsCase(Other) && Other->Value)
        Matches = M.binary(Op::And, Matches, Compare(Op::NotEqual, Other));
    Out.push_back(M.store(M.ref(Mask), M.binary(Op::Or, M.ref(Mask), masked(Matches))));
    Statements Part = Rest.take_until(IsCase);
    Rest = Rest.drop_front(Part.size());
    Block Code = Part.vec();
    sequence(M, Whole.Analysis, Code, [&](const Expr *E) { return waits(E); });
    within({Region::Switch, Mask}, Code, Out);
  }
}

void BodyFlattener::refuse(const Stmt *At, const char *What) {
  Whole.Report.error(diag::UnstructuredBarrier, Original, At->Loc,
                     std::string(What) + " a barrier or warp operation");
}

} // namespace

bool isPlain(const MaskContext &Whole, Function *Original, Function *Code,
             const Divergence &Divergent, bool MayGuard) {
  return BodyFlattener(Whole, Original, Code, Divergent, nullptr)
      .isPlain(Code->Body, /*BarrierFollows=*/false, MayGuard);
}

void addMasks(const MaskContext &Whole, Function *Original, Function *Code, Divergence Divergent,
              Variable *Given) {
  BodyFlattener(Whole, Original, Code, std::move(Divergent), Given).run();
}

} // namespace cu2cl::ir

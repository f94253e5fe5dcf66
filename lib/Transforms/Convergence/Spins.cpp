#include "Spins.h"
#include "Reaching.h"

namespace cu2cl::ir {
namespace {

using VariableSet = llvm::SmallPtrSet<const Variable *, 8>;

bool isShared(const Expr *Place) { return spaceOf(Place) & (GlobalSpace | LocalSpace); }

bool isVolatileAccess(const Expr *E) {
  return E->isPlace() && E->Ty->Volatile && !E->Ty->isArray() && isShared(E);
}

/// Visits what is evaluated for its value, and not as the target of a store or for its address.
bool reads(const Expr *E, ExprPredicate Matches) {
  if (E->is(Op::Assign) || E->is(Op::AddressOf) || E->is(Op::Decay)) {
    const Expr *Place = E->operand();
    while (Place->is(Op::Member))
      Place = Place->operand();
    return llvm::any_of(Place->Operands, [&](const Expr *Part) { return reads(Part, Matches); }) ||
           (E->is(Op::Assign) && reads(E->operand(1), Matches));
  }
  return Matches(E) ||
         llvm::any_of(E->Operands, [&](const Expr *Part) { return reads(Part, Matches); });
}

bool mentions(const Expr *E, const VariableSet &Variables) {
  return contains(E, [&](const Expr *Part) { return Variables.contains(Part->Var); });
}

/// The variable that `E` is, under conversions.
const Variable *bareVariable(const Expr *E) {
  while (E->is(Op::Cast) || (E->calls(BuiltinKind::Pure) && E->Operands.size() == 1))
    E = E->operand();
  return E->Var;
}

/// What a kernel's functions do with other threads.
struct KernelFacts {
  explicit KernelFacts(llvm::ArrayRef<Function *> Functions)
      : Blocking(functionsThatReach(Functions, [](const Expr *E) { return E->has(AwaitsBlock); })),
        Fencing(functionsThatReach(Functions, [](const Expr *E) { return E->has(Fences); })) {
    for (const Function *F : Functions) {
      bool Polls = false, OnlyCounts = true;
      forEachStmt(F->Body, [&](Stmt *S) {
        forEachRoot(S, [&](Expr *&Root) {
          Polls |= reads(Root, [&](const Expr *E) { return polls(E); });
          OnlyCounts &= !reads(Root, [&](const Expr *E) { return polls(E) && !counts(E); });
        });
      });
      if (Polls)
        Polling.insert(F);
      if (Polls && OnlyCounts)
        Counting.insert(F);
      if (contains(F->Body, [&](const Expr *E) { return swaps(E); }) &&
          !containsStmt(F->Body, [](const Stmt *S) { return S->isLoop(); }))
        Swapping.insert(F);
      Releases |= contains(F->Body, [](const Expr *E) {
        return E->has(Fences) ||
               (E->is(Op::Assign) && isVolatileAccess(E->operand()) &&
                isConstantExpression(E->operand(1))) ||
               (E->calls(BuiltinKind::Atomic) && isConstantExpression(E->Operands.back())) ||
               (E->calls(BuiltinKind::CompareAndSwap) && integerValue(E->Operands.back()) == 0);
      });
    }
  }

  bool polls(const Expr *E) const {
    return E->has(Polls) || isVolatileAccess(E) || Polling.contains(E->Callee);
  }
  /// Takes a new number each time, as from a queue of work.
  bool counts(const Expr *E) const {
    return Counting.contains(E->Callee) ||
           (E->calls(BuiltinKind::Accumulate) && E->Ty->isInteger() &&
            int32_t(integerValue(E->operand(1)).value_or(1)) > 0);
  }
  bool swaps(const Expr *E) const {
    return E->calls(BuiltinKind::CompareAndSwap) || Swapping.contains(E->Callee);
  }

  FunctionSet Blocking, Fencing;
  llvm::DenseSet<const Function *> Polling, Counting, Swapping;
  /// Something in the kernel may give a lock back.
  bool Releases = false;
};

class LoopAnalysis {
public:
  LoopAnalysis(const KernelFacts &Kernel, Stmt *Loop) : Kernel(Kernel), Loop(Loop) {
    Fenced = contains(Loop->Body, [&](const Expr *E) {
      return E->has(Fences) || Kernel.Fencing.contains(E->Callee);
    });
    for (size_t Known = ~size_t(0); Known != Polled.size();) {
      Known = Polled.size();
      ExitIsPolled = Loop->Value && isPolled(Loop->Value);
      for (Expr *Root : {Loop->Value, Loop->Step})
        if (Root)
          followStores(Root, /*Decided=*/false);
      follow(Loop->Body, /*Decided=*/false, /*InInnerLoop=*/false);
    }
  }

  bool waits() const {
    return ExitIsPolled && !(Loop->Value && countsRounds(Loop->Value)) && !letsOthersRun() &&
           !takesNewWork() && !retriesSwap() && !movesOn();
  }

private:
  /// After a fence, a plain load is fresh too.
  bool polls(const Expr *E) const {
    return Kernel.polls(E) || (Fenced && E->isPlace() && !E->Ty->isArray() && isShared(E));
  }
  bool isPolled(const Expr *E) const {
    return mentions(E, Polled) || reads(E, [&](const Expr *Part) { return polls(Part); });
  }

  void change(const Variable *Var, bool ByPoll) {
    if (!Var || Var->Kind != Storage::Private)
      return;
    Changed.insert(Var);
    if (ByPoll)
      Polled.insert(Var);
  }

  void followStores(Expr *Root, bool Decided) {
    forEachExpr(Root, [&](Expr *&E) {
      if (E->isStore())
        change(rootVariable(E->operand()), Decided || isPolled(Root));
      if (E->isStore() && rootPointer(E->operand()) && spaceOf(E->operand()) == PrivateSpace &&
          (Decided || isPolled(Root)))
        forEachExpr(E->Operands[0], [&](Expr *&Part) {
          change(Part->Ty->isPointer() ? Part->Var : nullptr, true);
        });
      if (!E->Callee && !E->Row)
        return;
      for (const Expr *Argument : E->Operands)
        if (Argument->Ty->Spaces == PrivateSpace)
          change(Argument->takesPlace() ? rootVariable(Argument->operand()) : Argument->Var,
                 Decided || isPolled(E));
    });
  }

  /// `Decided` says that a polled value chose to run these statements.
  void follow(Statements Body, bool Decided, bool InInnerLoop) {
    for (Stmt *S : Body) {
      follow(S->Init, Decided, InInnerLoop);
      bool Own = S->Value && isPolled(S->Value);
      change(S->Var, Own);
      forEachRoot(S, [&](Expr *&Root) { followStores(Root, Decided); });
      ExitIsPolled |= Decided && S->isJump() && !S->is(StmtKind::Continue) &&
                      !(S->is(StmtKind::Break) && InInnerLoop);
      bool Nests = InInnerLoop || S->isLoop() || S->is(StmtKind::Switch);
      follow(S->Body, Decided || Own, Nests);
      follow(S->Else, Decided || Own, Nests);
      Decided |= (Own || contains(S->Body, [&](const Expr *E) { return polls(E); })) &&
                 hasOwnJump(S, StmtKind::Continue);
    }
  }

  /// Whether the condition fails in time by the thread's own counting.
  bool countsRounds(const Expr *Condition) const {
    if (Condition->is(Op::And))
      return llvm::any_of(Condition->Operands,
                          [&](const Expr *Side) { return countsRounds(Side); });
    return !isPolled(Condition) && mentions(Condition, Changed);
  }

  bool letsOthersRun() const {
    return contains(Loop->Body, [&](const Expr *E) {
      return E->has(AwaitsBlock) || Kernel.Blocking.contains(E->Callee);
    });
  }

  bool allPolls(ExprPredicate Holds) const {
    bool All = true;
    forEachStmt(Loop, [&](Stmt *S) {
      forEachRoot(S, [&](Expr *&Root) {
        All &= llvm::is_contained(Loop->Init, S) ||
               !reads(Root, [&](const Expr *E) { return polls(E) && !Holds(E); });
      });
    });
    return All;
  }

  bool takesNewWork() const {
    return allPolls([&](const Expr *E) { return Kernel.counts(E); });
  }

  /// As when probing a table: each round looks at another place, and no thread frees one.
  bool movesOn() const {
    return !Kernel.Releases && allPolls([&](const Expr *E) {
      llvm::ArrayRef<Expr *> Address = E->Operands;
      return llvm::any_of(E->Row ? Address.take_front() : Address,
                          [&](const Expr *Part) { return mentions(Part, Changed); });
    });
  }

  /// Each round swaps the value that it saw last, so it fails only if another thread has succeeded.
  bool retriesSwap() const {
    const Expr *Swap = Loop->Value ? certainSwap(Loop->Value, /*GoesOnIf=*/true) : nullptr;
    for (Stmt *S : Loop->Body) {
      if (!Swap && S->Value && !S->isLoop())
        Swap = certainSwap(S->Value, std::nullopt);
      if (hasOwnJump(S, StmtKind::Continue))
        break;
    }
    if (!Swap)
      return false;
    if (Swap->Callee)
      return llvm::any_of(Swap->Operands,
                          [&](const Expr *Argument) { return isRenewedByCall(Argument); });
    const Variable *Expected = bareVariable(Swap->operand(1));
    return Polled.contains(Expected) && contains(Statements(Loop), [&](const Expr *E) {
             return (E->is(Op::Equal) || E->is(Op::NotEqual)) &&
                    llvm::none_of(E->Operands, isConstantExpression) &&
                    llvm::any_of(E->Operands,
                                 [&](const Expr *Side) { return bareVariable(Side) == Expected; });
           });
  }

  /// The swap that `E` makes whenever the loop goes on.
  const Expr *certainSwap(const Expr *E, std::optional<bool> GoesOnIf) const {
    if (Kernel.swaps(E))
      return E;
    bool Whole = !E->is(Op::Conditional) && (!E->isLogical() || GoesOnIf == E->is(Op::And));
    if (!E->isLogical())
      GoesOnIf = E->is(Op::Not) && GoesOnIf ? std::optional(!*GoesOnIf) : std::nullopt;
    for (const Expr *Part : llvm::ArrayRef(E->Operands).take_front(Whole ? E->Operands.size() : 1))
      if (const Expr *Swap = certainSwap(Part, GoesOnIf))
        return Swap;
    return nullptr;
  }

  /// As the first argument of compare_exchange is, unless the loop sets it back.
  bool isRenewedByCall(const Expr *Argument) const {
    const Variable *Var = Argument->is(Op::AddressOf) ? Argument->operand()->Var : nullptr;
    return Var && Var->Ty->isScalar() && !Var->Ty->Const &&
           !containsStmt(
               Loop->Body,
               [&](const Stmt *S) { return S->Var == Var && !(S->Value && isPolled(S->Value)); }) &&
           !contains(Statements(Loop),
                     [&](const Expr *E) { return E->isStore() && E->operand()->Var == Var; });
  }

  const KernelFacts &Kernel;
  Stmt *Loop;
  bool Fenced, ExitIsPolled = false;
  /// The variables that the loop sets, and those of them that depend on other threads.
  VariableSet Changed, Polled;
};

} // namespace

llvm::DenseSet<const Stmt *> findSpins(Function *Kernel) {
  std::vector<Function *> Functions = reachableFunctions(Kernel);
  KernelFacts Facts(Functions);
  llvm::DenseSet<const Stmt *> Spins;
  for (Function *F : Functions) {
    if (!Facts.Polling.contains(F) && !Facts.Fencing.contains(F))
      continue;
    llvm::DenseSet<const Label *> Passed;
    forEachStmt(F->Body, [&](Stmt *S) {
      if (S->is(StmtKind::Label))
        Passed.insert(S->Target);
      if (S->is(StmtKind::Goto) ? Passed.contains(S->Target)
                                : S->isLoop() && LoopAnalysis(Facts, S).waits())
        Spins.insert(S);
    });
  }
  return Spins;
}

} // namespace cu2cl::ir

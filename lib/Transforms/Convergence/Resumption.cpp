// The variable `resume` is 0 while code runs, and otherwise the number of the point that control is
// on its way to. Points are numbered in the order of the text. They are the syncs, and the labels
// of the gotos that lead past one.

#include "Resumption.h"
#include "Lifetimes.h"
#include "Lower/Sequencer.h"

namespace cu2cl::ir {
namespace {

bool holdsSync(Stmt *S) { return contains(Statements(S), isGridSync); }

class Resumer {
public:
  Resumer(Module &M, Reporter &Report, const EffectAnalysis &Analysis, Function *Kernel,
          ParkedState &State)
      : M(M), Report(Report), Kernel(Kernel), State(State), Lives(Kernel, Analysis),
        Resume(M.variable("resume", M.intType())) {
    forEachStmt(Kernel->Body, [&](Stmt *S) { GotoCounts[S->Target] += S->is(StmtKind::Goto); });
  }

  void run() {
    for (Variable *Parameter : Kernel->Parameters)
      InScope.push_back({Parameter, 0});
    Block Opening, Rest;
    for (Stmt *S : Kernel->Body)
      (S->Var && S->Var->Kind != Storage::Private ? Opening : Rest).push_back(S);
    Rest = block(Rest);
    State.open(Resume, Opening);
    append(Opening, Rest);
    Kernel->Body = std::move(Opening);
  }

private:
  struct Declared {
    Variable *Var;
    size_t LoopDepth;
  };

  Expr *running() { return M.logicalNot(M.ref(Resume)); }
  Expr *compare(Op Test, int64_t Point) { return M.binary(Test, M.ref(Resume), M.integer(Point)); }
  Stmt *goOn() { return M.store(M.ref(Resume), M.integer(0)); }

  /// Whether control is on its way to a point after `Before`, up to `Last`.
  Expr *leadsTo(int64_t Before, int64_t Last) {
    if (Last == Before + 1)
      return compare(Op::Equal, Last);
    return M.binary(Op::And, compare(Op::Greater, Before), compare(Op::LessEqual, Last));
  }

  /// The condition of a body that holds those points.
  Expr *enters(Expr *Condition, int64_t Before, int64_t Last) {
    if (Last == Before)
      return Condition ? M.binary(Op::And, running(), Condition) : running();
    return Condition ? M.conditional(M.ref(Resume), leadsTo(Before, Last), Condition)
                     : M.binary(Op::Or, running(), leadsTo(Before, Last));
  }

  /// Whether a goto leads into the statements, or out of them.
  bool isCrossed(Statements Code) const {
    llvm::DenseMap<const Label *, unsigned> Missing;
    forEachStmt(Code, [&](Stmt *S) {
      if (S->Target)
        Missing[S->Target] += S->is(StmtKind::Label) ? GotoCounts.lookup(S->Target) : -1;
    });
    return llvm::any_of(Missing, [](const auto &Entry) { return Entry.second != 0; });
  }

  Block block(Statements Body, bool OfSwitch = false) {
    size_t Outer = InScope.size();
    Block Out;
    while (!Body.empty()) {
      Statements Run =
          Body.take_until([](Stmt *S) { return S->is(StmtKind::Case) || holdsSync(S); });
      if (isCrossed(Run))
        Run = Run.take_until([&](Stmt *S) { return isCrossed(S); });
      if (Run.empty())
        open(Body.consume_front(), Out);
      else
        guard(Run, /*MayRepeat=*/!OfSwitch, Out);
      Body = Body.drop_front(Run.size());
    }
    InScope.resize(Outer);
    return Out;
  }

  /// For statements that hold no point.
  void guard(Statements Run, bool MayRepeat, Block &Out) {
    Block Code;
    for (Stmt *S : Run) {
      if (MayRepeat && S->Var && Lives.tryToRepeat(S)) {
        Out.push_back(S);
      } else if (S->Var && Lives.outlives(S->Var, Run.back())) {
        InScope.push_back({S->Var, Loops.size()});
        splitDeclaration(M, S, Out, Code);
      } else {
        Code.push_back(S);
      }
    }
    if (llvm::all_of(Code, [](const Stmt *S) { return S->is(StmtKind::Empty); }))
      append(Out, Code);
    else
      Out.push_back(M.ifThen(running(), std::move(Code)));
  }

  void open(Stmt *S, Block &Out) {
    if (S->is(StmtKind::If)) {
      branch(S);
    } else if (S->is(StmtKind::Scope)) {
      S->Body = block(S->Body);
    } else if (S->isLoop() || S->is(StmtKind::Switch)) {
      S = S->isLoop() ? loop(S) : cases(S);
    } else if (!S->is(StmtKind::Case)) {
      Stmt *Point = S->is(StmtKind::Goto) ? jump(S) : S->is(StmtKind::Label) ? label(S) : sync(S);
      inheritNotes(std::exchange(S, Point), Point);
    }
    Out.push_back(S);
  }

  void branch(Stmt *S) {
    int64_t Before = Points;
    S->Body = block(S->Body);
    S->Value = enters(S->Value, Before, Points);
    Before = Points;
    S->Else = block(S->Else);
    // Its own guards would do, but for what it repeats.
    if (!S->Else.empty())
      S->Else = {M.ifThen(enters(nullptr, Before, Points), std::move(S->Else))};
  }

  Stmt *loop(Stmt *S) {
    if (!S->Init.empty()) {
      Block Parts = std::exchange(S->Init, {});
      Parts.push_back(S);
      return M.stmt(StmtKind::Scope, nullptr, block(Parts));
    }
    bool IsLeft = isCrossed(S->Body);
    int64_t Before = Points;
    Loops.push_back(S);
    S->Body = block(S->Body);
    Loops.pop_back();
    S->Hint.clear();
    if (IsLeft)
      S->Body.push_back(M.ifThen(M.ref(Resume), {M.stmt(StmtKind::Break)}));
    if (S->is(StmtKind::Do))
      return M.ifThen(enters(nullptr, Before, Points), {S});
    S->Value = enters(S->Value, Before, Points);
    return S;
  }

  /// On the way to a point, control falls through from a first case of its own.
  Stmt *cases(Stmt *S) {
    constexpr int64_t NoCase = INT64_MAX;
    int64_t Before = Points;
    if (S->Value->Ty->Bits > 32)
      refuse(S, "this switch on a 64-bit value holds");
    S->Body = block(S->Body, /*OfSwitch=*/true);
    S->Value = M.conditional(M.ref(Resume), M.integer(NoCase, M.longType()),
                             M.cast(S->Value, M.longType()));
    for (Stmt *Case : S->Body)
      if (Case->is(StmtKind::Case) && Case->Value)
        Case->Value = M.convert(Case->Value, M.longType());
    S->Body.insert(S->Body.begin(), M.stmt(StmtKind::Case, M.integer(NoCase, M.longType())));
    return M.ifThen(enters(nullptr, Before, Points), {S});
  }

  Stmt *jump(const Stmt *S) {
    if (Passed.contains(S->Target))
      refuse(S, "this goto leads back past");
    Expr *Point = Ahead[S->Target].emplace_back(M.integer(0));
    return M.ifThen(running(), {M.store(M.ref(Resume), Point)});
  }

  Stmt *label(const Stmt *S) {
    Passed.insert(S->Target);
    ++Points;
    for (Expr *Point : Ahead[S->Target])
      Point->IntegerValue = Points;
    return M.ifThen(compare(Op::Equal, Points), {goOn()});
  }

  Stmt *sync(const Stmt *S) {
    std::vector<Variable *> Live, Addressed;
    for (auto [Var, Depth] : InScope) {
      if (Lives.isAddressed(Var))
        Addressed.push_back(Var);
      // A loop leads back to its start, with the variables from outside it.
      if (Lives.mustBeKept(Var, Depth < Loops.size() ? Loops[Depth] : S))
        Live.push_back(Var);
    }
    ++Points;
    Block Restore = State.restore(Live, Addressed);
    Restore.push_back(goOn());
    return M.ifThen(compare(Op::Equal, Points), std::move(Restore),
                    {State.waitOrStop(running(), Points, Live, Addressed)});
  }

  void refuse(const Stmt *At, const char *What) {
    Report.error(diag::UnstructuredBarrier, Kernel, At->Loc,
                 std::string(What) + " a grid-wide sync");
  }

  Module &M;
  Reporter &Report;
  Function *Kernel;
  ParkedState &State;
  Lifetimes Lives;
  Variable *Resume;
  int64_t Points = 0;
  std::vector<Declared> InScope;
  std::vector<const Stmt *> Loops;
  llvm::DenseMap<const Label *, unsigned> GotoCounts;
  /// The numbers in the gotos whose label is still to come.
  llvm::DenseMap<const Label *, std::vector<Expr *>> Ahead;
  llvm::DenseSet<const Label *> Passed;
};

} // namespace

void makeResumable(Module &M, Reporter &Report, const EffectAnalysis &Analysis, Function *Kernel,
                   ParkedState &State) {
  Resumer(M, Report, Analysis, Kernel, State).run();
}

} // namespace cu2cl::ir

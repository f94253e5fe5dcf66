// OpenCL promises no thread any progress while another runs, so a thread that waits for a lock or a
// flag may wait for ever. Nor do lanes meet at different copies of a warp operation. A kernel that
// needs either runs in rounds: each thread goes on until it has to wait, and then the block sees
// which waits are over.
//
//     while (!*ready) {}           do {
//     *out = *data;                  if (state == SPINNING) state = RUNNING;
//                                    while (state == RUNNING)
//                                      switch (next) {
//                            ->        case 0: if (!*ready) { state = SPINNING; break; }
//                                              *out = *data; state = FINISHED;
//                                      }
//                                  } while (any thread's state != FINISHED);

#include "Inlining.h"
#include "Lower/Steps.h"
#include "Meetings.h"
#include "Passes.h"
#include "Spins.h"
#include "Versions.h"
#include "cu2cl/IR/WholeWarp.h"
#include "llvm/ADT/MapVector.h"

namespace cu2cl::ir {
namespace {

bool stops(const Expr *E) {
  return E->has(AwaitsBlock | AwaitsWarp) || E->calls(BuiltinKind::Pause);
}

/// Makes a thread stop before each new try, in copies of the functions, since another kernel may
/// not wait in them. Returns the functions in which a thread can stop.
llvm::DenseSet<const Function *> pauseSpins(Module &M, Function *Kernel) {
  llvm::DenseSet<const Stmt *> Spins = findSpins(Kernel);
  llvm::DenseMap<const Function *, Function *> Copies;
  llvm::DenseSet<const Function *> Stopping;
  for (Function *F : reachableFunctions(Kernel)) {
    std::vector<bool> IsSpin;
    forEachStmt(F->Body, [&](Stmt *S) { IsSpin.push_back(Spins.contains(S)); });
    if (!llvm::is_contained(IsSpin, true) &&
        !contains(F->Body, [&](const Expr *E) { return stops(E) || Copies.contains(E->Callee); }))
      continue;
    Function *Copy = Copies[F] = F == Kernel ? F : Cloner(M).clone(F);
    Stopping.insert(Copy);
    replaceCallees(Copy, Copies);
    auto Next = IsSpin.begin();
    forEachStmt(Copy->Body, [&](Stmt *S) {
      if (*Next++)
        Spins.insert(S);
    });
    rewriteStatements(Copy->Body, [&](Stmt *S, Block &Out) {
      if (Spins.contains(S)) {
        Block &Around = S->isLoop() ? S->Body : Out;
        bool AtStart = S->isLoop() && hasOwnJump(S->Body, StmtKind::Continue);
        Around.insert(AtStart ? Around.begin() : Around.end(),
                      M.evaluate(M.builtin(BuiltinKind::Pause, "(void)0", M.voidType(), {})));
      }
      Out.push_back(S);
    });
  }
  return Stopping;
}

/// All the calls that can meet, as one. Each thread leaves its arguments in the slots.
struct Wait {
  int64_t State;
  Expr *Call;
  Variable *Result;
};

class RoundMaker {
public:
  RoundMaker(Module &M, Function *Kernel) : M(M), Kernel(Kernel) {
    Next = M.temporary("next", M.integer(0), Declarations)->Var;
    // Or an optimiser would join the steps into loops with several entries, which some drivers
    // cannot run in lanes.
    Next->Ty = M.withQualifiers(Next->Ty, /*Const=*/false, /*Volatile=*/true);
    State = M.temporary("state", named("RUNNING"), Declarations)->Var;
  }

  void run() {
    Kernel->Body.push_back(M.stmt(StmtKind::Return));
    Block Opened =
        openUp(M, Kernel->Body, [](Stmt *S) { return S->Value && stops(S->Value); }, Declarations);
    Label *End = M.create(Label{"finished"});
    rewriteStatements(Opened, [&](Stmt *S, Block &Out) { rewrite(S, End, Out); });
    append(Opened, {M.jump(StmtKind::Label, End), M.store(M.ref(State), named("FINISHED")),
                    M.stmt(StmtKind::Break)});

    // The meetings come first, where the loop's condition has brought all lanes together.
    Block Round;
    meetInWarps(Round);
    if (Spins && WarpWaits.empty())
      Round.push_back(M.ifThen(is("SPINNING"), {resume()}));
    meetInBlock(Round);
    Round.push_back(M.stmt(StmtKind::While, is("RUNNING"), dispatchSteps(M, Opened, Next)));
    Expr *Unfinished = M.binary(Op::NotEqual, M.ref(State), named("FINISHED"));
    bool WithinWarp = !Spins && Barriers.empty() && M.targetHas(target::Feature::Warps);
    Declarations.push_back(M.stmt(StmtKind::Do,
                                  WithinWarp ? anyInWarp(Unfinished) : anyInBlock(Unfinished),
                                  std::move(Round)));
    Declarations.back()->Notes.Leading = {
        "", "// In each round, every thread runs until it has to wait for another."};
    Kernel->Body = std::move(Declarations);
  }

private:
  Expr *named(const std::string &Name) {
    return M.builtin(BuiltinKind::Pure, "CU2CL_" + Name, M.intType(), {});
  }
  Expr *is(const std::string &Name) { return M.binary(Op::Equal, M.ref(State), named(Name)); }
  Expr *isAt(const Wait &W) { return M.binary(Op::Equal, M.ref(State), M.integer(W.State)); }
  Stmt *resume() { return M.store(M.ref(State), named("RUNNING")); }
  Expr *anyInBlock(Expr *Holds) {
    return M.builtin(BuiltinKind::Barrier, "cu2cl_block_any($scratch, $0)", M.boolType(), Holds);
  }
  Expr *anyInWarp(Expr *Holds) {
    return M.convert(
        M.builtin(BuiltinKind::Vote, "cu2cl_any($lanes, 0xffffffff, $0)", M.intType(), Holds),
        M.boolType());
  }

  Variable *slot(std::string Name, const Type *Ty) {
    return M.temporary(std::move(Name), M.zero(Ty), Declarations)->Var;
  }

  /// Shuffles of different types meet.
  Expr *bitsAs(Expr *Value, const Type *Ty) {
    return sameType(Value->Ty, Ty)
               ? Value
               : M.builtin(BuiltinKind::Pure, "as_" + builtinTypeName(Ty) + "($0)", Ty, Value);
  }

  static bool isImplicit(const Expr *Call, unsigned Index) {
    const Expr *Operand = Call->operand(Index);
    return Call->Row->ActiveOperand == Index ||
           (Operand->is(Op::Decay) && Operand->operand()->Var &&
            Operand->operand()->Var->Kind == Storage::Scratch);
  }

  Wait &waitFor(const Expr *Call) {
    auto &Known = Call->has(AwaitsWarp) ? WarpWaits : Barriers;
    auto [Entry, IsNew] = Known.try_emplace(meetingKey(Call));
    if (!IsNew)
      return Entry->second;
    Expr *Shared = copy(M, Call);
    for (auto [Index, Operand] : llvm::enumerate(Shared->Operands))
      if (!isImplicit(Call, Index))
        Operand = M.ref(Call->Row->MaskOperand == Index ? lanes() : slot("operand", Operand->Ty));
    return Entry->second = {int64_t(WarpWaits.size() + Barriers.size()), Shared,
                            Call->Ty->isVoid() ? nullptr : slot("result", Call->Ty)};
  }

  Variable *lanes() { return Lanes ? Lanes : Lanes = slot("lanes", M.uintType()); }

  void rewrite(Stmt *S, Label *End, Block &Out) {
    if (S->is(StmtKind::Return))
      return Out.push_back(M.jump(StmtKind::Goto, End));
    Expr *Whole = S->is(StmtKind::Evaluate) ? S->Value : nullptr;
    Expr *Call = Whole && Whole->is(Op::Assign) ? ignoreImplicit(Whole->operand(1)) : Whole;
    if (!Call || !stops(Call))
      return Out.push_back(S);
    Block Code;
    const Wait *W = Call->calls(BuiltinKind::Pause) ? nullptr : &waitFor(Call);
    Spins |= !W;
    for (auto [Index, Operand] : llvm::enumerate(Call->Operands))
      if (Expr *Slot = W->Call->operand(Index); !isImplicit(Call, Index))
        Code.push_back(M.store(copy(M, Slot), bitsAs(Operand, Slot->Ty)));
    if (Call->has(AwaitsWarp) && !Call->Row->MaskOperand)
      Code.push_back(M.store(M.ref(lanes()), Call->has(AwaitsWholeWarp)
                                                 ? M.hexadecimal(UINT32_MAX, M.uintType())
                                                 : M.zero(M.uintType())));
    Label *After = M.create(Label{"resumed"});
    append(Code, {M.store(M.ref(State), W ? M.integer(W->State) : named("SPINNING")),
                  M.jump(StmtKind::Goto, After), M.jump(StmtKind::Label, After)});
    if (Call != Whole)
      Code.push_back(M.store(Whole->operand(), bitsAs(M.ref(W->Result), Call->Ty)));
    inheritNotes(S, Code);
    append(Out, Code);
  }

  /// Makes the call, for the threads in which `Ready` holds, and lets them go on.
  void release(const Wait &W, Expr *Ready, Block &Out) {
    Variable *Goes = M.temporary("goes_on", M.binary(Op::And, Ready, isAt(W)), Out)->Var;
    Block Then;
    // What has barriers in it is called by all.
    bool ByAll = W.Call->has(traitsWithBarriers(M));
    if (std::optional<unsigned> Active = W.Call->Row->ActiveOperand; Active && ByAll)
      W.Call->Operands[*Active] = M.ref(Goes);
    if (W.Result)
      Then.push_back(M.store(M.ref(W.Result), ByAll ? M.temporary("value", W.Call, Out) : W.Call));
    else
      (ByAll ? Out : Then).push_back(M.evaluate(W.Call));
    Then.push_back(resume());
    Out.push_back(M.ifThen(M.ref(Goes), std::move(Then)));
  }

  void meetInWarps(Block &Out) {
    if (WarpWaits.empty())
      return;
    Expr *Waits = nullptr;
    for (const auto &[Key, W] : WarpWaits)
      Waits = Waits ? M.binary(Op::Or, Waits, isAt(W)) : isAt(W);
    Expr *Ready =
        M.temporary("ready",
                    M.builtin(BuiltinKind::Warp, "cu2cl_warp_is_ready($lanes, $0, $1, $2, $3)",
                              M.boolType(), {Waits, M.ref(State), M.ref(lanes()), M.ref(Next)}),
                    Out);
    for (const auto &[Key, W] : WarpWaits)
      release(W, copy(M, Ready), Out);
    if (Spins)
      Out.push_back(M.ifThen(M.binary(Op::And, copy(M, Ready), is("SPINNING")), {resume()}));
  }

  void meetInBlock(Block &Out) {
    if (Barriers.empty())
      return;
    Expr *Behind = M.binary(Op::NotEqual, M.ref(State), named("FINISHED"));
    for (const auto &[Key, W] : Barriers)
      Behind = M.binary(Op::And, Behind, M.binary(Op::NotEqual, M.ref(State), M.integer(W.State)));
    Expr *Others = M.temporary("others_run", anyInBlock(Behind), Out);
    for (const auto &[Key, W] : Barriers)
      release(W, M.logicalNot(copy(M, Others)), Out);
  }

  Module &M;
  Function *Kernel;
  Block Declarations;
  Variable *Next, *State, *Lanes = nullptr;
  llvm::MapVector<MeetingKey, Wait, std::map<MeetingKey, unsigned>> WarpWaits, Barriers;
  bool Spins = false;
};

} // namespace

void runWaitsInRounds(Module &M, Reporter &Report) {
  if (M.targetHas(target::Feature::IndependentThreads))
    return;
  llvm::DenseSet<const Function *> Crossing = findCrossMeetings(M);
  std::optional<EffectAnalysis> Analysis;
  for (Function *Kernel : M.Kernels) {
    if (!Crossing.contains(Kernel) && findSpins(Kernel).empty())
      continue;
    llvm::DenseSet<const Function *> Stopping = pauseSpins(M, Kernel);
    if (inlineCalls(M, Analysis ? *Analysis : Analysis.emplace(M), Kernel->Body, Stopping, stops))
      RoundMaker(M, Kernel).run();
    else
      Report.error(diag::TranslationLimit, Kernel, Kernel->Loc,
                   "kernel '" + Kernel->CudaName + "' waits for other threads in too many calls");
    M.Flattened = true;
  }
}

} // namespace cu2cl::ir

// OpenCL C leaves loops with several entries to the driver, and some miscompile them. A function
// that may have one becomes a single loop that chooses its next step.
//
//     if (odd) goto second;        for (int step = 0;;)
//     do {                           switch (step) {
//       a();                         case 0: if (odd) { step = 2; break; }
//     second:                  ->    case 1: a();
//       b();                         case 2: b(); if (more()) { step = 1; break; }
//     } while (more());                      return;
//                                    }

#include "Passes.h"
#include "Steps.h"
#include "cu2cl/IR/Effects.h"

namespace cu2cl::ir {
namespace {

/// Numbers the statements in the order of the text, and holds each jump against each loop.
class EntryFinder {
public:
  explicit EntryFinder(Statements Body) { number(Body, 0); }

  bool findsSecondEntry() {
    for (auto [From, Target] : Gotos) {
      const Span &Scope = Labels[Target];
      Jumps.push_back({From, Scope.First});
      if (From < Scope.First)
        continue;
      // A way around the label would lead into the loop that this goto closes.
      if (From > Scope.Last)
        return true;
      Loops.push_back({Scope.First, From});
    }
    return llvm::any_of(Jumps, [&](const Span &Jump) {
      return llvm::any_of(Loops, [&](const Span &Loop) {
        return Loop.holds(Jump.Last) && Jump.Last != Loop.First && !Loop.holds(Jump.First);
      });
    });
  }

private:
  struct Span {
    unsigned First, Last;
    bool holds(unsigned At) const { return At >= First && At <= Last; }
  };

  void number(Statements Body, unsigned Switch) {
    std::vector<const Label *> Own;
    for (const Stmt *S : Body) {
      unsigned At = ++Count;
      if (S->is(StmtKind::Label))
        Labels[Own.emplace_back(S->Target)].First = At;
      else if (S->is(StmtKind::Goto))
        Gotos.emplace_back(At, S->Target);
      else if (S->is(StmtKind::Case))
        Jumps.push_back({Switch, At});
      number(S->Body, S->is(StmtKind::Switch) ? At : Switch);
      number(S->Else, Switch);
      if (S->isLoop())
        Loops.push_back({At, Count});
    }
    for (const Label *Target : Own)
      Labels[Target].Last = Count;
  }

  unsigned Count = 0;
  /// From each label to the end of its block.
  llvm::DenseMap<const Label *, Span> Labels;
  std::vector<std::pair<unsigned, const Label *>> Gotos;
  std::vector<Span> Jumps, Loops;
};

} // namespace

void removeIrreducibleLoops(Module &M, Reporter &Report) {
  std::optional<EffectAnalysis> Analysis;
  for (Function *F : functionsOf(M)) {
    if (!EntryFinder(F->Body).findsSecondEntry())
      continue;
    if ((Analysis ? *Analysis : Analysis.emplace(M)).of(F).Collective) {
      Report.error(diag::UnstructuredBarrier, F, F->Loc,
                   "'" + F->CudaName + "' jumps into a loop, and has a barrier or warp operation");
      continue;
    }
    F->Body.push_back(M.stmt(StmtKind::Return, F->Result->isVoid() ? nullptr : M.zero(F->Result)));
    llvm::DenseSet<const Stmt *> Entries;
    auto FindEntries = [&](Statements Body, bool InLoop, auto &Again) -> void {
      for (const Stmt *S : Body) {
        if (S->is(StmtKind::Label) || (S->is(StmtKind::Case) && InLoop))
          Entries.insert(S);
        Again(S->Body, S->isLoop() || (InLoop && !S->is(StmtKind::Switch)), Again);
        Again(S->Else, InLoop, Again);
      }
    };
    FindEntries(F->Body, /*InLoop=*/false, FindEntries);
    Block Code;
    Block Opened = openUp(M, F->Body, [&](Stmt *S) { return Entries.contains(S); }, Code);
    Variable *Step = M.temporary("next", M.integer(0), Code)->Var;
    Code.push_back(M.stmt(StmtKind::For, nullptr, dispatchSteps(M, Opened, Step)));
    F->Body = std::move(Code);
  }
}

} // namespace cu2cl::ir

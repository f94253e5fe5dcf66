// `bar` and `barrier`. One that counts threads is a word of local memory. Waiting for it is a
// spin, so the kernel comes to run in rounds.
//
//     bar.sync 1, 64;   ->   uint phase = cu2cl_named_barrier_arrive(barriers + 1, 64);
//                            while (!cu2cl_named_barrier_passed(barriers + 1, phase)) {}

#include "Decoded.h"

namespace cu2cl::ptx {
namespace {

using namespace ir;

Expr *threadsOfWholeWarps(Decoded &I) {
  return I.pure("((cu2cl_threads_in_block() + 31) & ~31u)", I.M.uintType(), {});
}

Block countedBarrier(Decoded &I, Expr *Number, Expr *Threads, bool Waits) {
  Module &M = I.M;
  Expr *Word = M.binary(Op::Add, M.decay(M.ref(I.State.Barriers)), Number);
  Expr *Phase = M.builtin(BuiltinKind::Warp, "$whole cu2cl_named_barrier_arrive($lanes, $0, $1)",
                          M.uintType(), {copy(M, Word), Threads});
  if (!Waits)
    return {M.evaluate(Phase)};
  Block Code;
  Expr *Passed = M.builtin(BuiltinKind::Reload, "cu2cl_named_barrier_passed($0, $1)", M.boolType(),
                           {Word, M.temporary("phase", Phase, Code)});
  Code.push_back(M.stmt(StmtKind::While, M.logicalNot(Passed)));
  return Code;
}

/// `bar.red.OP d, number, p`, of the whole block.
bool reduce(Decoded &I) {
  Module &M = I.M;
  if (I.Words.size() != 2 || I.Operands.size() != 3 ||
      !llvm::is_contained({"popc", "and", "or"}, I.Words[1]))
    return false;
  bool All = I.Words[1] == "and";
  Expr *Holds = I.Regs.read(I.Operands[2], M.boolType());
  Expr *Count = M.builtin(BuiltinKind::Barrier, "cu2cl_syncthreads_count($scratch, $active, $0)",
                          M.intType(), All ? M.logicalNot(Holds) : Holds);
  if (I.Words[1] != "popc")
    Count = M.binary(All ? Op::Equal : Op::NotEqual, Count, M.integer(0));
  I.Regs.write(I.Operands[0], Count, I.Out);
  return true;
}

} // namespace

bool lowerBlockBarrier(Decoded &I) {
  Module &M = I.M;
  I.hasAny({"cta", "aligned"});
  if (I.has("red"))
    return reduce(I);
  bool Waits = I.has("sync");
  if ((!Waits && !I.has("arrive")) || I.Words.size() != 1 || I.Operands.size() > 2 ||
      I.Operands.size() < (Waits ? 1 : 2))
    return false;
  Expr *Number = I.Regs.read(I.Operands[0], M.intType());
  bool IsBlocksOwn = integerValue(Number) == 0, IsCounted = I.Operands.size() == 2;
  if (!IsCounted && (IsBlocksOwn || !I.State.ArrivesWithoutWaiting)) {
    I.Out.push_back(M.blockBarrier());
    return true;
  }
  Expr *Threads = IsCounted ? I.Regs.read(I.Operands[1], M.uintType()) : threadsOfWholeWarps(I);
  Block Code = countedBarrier(I, Number, Threads, Waits);
  // With all threads, barrier 0 meets __syncthreads.
  if (IsBlocksOwn && !I.State.ArrivesWithoutWaiting)
    Code = {M.ifThen(M.binary(Op::Equal, copy(M, Threads), threadsOfWholeWarps(I)),
                     {M.blockBarrier()}, Code)};
  append(I.Out, Code);
  return true;
}

} // namespace cu2cl::ptx

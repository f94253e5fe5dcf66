#include "State.h"
#include "Reaching.h"

namespace cu2cl::ptx {
namespace {

using namespace ir;

FunctionSet usersOf(const Module &M, const Variable *Var) {
  return functionsThatReach(functionsOf(M), [&](const Expr *E) { return E->Var == Var; });
}

/// Replaces `Var` by what `Provide` gives each function: a pointer to it, or its first element.
void passAround(Module &M, const Variable *Var, const FunctionSet &Users,
                llvm::function_ref<Expr *(Function *)> Provide) {
  for (Function *F : functionsOf(M)) {
    if (!Users.contains(F))
      continue;
    Expr *Pointer = Provide(F);
    forEachExpr(F->Body, [&](Expr *&E) {
      if (E->is(Op::Decay) && E->operand()->Var == Var)
        E = copy(M, Pointer);
      else if (E->Var == Var && !Var->Ty->isArray())
        E = M.deref(copy(M, Pointer));
      else if (E->is(Op::AddressOf))
        E = M.addressOf(E->operand());
      else if (Users.contains(E->Callee))
        E->Operands.push_back(copy(M, Pointer));
    });
  }
}

/// Finds reads of the carry flag that may see what another function left in it.
struct ChainAnalysis {
  const Variable *Carry;
  const FunctionSet &Users;
  bool CrossesCalls = false;

  /// `Own` says whether this function set the flag last, before the block and after it.
  bool block(Statements Body, bool Own) {
    auto CallsUser = [&](const Expr *E) { return Users.contains(E->Callee); };
    auto IsCarry = [&](const Expr *E) { return E->Var == Carry; };
    for (Stmt *S : Body) {
      if (S->is(StmtKind::Label) || S->is(StmtKind::Case) || contains(Statements(S), CallsUser))
        Own = false;
      if (S->is(StmtKind::ByTarget) || S->is(StmtKind::Scope)) {
        Own = block(S->Else, block(S->Body, Own));
        continue;
      }
      bool Sets = false;
      forEachRoot(S, [&](Expr *&Root) {
        forEachExpr(Root, [&](Expr *&E) {
          if (llvm::none_of(E->Operands, IsCarry))
            return;
          Sets |= E->is(Op::AddressOf);
          CrossesCalls |= !E->is(Op::AddressOf) && !Own;
        });
      });
      block(S->Body, Own);
      block(S->Else, Own);
      Own |= Sets;
    }
    return Own;
  }
};

Variable *declareCarry(Module &M, Function *F, const Variable *Carry) {
  Variable *Own = M.create(*Carry);
  F->Body.insert(F->Body.begin(), M.declare(Own, M.integer(0)));
  return Own;
}

void provideCarry(Module &M, Variable *Carry) {
  FunctionSet Users = usersOf(M, Carry);
  ChainAnalysis Chains{Carry, Users};
  for (Function *F : functionsOf(M))
    if (Users.contains(F))
      Chains.block(F->Body, /*Own=*/false);

  if (Chains.CrossesCalls)
    return passAround(M, Carry, Users, [&](Function *F) {
      if (F->IsKernel)
        return M.addressOf(M.ref(declareCarry(M, F, Carry)));
      // On NVIDIA's GPUs the flag does not survive a call.
      F->AlwaysInline = true;
      F->Parameters.push_back(M.variable(Carry->Name, M.pointerTo(Carry->Ty, PrivateSpace)));
      return M.ref(F->Parameters.back());
    });

  for (Function *F : functionsOf(M)) {
    if (!contains(F->Body, [&](const Expr *E) { return E->Var == Carry; }))
      continue;
    Variable *Own = declareCarry(M, F, Carry);
    forEachExpr(F->Body, [&](Expr *&E) { E = E->Var == Carry ? M.ref(Own) : E; });
  }
}

void provideStatus(Module &M) {
  Variable *Status = M.implicitVariable(Storage::Status);
  passAround(M, Status, usersOf(M, Status), [&](Function *F) {
    for (Variable *Parameter : F->Parameters)
      if (Parameter->Delivers == Status)
        return M.ref(Parameter);
    Variable *Added = M.variable(Status->Name, M.pointerTo(M.uintType(), GlobalSpace));
    Added->Delivers = F->IsKernel ? Status : nullptr;
    F->Parameters.push_back(Added);
    return M.ref(Added);
  });
}

void provideBarriers(Module &M, const Variable *Barriers) {
  passAround(M, Barriers, usersOf(M, Barriers), [&](Function *F) {
    if (!F->IsKernel) {
      F->Parameters.push_back(M.variable(Barriers->Name, M.pointerTo(M.uintType(), LocalSpace)));
      return M.ref(F->Parameters.back());
    }
    Variable *Own = M.create(*Barriers);
    Expr *Clear = M.builtin(BuiltinKind::Effect, "cu2cl_clear_named_barriers($0)", M.voidType(),
                            M.decay(M.ref(Own)));
    Expr *Wait = M.builtin(BuiltinKind::Barrier, "barrier(CLK_LOCAL_MEM_FENCE)", M.voidType(), {});
    Stmt *Start = M.stmt(StmtKind::ByTarget, nullptr, {}, {M.evaluate(Clear), M.evaluate(Wait)});
    Start->Targets = target::targetsWith(target::Feature::InlinePtx);
    F->Body.insert(F->Body.begin(), {M.declare(Own), Start});
    return M.decay(M.ref(Own));
  });
}

} // namespace

SharedState::SharedState(Module &M)
    : Carry(M.variable("carry", M.uintType())),
      Barriers(M.variable("barriers", M.arrayOf(M.uintType(), 16))) {
  Barriers->Kind = Storage::Shared;
}

void provideState(Module &M, const SharedState &State) {
  provideCarry(M, State.Carry);
  provideStatus(M);
  provideBarriers(M, State.Barriers);
}

} // namespace cu2cl::ptx

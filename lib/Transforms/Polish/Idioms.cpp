// Writes things as an OpenCL programmer would.
//
//     blockIdx.x * blockDim.x + threadIdx.x   ->   (uint)get_global_id(0)
//     *(int *)&f                              ->   as_int(f)

#include "Passes.h"
#include "llvm/ADT/DenseSet.h"

namespace cu2cl::ir {
namespace {

/// The dimension, if `E` is that work-item function as a 32-bit number.
std::optional<int64_t> queried(const Expr *E, BuiltinKind Function) {
  if (!E->is(Op::Cast) || E->Ty->Bits != 32 || !E->operand()->calls(Function))
    return std::nullopt;
  return integerValue(E->operand()->operand());
}

/// Both sides wrap at 32 bits, so they are equal even in a grid of more threads than that.
Expr *asGlobalId(Module &M, Expr *Sum) {
  for (unsigned Side : {0, 1}) {
    std::optional<int64_t> Dimension = queried(Sum->operand(Side), BuiltinKind::LocalId);
    const Expr *Product = Sum->operand(1 - Side);
    if (!Dimension || !Product->is(Op::Mul))
      continue;
    for (unsigned Factor : {0, 1})
      if (queried(Product->operand(Factor), BuiltinKind::GroupId) == Dimension &&
          queried(Product->operand(1 - Factor), BuiltinKind::LocalSize) == Dimension)
        return M.convert(M.builtin(BuiltinKind::GlobalId, "get_global_id($0)", M.ulongType(),
                                   M.integer(*Dimension)),
                         Sum->Ty);
  }
  return Sum;
}

Expr *asReinterpretation(Module &M, Expr *Read) {
  const Expr *Cast = Read->operand();
  if (!Cast->is(Op::Cast) || !Cast->operand()->is(Op::AddressOf))
    return Read;
  Expr *Object = Cast->operand()->operand();
  auto IsPlainBits = [](const Type *Ty) {
    return (Ty->isInteger() || Ty->isFloat() || Ty->isVector()) && !Ty->Volatile;
  };
  if (!IsPlainBits(Object->Ty) || !IsPlainBits(Read->Ty) || Object->Ty->size() != Read->Ty->size())
    return Read;
  return M.builtin(BuiltinKind::Pure, "as_" + builtinTypeName(Read->Ty) + "($0)", Read->Ty, Object);
}

} // namespace

void useOpenClIdioms(Module &M, Reporter &) {
  for (Function *F : functionsOf(M)) {
    llvm::DenseSet<const Expr *> Places;
    forEachExpr(F->Body, [&](Expr *&E) {
      if (E->takesPlace() || E->is(Op::Member))
        Places.insert(E->operand());
    });
    forEachStmt(F->Body, [&](Stmt *S) { Places.insert_range(S->Operands); });
    forEachExpr(F->Body, [&](Expr *&E) {
      if (E->is(Op::Add))
        replace(E, asGlobalId(M, E));
      else if (E->is(Op::Deref) && !Places.contains(E))
        replace(E, asReinterpretation(M, E));
    });
  }
}

} // namespace cu2cl::ir

// With --demote-fp64, computes in float where the source computes in double. Doubles whose bytes
// matter, because the host or another type sees them, are refused.
//
//     y = x * 0.5;   ->   y = x * 0.5f;

#include "Passes.h"
#include "cu2cl/IR/Declarations.h"
#include "llvm/ADT/DenseSet.h"

namespace cu2cl::ir {
namespace {

bool reachesDouble(const Type *Ty, llvm::DenseSet<const Record *> &Seen) {
  if (Ty->Element)
    return reachesDouble(Ty->Element, Seen);
  if (!Ty->Rec)
    return Ty->isDouble();
  return Seen.insert(Ty->Rec).second &&
         llvm::any_of(Ty->Rec->Fields, [&](const Field &F) { return reachesDouble(F.Ty, Seen); });
}

bool reachesDouble(const Type *Ty) {
  llvm::DenseSet<const Record *> Seen;
  return reachesDouble(Ty, Seen);
}

/// Whether it works on the bits of a double, or is a helper written for doubles.
bool needsRealDoubles(const Expr *E) {
  if (!reachesDouble(E->Ty) &&
      llvm::none_of(E->Operands, [](const Expr *Operand) { return reachesDouble(Operand->Ty); }))
    return false;
  if (E->is(Op::Cast))
    return E->Ty->isPointer() && !E->Related && !sameType(E->Ty, E->operand()->Ty);
  if (E->is(Op::Member))
    return E->operand()->Ty->Rec && E->operand()->Ty->Rec->IsUnion;
  llvm::StringRef Pattern = E->Row ? llvm::StringRef(E->Row->Pattern) : "";
  return Pattern.contains("cu2cl_") || Pattern.contains("as_") || Pattern.contains("double");
}

const Type *demoted(Module &M, const Type *Ty) {
  Type Result = *Ty;
  if (Ty->isDouble())
    Result.Bits = 32;
  if (Ty->Element)
    Result.Element = demoted(M, Ty->Element);
  return M.type(Result);
}

void demote(Module &M, Expr *&E) {
  if (E->Measured && reachesDouble(E->Measured))
    E = M.integer(int64_t(E->Measured->size()), E->Ty);
  if (E->Const && E->Const->Predefined && E->Ty->isDouble()) {
    llvm::StringRef Name = E->Const->Name;
    E->Const->Name = Name.consume_front("DBL_")                         ? "FLT_" + Name.str()
                     : Name.ends_with("_F") || Name.starts_with("FLT_") ? Name.str()
                                                                        : Name.str() + "_F";
  }
  E->Ty = demoted(M, E->Ty);
}

} // namespace

void demoteDoubles(Module &M, Reporter &Report) {
  for (Function *Kernel : M.Kernels)
    for (Variable *Parameter : Kernel->Parameters)
      if (reachesDouble(Parameter->Ty))
        Report.error(diag::HostVisibleDouble, Kernel, Parameter->Loc,
                     "the host passes doubles in '" + Parameter->Name + "'");
  auto Demote = [&](Expr *&E) { demote(M, E); };
  for (Function *F : functionsOf(M))
    forEachExpr(F->Body, [&](Expr *&E) {
      if (needsRealDoubles(E))
        Report.error(diag::HostVisibleDouble, F, E->Loc, "this depends on the 64 bits of a double");
    });
  for (const Declaration &D : declarationsOf(M)) {
    if (auto *const *F = std::get_if<Function *>(&D)) {
      forEachExpr((*F)->Body, Demote);
      mapTypes(*F, [&](const Type *Ty) { return demoted(M, Ty); });
    } else if (auto *const *Rec = std::get_if<Record *>(&D)) {
      for (Field &Member : (*Rec)->Fields)
        Member.Ty = demoted(M, Member.Ty);
    } else if (auto *const *Name = std::get_if<Typedef *>(&D)) {
      (*Name)->Underlying = demoted(M, (*Name)->Underlying);
    } else if (auto *const *Const = std::get_if<Constant *>(&D); Const && (*Const)->Value) {
      forEachExpr((*Const)->Value, Demote);
    } else if (auto *const *Var = std::get_if<Variable *>(&D); Var && (*Var)->Initializer) {
      // The manifest keeps describing the variable as the host knows it.
      Variable *Table = *Var;
      llvm::replace(M.DeviceVariables, Table, M.create(*Table));
      Table->Written = copy(M, Table->Written ? Table->Written : Table->Initializer);
      forEachExpr(Table->Written, Demote);
      Table->Ty = demoted(M, Table->Ty);
    }
  }
}

} // namespace cu2cl::ir

// Tells whether two copies of a function are still the same.

#include "cu2cl/IR/Walk.h"

namespace cu2cl::ir {
namespace {

class Comparison {
public:
  bool same(const Function *A, const Function *B) {
    return sameName(A, B) &&
           llvm::equal(A->Parameters, B->Parameters,
                       [&](const Variable *P, const Variable *Q) { return declare(P, Q); }) &&
           same(A->Body, B->Body);
  }

private:
  static bool sameName(const Function *A, const Function *B) {
    return A == B || (A && B && A->Origin && A->Origin == B->Origin && A->Name == B->Name);
  }

  /// Pairs what each copy has of its own, at first sight.
  bool pair(const void *A, const void *B) { return Paired.try_emplace(A, B).first->second == B; }

  bool declare(const Variable *A, const Variable *B) {
    return A == B || (A && B && A->Ty == B->Ty && A->Name == B->Name && pair(A, B));
  }

  bool same(const Expr *A, const Expr *B) {
    if (!A || !B)
      return A == B;
    auto Fields = [](const Expr *E) {
      return std::tie(E->Kind, E->Operation, E->Ty, E->Index, E->IntegerValue, E->Text, E->Const,
                      E->Row, E->Measured);
    };
    return Fields(A) == Fields(B) &&
           llvm::bit_cast<uint64_t>(A->FloatValue) == llvm::bit_cast<uint64_t>(B->FloatValue) &&
           (A->Var == B->Var || (B->Var && Paired.lookup(A->Var) == B->Var)) &&
           sameName(A->Callee, B->Callee) && same(A->Operands, B->Operands);
  }

  bool same(const Stmt *A, const Stmt *B) {
    auto Fields = [](const Stmt *S) {
      return std::tie(S->Kind, S->Asm, S->Hint, S->Targets, S->Const);
    };
    return Fields(A) == Fields(B) && declare(A->Var, B->Var) && pair(A->Target, B->Target) &&
           same(A->Init, B->Init) && same(A->Value, B->Value) && same(A->Step, B->Step) &&
           same(A->Operands, B->Operands) && same(A->Body, B->Body) && same(A->Else, B->Else);
  }

  template <class Nodes, class = typename Nodes::value_type>
  bool same(const Nodes &A, const Nodes &B) {
    return llvm::equal(A, B, [&](const auto *P, const auto *Q) { return same(P, Q); });
  }

  llvm::DenseMap<const void *, const void *> Paired;
};

} // namespace

bool sameCode(const Function *A, const Function *B) { return Comparison().same(A, B); }

} // namespace cu2cl::ir

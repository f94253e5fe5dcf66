#include "Temporaries.h"
#include "cu2cl/IR/Walk.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cu2cl::frontend {

void TemporaryStack::fullStatement(llvm::function_ref<void(ir::Block &)> Make, ir::Block &Out) {
  Frame Own;
  llvm::SaveAndRestore Current(Pending, &Own);
  ir::Block Code;
  Make(Code);
  ir::append(Out, Own.Declarations);
  ir::append(Out, Code);
  ir::append(Out, Own.Destructions);
}

ir::Expr *TemporaryStack::fullExpression(Maker Make) {
  ir::Expr *Result = nullptr;
  ir::Block Out;
  fullStatement(
      [&](ir::Block &Code) {
        Result = Make();
        if (Pending->Destructions.empty())
          return;
        if (Result->Ty->isVoid())
          Code.push_back(M.evaluate(std::exchange(Result, nullptr)));
        else if (Result->Ty->isArray())
          for (ir::Expr *&Element : Result->Operands)
            Element = Element->Ty->isArray() ? Element : M.temporary("value", Element, Code);
        else
          Result = M.temporary("value", Result, Code);
      },
      Out);
  return M.sequence(std::move(Out), Result);
}

ir::Expr *TemporaryStack::conditionally(Maker Make) {
  if (!Pending)
    return Make();
  llvm::SaveAndRestore Deeper(Pending->ConditionalDepth, Pending->ConditionalDepth + 1);
  return Make();
}

void TemporaryStack::destroyOnlyIfMade(ir::Block &Construction, ir::Block &Destruction) {
  if (!Pending->ConditionalDepth)
    return;
  ir::Expr *Alive = M.temporary("alive", M.boolean(false), Pending->Declarations);
  Construction.push_back(M.store(ir::copy(M, Alive), M.boolean(true)));
  Destruction = {M.ifThen(Alive, std::move(Destruction))};
}

void TemporaryStack::destroyAtEnd(const ir::Block &Destruction) {
  Pending->Destructions.insert(Pending->Destructions.begin(), Destruction.begin(),
                               Destruction.end());
}

} // namespace cu2cl::frontend

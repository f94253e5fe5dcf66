#include "Assembly.h"
#include "Constants.h"
#include "Expressions.h"
#include "Places.h"

using namespace clang;

namespace cu2cl::frontend {
namespace {

/// nvcc also takes `%laneid` for `%%laneid`, but no OpenCL compiler does.
std::string withRegistersEscaped(StringRef Text) {
  std::string Result;
  while (!Text.empty()) {
    size_t Length = Text.starts_with("%%") ? 2 : 1;
    if (Text.size() > 1 && Text[0] == '%' && (llvm::isAlpha(Text[1]) || Text[1] == '_'))
      Result += '%';
    Result += Text.take_front(Length);
    Text = Text.drop_front(Length);
  }
  return Result;
}

} // namespace

void assembly(Body &B, const GCCAsmStmt *S, ir::Block &Out) {
  ir::Module &M = B.M;
  ir::Assembly *Code = M.create(ir::Assembly{
      withRegistersEscaped(S->getAsmString()), {}, S->getNumOutputs(), S->isVolatile()});
  for (unsigned I = 0; I < S->getNumClobbers(); ++I)
    Code->ClobbersMemory |= S->getClobber(I) == "memory";
  if (S->isAsmGoto() || StringRef(Code->Text).contains("%["))
    B.U.refuse(diag::UnsupportedConstruct, S->getBeginLoc(),
               "asm goto and named operands cannot be translated");
  B.Temporaries.fullStatement(
      [&](ir::Block &Before) {
        ir::Stmt *Asm = M.stmt(ir::StmtKind::Asm);
        Asm->Asm = Code;
        for (unsigned I = 0; I < S->getNumOutputs(); ++I) {
          Code->Constraints.push_back(S->getOutputConstraint(I));
          Asm->Operands.push_back(stabilize(M, place(B, S->getOutputExpr(I)), Before));
        }
        for (unsigned I = 0; I < S->getNumInputs(); ++I) {
          const clang::Expr *Input = S->getInputExpr(I);
          Code->Constraints.push_back(S->getInputConstraint(I));
          ir::Expr *Operand = Code->Constraints.back() == "n" ? fold(B, Input) : value(B, Input);
          // The portable form may read an operand twice, or after it has written an output.
          if (!ir::isConstantExpression(Operand) && !(Operand->is(ir::Op::VariableRef)))
            Operand = M.temporary("operand", Operand, Before);
          Asm->Operands.push_back(Operand);
        }
        Before.push_back(Asm);
      },
      Out);
}

} // namespace cu2cl::frontend

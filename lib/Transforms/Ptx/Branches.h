// The labels of one asm statement, and the branches to them.

#ifndef CU2CL_LIB_TRANSFORMS_PTX_BRANCHES_H
#define CU2CL_LIB_TRANSFORMS_PTX_BRANCHES_H

#include "Parser.h"
#include "cu2cl/IR/Walk.h"

namespace cu2cl::ptx {

using Labels = llvm::DenseMap<const Instruction *, ir::Label *>;

/// The label that each label defines, and that each `bra` names. A branch out of the text has none.
Labels findLabels(ir::Module &M, llvm::ArrayRef<Instruction> Text);

/// Writes simple branches as `if` and `do`, since a goto makes every barrier of a function slow.
void structureBranches(ir::Module &M, ir::Block &Code);

} // namespace cu2cl::ptx

#endif

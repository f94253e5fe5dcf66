// Turns PTX instructions into statements that any driver can build.

#ifndef CU2CL_LIB_TRANSFORMS_PTX_LOWERING_H
#define CU2CL_LIB_TRANSFORMS_PTX_LOWERING_H

#include "Registers.h"
#include "State.h"

namespace cu2cl::ptx {

struct PortableForm {
  ir::Block Code;
  /// The first instruction that has no portable form, if there is one.
  std::optional<llvm::StringRef> Obstacle;
};

/// Takes a function's statements in order.
PortableForm lower(ir::Module &M, const ir::Stmt *Asm, Registers &Regs, const SharedState &State);

} // namespace cu2cl::ptx

#endif

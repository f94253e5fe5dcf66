// Marks the kernels that reach a warp operation, where a driver must be told to give them warps.
//
//     __kernel void k(...)   ->   CU2CL_WARPS
//                                 __kernel void k(...)

#include "Passes.h"
#include "cu2cl/Abi/Manifest.h"

namespace cu2cl::ir {

void markWarpKernels(Module &M, Reporter &) {
  llvm::DenseSet<const Function *> Users;
  for (Function *F : functionsOf(M))
    if (contains(F->Body,
                 [&](const Expr *E) { return E->has(AwaitsWarp) || Users.contains(E->Callee); }))
      Users.insert_range(versionsOf(F));
  for (Function *Kernel : M.Kernels)
    if (Users.contains(Kernel))
      for (Function *Version : versionsOf(Kernel))
        Version->Attributes.emplace_back(abi::WarpsAttribute);
}

} // namespace cu2cl::ir

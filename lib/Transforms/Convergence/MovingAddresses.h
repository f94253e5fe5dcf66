// Shared and private memory can lie elsewhere in the next launch. A pointer variable can be mended,
// but an address that is kept in any other way cannot.

#ifndef CU2CL_LIB_TRANSFORMS_CONVERGENCE_MOVINGADDRESSES_H
#define CU2CL_LIB_TRANSFORMS_CONVERGENCE_MOVINGADDRESSES_H

#include "cu2cl/IR/Walk.h"
#include "llvm/ADT/DenseSet.h"

namespace cu2cl::ir {

/// Of shared and private memory, those that a part of such an object may point to.
SpaceSet movingSpacesIn(const Type *Ty);

/// Follows such addresses through the integers of a kernel and its callees.
class HiddenAddresses {
public:
  explicit HiddenAddresses(Function *Kernel);

  bool areIn(const Variable *Var) const { return Holders.contains(Var); }

  /// A store of one to memory that is not private, or null.
  const Expr *Store = nullptr;
  const Function *Storer = nullptr;

private:
  void follow(const Function *F);
  bool isAddress(const Expr *E) const;

  /// Variables, and functions by their results.
  llvm::DenseSet<const Entity *> Holders;
};

} // namespace cu2cl::ir

#endif

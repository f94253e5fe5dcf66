// Writes the code that keeps a kernel's variables and shared memory from one launch to the next.

#ifndef CU2CL_LIB_TRANSFORMS_CONVERGENCE_PARKEDSTATE_H
#define CU2CL_LIB_TRANSFORMS_CONVERGENCE_PARKEDSTATE_H

#include "MovingAddresses.h"
#include "Passes.h"

namespace cu2cl::ir {

class ParkedState {
public:
  using Variables = llvm::ArrayRef<Variable *>;

  /// With `Alike`, the threads of a block all stop at the same sync.
  ParkedState(Module &M, Reporter &Report, Function *Kernel, Variable *Parking, bool Alike);

  /// If `Arrives`, waits for the grid, or else keeps `Live` and ends the thread. `Addressed` are
  /// the variables that a private pointer can lead to.
  Stmt *waitOrStop(Expr *Arrives, int64_t Point, Variables Live, Variables Addressed);
  Block restore(Variables Live, Variables Addressed);
  /// Declares `Resume` and brings shared memory back. It comes after all calls of the others.
  void open(Variable *Resume, Block &Out);

private:
  /// A number that may depend on macros.
  struct Amount {
    int64_t Fixed = 0;
    std::vector<const Expr *> Terms;

    Amount operator+(const Amount &Other) const;
  };
  using NumberVisitor = llvm::function_ref<Stmt *(Expr *Place, Expr *Slot)>;

  Expr *spell(const Amount &Value);
  Amount slotsOf(const Type *Ty);
  Amount firstSlotOf(Variable *Var);
  void forEachNumber(Expr *Place, const Amount &Slot, NumberVisitor Visit, Block &Out);
  Expr *call(BuiltinKind Kind, llvm::StringRef Name, const Type *Ty,
             llvm::ArrayRef<Expr *> Arguments = {});
  Expr *pure(llvm::StringRef Pattern, const Type *Ty, llvm::ArrayRef<Expr *> Arguments);

  std::vector<Variable *> targetsOf(const Type *Pointer, Variables Addressed) const;
  Expr *startOf(Variable *Object);
  Expr *sizeOf(Variable *Object);
  Expr *tagged(Expr *Pointer);
  Expr *toBits(Expr *Value, Variables Addressed);
  Expr *fromBits(Expr *Bits, const Type *Ty, Variables Addressed);

  void saveShared(Block &Out);
  Amount copyShared(bool Saves, Expr *First, Expr *Stride, Block &Out);

  Module &M;
  Reporter &Report;
  Function *Kernel;
  Variable *Parking, *ParkedShared;
  bool Alike;
  HiddenAddresses Hidden;
  /// The static variables, and the parameter for dynamic memory.
  std::vector<Variable *> Shared;
  llvm::DenseMap<const Variable *, Amount> FirstSlots;
  Amount Slots = {1, {}};
};

} // namespace cu2cl::ir

#endif

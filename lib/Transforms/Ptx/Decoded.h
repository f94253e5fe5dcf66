// An instruction on its way to its portable form, and the families that have files of their own.

#ifndef CU2CL_LIB_TRANSFORMS_PTX_DECODED_H
#define CU2CL_LIB_TRANSFORMS_PTX_DECODED_H

#include "Registers.h"
#include "State.h"

namespace cu2cl::ptx {

struct Decoded {
  Decoded(ir::Module &M, Registers &Regs, const SharedState &State, const Instruction &I);

  /// Takes a modifier off the opcode.
  bool has(llvm::StringRef Modifier);
  bool hasAny(std::initializer_list<llvm::StringRef> Modifiers);

  ir::Expr *pure(llvm::StringRef Pattern, const ir::Type *Result,
                 llvm::ArrayRef<ir::Expr *> Arguments) {
    return M.builtin(ir::BuiltinKind::Pure, Pattern, Result, Arguments);
  }
  /// Appends a call that has no result.
  void call(ir::BuiltinKind Kind, llvm::StringRef Pattern, llvm::ArrayRef<ir::Expr *> Arguments) {
    Out.push_back(M.evaluate(M.builtin(Kind, Pattern, M.voidType(), Arguments)));
  }

  ir::Module &M;
  Registers &Regs;
  const SharedState &State;
  const Instruction &Whole;
  llvm::ArrayRef<Operand> Operands;
  /// The parts of the opcode that are types, and those that are not.
  llvm::SmallVector<llvm::StringRef> Types, Words;
  const ir::Type *Ty = nullptr;
  ir::Block Out;
};

/// The modifiers of an instruction that touches memory. Making one takes them off the opcode.
class MemoryAccess {
public:
  explicit MemoryAccess(Decoded &I);

  /// An operand whose address space is not known fails.
  ir::Expr *pointerAt(const Operand &Address, const ir::Type *Element) const;
  /// Come before and after the access.
  void release() const;
  void acquire() const;

  /// None for a generic address.
  ir::SpaceSet Space = 0;
  bool Volatile = false;

private:
  Decoded &I;
  bool Acquires = false, Releases = false;
};

// Each returns whether it knows the instruction.

// Memory.cpp
bool lowerLoadOrStore(Decoded &I);
bool lowerAsyncCopy(Decoded &I);
bool lowerSharedAddress(Decoded &I);

// Matrices.cpp
bool lowerMatrixProduct(Decoded &I);
bool lowerMatrixAccess(Decoded &I);

// Barriers.cpp
bool lowerBlockBarrier(Decoded &I);

} // namespace cu2cl::ptx

#endif

// Reads and writes the operands of one function's PTX instructions.

#ifndef CU2CL_LIB_TRANSFORMS_PTX_REGISTERS_H
#define CU2CL_LIB_TRANSFORMS_PTX_REGISTERS_H

#include "Parser.h"
#include "cu2cl/IR/Walk.h"
#include "llvm/ADT/StringMap.h"

namespace cu2cl::ptx {

/// The type that holds a value of a PTX type such as `u32`, or null if the word names none.
const ir::Type *typeNamed(ir::Module &M, llvm::StringRef Word);

/// An operand that has no portable form sets `Failed`, and reads as zero.
class Registers {
public:
  explicit Registers(ir::Module &M) : M(M) {}

  /// Binds `%0` and on. Unless the text reads all that it needs before its one write, an operand
  /// that could overlap another gets a variable of its own, as it has a register on NVIDIA's GPUs.
  void beginStatement(const ir::Stmt *Asm, bool WritesOnce, ir::Block &Out);
  void endStatement(ir::Block &Out);

  /// Braces and declarations last beyond the statement that holds them.
  void openScope() { Scopes.emplace_back(); }
  void closeScope();
  void declare(const Operand &Name, const ir::Type *Ty);

  /// A register is untyped: its bits are reinterpreted, cut, or extended as the value's type says.
  ir::Expr *read(const Operand &O, const ir::Type *Ty);
  void write(const Operand &O, ir::Expr *Value, ir::Block &Out);
  /// The operand in the type that it has.
  ir::Expr *valueOf(const Operand &O);
  ir::Expr *reinterpret(ir::Expr *Value, const ir::Type *Ty);

  /// The declarations that the function must start with.
  ir::Block Declarations;
  bool Failed = false;

private:
  struct Declared {
    const ir::Type *Ty;
    /// Made at the first use, so that `r<100>` costs nothing.
    ir::Variable *Var = nullptr;
  };

  ir::Expr *fail();
  ir::Expr *named(llvm::StringRef Name);
  ir::Expr *literal(const Operand &O, const ir::Type *Ty);

  ir::Module &M;
  std::vector<llvm::StringMap<Declared>> Scopes{1};
  const ir::Stmt *Statement = nullptr;
  std::vector<ir::Expr *> Bound;
};

} // namespace cu2cl::ptx

#endif

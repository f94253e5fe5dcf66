// What PTX instructions and special registers are in OpenCL C.

#ifndef CU2CL_LIB_TRANSFORMS_PTX_TABLE_H
#define CU2CL_LIB_TRANSFORMS_PTX_TABLE_H

#include "cu2cl/IR/Tree.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace cu2cl::ptx {

struct Row {
  /// Without its types. `|` parts alternatives, and `*` stands for a rounding mode.
  llvm::StringRef Opcode;
  /// For each type that the opcode names, the letters or names that it may have: `u,s32 f` is any
  /// unsigned type or .s32, and then any float.
  llvm::StringRef Types;
  /// A letter for the result, if there is one, and `=`, then a letter for each operand:
  ///
  ///     T  the opcode's type        u  .u32          c  the carry flag
  ///     U  the same, unsigned       i  .s32          C  its address
  ///     W  the same, twice as wide  p  a predicate
  ///     S  the opcode's last type
  ///     A  the address of a T       B  the address of an mbarrier
  ///
  /// `c` and `C` are not among the instruction's operands.
  llvm::StringRef Signature;
  /// As in lib/Builtins/README.md. Also, `$T`, `$U` and `$W` are those types, `$P` is `f` or `d`
  /// for the precision, and for the rounding mode, `$M` is a suffix of OpenCL's conversions, `$R`
  /// the function that rounds to an integer, and `$D` a direction of Rounding.cl. For halves, `$H`
  /// starts the names of their helpers, `$F` widens them to floats and `$N` narrows those.
  llvm::StringRef Pattern;
  ir::BuiltinKind Kind = ir::BuiltinKind::Pure;
};

/// The first row that fits, with the placeholders for the rounding mode filled in.
std::optional<std::pair<Row, std::string>>
findRow(llvm::StringRef Opcode, llvm::ArrayRef<llvm::StringRef> Types, size_t Operands);

/// The row for a name such as `%laneid`. Its one type is the register's.
const Row *findSpecialRegister(llvm::StringRef Name);

} // namespace cu2cl::ptx

#endif

// Splits the text of an asm statement into instructions. It knows no opcode.

#ifndef CU2CL_LIB_TRANSFORMS_PTX_PARSER_H
#define CU2CL_LIB_TRANSFORMS_PTX_PARSER_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>
#include <vector>

namespace cu2cl::ptx {

struct Operand {
  enum Form : uint8_t {
    /// `%3`: the statement's operand number `Value`.
    Bound,
    /// A register that the text declares, a special register, or `_`.
    Named,
    Integer,
    /// `Value` holds the bits of a double.
    Real,
    /// `0f3f800000`: `Value` holds the bits of a float.
    SingleBits,
    /// `{a, b}`.
    Vector,
    /// `d|p`.
    Pair,
    /// `[a]` or `[a + 4]`.
    Address,
  };

  Form Kind = Named;
  uint64_t Value = 0;
  llvm::StringRef Name;
  /// `!p`.
  bool Negated = false;
  std::vector<Operand> Parts;

  /// The parts of a vector, or else the operand itself.
  llvm::ArrayRef<Operand> elements() const {
    return Kind == Vector ? llvm::ArrayRef(Parts) : llvm::ArrayRef(*this);
  }
};

/// Also `{`, `}`, and `.reg`, whose operands are the names that it declares. The operand for
/// `r<4>` has the `Value` 4. A label is the instruction `:`, with its name as the operand.
struct Instruction {
  /// As written, for messages.
  llvm::StringRef Text;
  std::optional<Operand> Guard;
  /// The opcode, split at its dots.
  std::vector<llvm::StringRef> Words;
  std::vector<Operand> Operands;

  bool is(llvm::StringRef Name) const { return !Words.empty() && Words[0] == Name; }
};

/// An instruction that cannot be read has no words.
std::vector<Instruction> parse(llvm::StringRef Text);

} // namespace cu2cl::ptx

#endif

// Built-in functions. A pass reads a call's kind and traits; only the printer reads its pattern.

#ifndef CU2CL_IR_BUILTIN_H
#define CU2CL_IR_BUILTIN_H

#include "cu2cl/IR/Type.h"
#include "llvm/ADT/StringRef.h"

#include <optional>

namespace cu2cl::ir {

enum Trait : uint16_t {
  /// Its result can differ between work-items whose arguments do not.
  PerThread = 1,
  ReadsMemory = 2,
  WritesMemory = 4,
  /// It must be called even if its result is not used, and in order.
  Ordered = 8,
  /// It sees what other threads write while the kernel runs.
  Polls = 16,
  Fences = 32,
  /// Every thread of the block takes part.
  AwaitsBlock = 64,
  /// Lanes of the warp take part.
  AwaitsWarp = 128,
  /// Copies of it meet whatever the type of the value.
  Shuffles = 256,
};

enum class BuiltinKind : uint8_t {
#define CU2CL_BUILTIN_KIND(Id, ...) Id,
#include "cu2cl/IR/BuiltinKinds.def"
};

/// The kind that the rows of lib/Builtins call `Word`.
std::optional<BuiltinKind> builtinKindNamed(llvm::StringRef Word);

/// A row of the built-in table; lib/Builtins/README.md describes it.
struct Builtin {
  Builtin(BuiltinKind Kind, std::string Pattern);

  BuiltinKind Kind;
  uint16_t Traits;
  /// The address spaces in which it can take a pointer.
  SpaceSet Spaces;
  std::string Pattern;
  /// The operand that says whether the work-item takes part.
  std::optional<unsigned> ActiveOperand;
  /// The operand that names the lanes to wait for. A warp operation without one takes those that
  /// arrive together.
  std::optional<unsigned> MaskOperand;
  bool UsesHeap = false;

  bool is(BuiltinKind K) const { return Kind == K; }
  bool has(unsigned AnyOf) const { return Traits & AnyOf; }
  bool isCollective() const { return has(AwaitsBlock | AwaitsWarp); }
  bool isAtomic() const { return has(Polls) && has(WritesMemory); }
  /// A word to name a function after, which means nothing else.
  std::string label() const;
};

} // namespace cu2cl::ir

#endif

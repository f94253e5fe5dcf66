// The types of the tree: those of C, with address spaces on pointers.

#ifndef CU2CL_IR_TYPE_H
#define CU2CL_IR_TYPE_H

#include "cu2cl/IR/Instantiation.h"
#include "cu2cl/Support/Diagnostics.h"

#include <cstdint>
#include <string>
#include <vector>

namespace cu2cl::ir {

struct Expr;
struct Type;

/// A place in the CUDA source. The module owns the file's name.
struct Location {
  const char *File = nullptr;
  unsigned Line = 0;
  unsigned Column = 0;

  explicit operator bool() const { return File; }
  Position position() const { return {File ? File : "", Line, Column}; }
};

/// The user's comments around a declaration or statement, with their delimiters.
struct Comments {
  /// An empty string stands for a blank line.
  std::vector<std::string> Leading;
  std::string Trailing;
};

/// What every declaration at file scope has.
struct Entity {
  std::string Name;
  /// Parts that join the name only where two entities would otherwise share it.
  std::string Scope, TemplateSuffix, OverloadSuffix, SpaceSuffix;
  /// The name without those parts, once they have joined it.
  std::string Stem;
  Location Loc;
  /// Offsets along the include stack, so that comparing gives the order in the source.
  std::vector<unsigned> Order;
  Comments Notes;
  /// From cu2cl's or the system's headers.
  bool InSystemHeader = false;
  /// Only under `--split`.
  Instantiation *Template = nullptr;
};

/// A set of address spaces. A pointer with several is tagged; with none, not yet inferred.
using SpaceSet = uint8_t;
constexpr SpaceSet GlobalSpace = 1, LocalSpace = 2, PrivateSpace = 4, ConstantSpace = 8;
constexpr SpaceSet AnySpace = 15;
inline bool isTagged(SpaceSet Spaces) { return Spaces & (Spaces - 1); }
/// `global`, `local`, `private`, `constant`, or `mixed` for several.
const char *spaceName(SpaceSet Spaces);

struct Field {
  std::string Name;
  const Type *Ty = nullptr;
  uint64_t Offset = 0;
  Comments Notes;
};

/// A struct or union. Offsets and size are CUDA's, and the printer reproduces them.
struct Record : Entity {
  std::vector<Field> Fields;
  uint64_t Size = 0;
  uint64_t Alignment = 1;
  bool IsUnion = false;
  bool HostVisible = false;
  /// Reached by a downcast, so its pointers cannot be followed by type alone.
  bool Reinterpreted = false;
  /// A derived class keeps members in its tail padding, which assignment must leave alone.
  bool TailReused = false;
  /// Its members share one register, as a pair of halves does.
  bool OneWord = false;
  /// What the handle of a texture object points to.
  bool DescribesTexture = false;
  /// It is printed as a union with a first member over all its bytes, for copies to keep them.
  bool CopiedAsWords = false;
  /// It is the type of one member that has no name, and is printed in that member's place.
  bool Anonymous = false;

  bool hasOverlappingFields() const;
  /// Appends a field at its natural offset, for records that only the translator knows.
  unsigned append(std::string FieldName, const Type *Ty);
};

struct Typedef : Entity {
  const Type *Underlying = nullptr;
  /// Accesses through it may alias any other type.
  bool MayAlias = false;
};

/// `Opaque` is an image or a sampler, which only a parameter can hold.
enum class TypeKind : uint8_t {
  Void,
  Bool,
  Integer,
  Float,
  Vector,
  Pointer,
  Array,
  Record,
  Opaque
};

/// Types are immutable, and made by the module. An array's qualifiers are on its element.
struct Type {
  TypeKind Kind = TypeKind::Void;
  uint8_t Bits = 0;
  bool Signed = false;
  bool Const = false;
  bool Volatile = false;
  SpaceSet Spaces = 0;
  /// Of a vector, pointer or array.
  const Type *Element = nullptr;
  uint64_t Count = 0;
  /// An array's size as written, if it names a constant.
  Expr *CountExpr = nullptr;
  Record *Rec = nullptr;
  /// The name to print it by.
  Typedef *Sugar = nullptr;
  /// Of an opaque type, with its access qualifier. The module owns it.
  const char *Spelling = nullptr;
  /// The template parameter that the source calls it by. Only under `--split`.
  const char *Parameter = nullptr;

  bool isVoid() const { return Kind == TypeKind::Void; }
  bool isBool() const { return Kind == TypeKind::Bool; }
  bool isInteger() const { return Kind == TypeKind::Integer; }
  bool isFloat() const { return Kind == TypeKind::Float; }
  bool isDouble() const { return isFloat() && Bits == 64; }
  bool isVector() const { return Kind == TypeKind::Vector; }
  bool isPointer() const { return Kind == TypeKind::Pointer; }
  bool isArray() const { return Kind == TypeKind::Array; }
  bool isRecord() const { return Kind == TypeKind::Record; }
  bool isOpaque() const { return Kind == TypeKind::Opaque; }
  bool isIntegral() const { return isBool() || isInteger(); }
  bool isArithmetic() const { return isIntegral() || isFloat(); }
  bool isScalar() const { return isArithmetic() || isPointer(); }

  uint64_t size() const;
  uint64_t alignment() const;
  /// The type under all array dimensions.
  const Type *leaf() const { return isArray() ? Element->leaf() : this; }
  /// Whether an object of this type has a part of that kind, not counting what it points to.
  bool holds(TypeKind Part) const;
};

/// Equal, apart from qualifiers and typedef names.
bool sameType(const Type *A, const Type *B);

/// OpenCL C's name for void, a scalar, a vector or an opaque type.
std::string builtinTypeName(const Type *Ty);

/// A word for the type that can be part of an identifier.
std::string typeWord(const Type *Ty);

} // namespace cu2cl::ir

#endif

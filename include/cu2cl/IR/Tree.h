// The tree: structured, typed C that keeps the source's names, comments and locations.

#ifndef CU2CL_IR_TREE_H
#define CU2CL_IR_TREE_H

#include "cu2cl/Abi/ImageUse.h"
#include "cu2cl/IR/Builtin.h"
#include "cu2cl/Target/Target.h"
#include "llvm/ADT/SmallVector.h"

#include <optional>

namespace cu2cl::ir {

using target::TargetSet;

struct Function;
struct Stmt;
using Block = std::vector<Stmt *>;

/// A macro, an enumerator or a named constant.
struct Constant : Entity {
  /// Null for a macro that is required, or only guarded.
  Expr *Value = nullptr;
  const Type *Ty = nullptr;
  /// Defined by OpenCL C itself, as INT_MAX is.
  bool Predefined = false;
  bool IsMacro = false;
  /// Guarded by #ifndef in the source, or given with -D.
  bool Overridable = false;
  /// Stands for a kernel argument, so the user must define it.
  bool Required = false;
  /// Where the translation used its value, so that no other value can be right.
  Location FixedAt;
  std::optional<int64_t> IntegerValue;
  /// Enumerators of one enumeration share a group.
  const void *Group = nullptr;
  /// Each function that uses it declares it.
  bool IsLocal = false;

  // Function-like macros. The tree holds their expansions, with marks.
  struct Parameter {
    std::string Name;
    /// How often the definition names it.
    unsigned Uses;
  };
  std::optional<std::vector<Parameter>> Parameters;
  /// The lines of the definition. None if no use is printed as one.
  std::vector<std::string> Replacement;
};

/// Says that a node is all of one expansion of a function-like macro, or one of its arguments; a
/// statement can be one of several. A pass may drop marks or leave wrong ones, since the printer
/// writes a macro only where it expands to the text of the tree.
struct MacroMark {
  Constant *Macro;
  /// Numbers the expansions, outer ones first.
  unsigned Use;
  std::optional<unsigned> Argument;
  const MacroMark *Next = nullptr;
};

enum class Storage : uint8_t {
  Private,
  Shared,
  DynamicShared,
  /// Scratch memory for warp operations.
  Scratch,
  /// __device__, __managed__ and static locals.
  Device,
  /// __constant__, which the host can change.
  ConstantBank,
  /// A constant whose value is in the output.
  Baked,
  Heap,
  Status,
  /// What goes with a texture that a kernel is given: its descriptor, its sampler or a copy of it.
  Texture,
  /// Where kernels leave the launches that they ask for, and each thread's last error in doing so.
  LaunchQueue,
  LastError,
  /// Where blocks that wait for other blocks keep their state between launches.
  Parking,
  /// Global memory in place of dynamic shared memory, and the blocks that it has room for.
  Spill,
  SpillWindow,
};

struct Variable : Entity {
  const Type *Ty = nullptr;
  Storage Kind = Storage::Private;
  /// More than the type's own, or 0.
  uint64_t Alignment = 0;
  bool Restrict = false;
  /// A pointer that stands for a C++ reference, so it is never null or reassigned.
  bool IsReference = false;
  /// The `this` of a member function.
  bool IsSelf = false;
  /// Only the trip count of a loop makes it differ between work-items.
  bool VariesByLoop = false;
  /// For a kernel parameter that the translation added: what it delivers.
  Variable *Delivers = nullptr;
  /// For a texture: the index of the kernel parameter that holds its handle.
  unsigned Handle = 0;
  /// For a kernel parameter that is an image.
  std::optional<abi::ImageUse> Image;
  bool delivers(Storage What) const { return Delivers && Delivers->Kind == What; }

  // Variables that outlive a launch.
  /// Only numbers, lists and addresses.
  Expr *Initializer = nullptr;
  /// The same as the source spells it, where C allows that.
  Expr *Written = nullptr;
  std::string Symbol, LinkName, CudaName;
  bool Managed = false;
  bool Defined = true;

  SpaceSet space() const;
};

enum class Op : uint8_t {
  Integer,
  Float,
  String,
  Null,
  ConstantRef,
  VariableRef,
  SizeOf,
  /// A field of a record, or a component of a vector, by `Index`.
  Member,
  Subscript,
  Deref,
  AddressOf,
  /// An array used as a pointer to its first element.
  Decay,
  Cast,
  Negate,
  Not,
  Complement,
  PreIncrement,
  PreDecrement,
  PostIncrement,
  PostDecrement,
  Mul,
  Div,
  Rem,
  Add,
  Sub,
  Shl,
  Shr,
  Less,
  Greater,
  LessEqual,
  GreaterEqual,
  Equal,
  NotEqual,
  BitAnd,
  BitXor,
  BitOr,
  And,
  Or,
  Conditional,
  Assign,
  /// `a Operation= b`. The operation happens in the type of `b`, unless it is a shift or `a` is
  /// a pointer.
  CompoundAssign,
  Comma,
  Call,
  BuiltinCall,
  Printf,
  /// Elements in order; missing ones are zero. For a union, one element for field `Index`.
  List,
  /// Runs `Body`, then yields its operand, if it has one. Removed by sequence-expressions.
  Sequence,
};

// What a walk reads comes first, and fills one cache line.
struct alignas(64) Expr {
  Op Kind;
  Op Operation = Op::Add;
  /// A cast that the source did not spell.
  bool Implicit = false;
  /// A cast that C performs by itself, and so is not printed.
  bool Elided = false;
  /// A pointer cast along a class hierarchy, which reinterprets nothing.
  bool Related = false;
  /// In parentheses in the source.
  bool Parenthesized = false;
  /// A call of an assignment operator, which evaluates its operands from right to left.
  bool RightFirst = false;
  llvm::SmallVector<Expr *, 2> Operands;
  Block Body;

  const Type *Ty = nullptr;
  Location Loc;
  unsigned Index = 0;
  int64_t IntegerValue = 0;
  double FloatValue = 0;
  /// A number's digits as written, without suffix, or a string's bytes.
  std::string Text;
  Variable *Var = nullptr;
  Constant *Const = nullptr;
  Function *Callee = nullptr;
  const Builtin *Row = nullptr;
  /// Of sizeof.
  const Type *Measured = nullptr;
  /// The template parameter that gave a number. Only under `--split`.
  const char *Parameter = nullptr;
  const MacroMark *Marks = nullptr;
  /// Printed in its place: the use of a macro, or a macro's parameter.
  const char *Shorthand = nullptr;

  bool is(Op K) const { return Kind == K; }
  Expr *operand(unsigned I = 0) const { return Operands[I]; }
  bool isBinary() const { return Kind >= Op::Mul && Kind <= Op::Or; }
  bool isComparison() const { return Kind >= Op::Less && Kind <= Op::NotEqual; }
  bool isShift() const { return is(Op::Shl) || is(Op::Shr); }
  bool isLogical() const { return is(Op::And) || is(Op::Or); }
  bool mayBranch() const { return isLogical() || is(Op::Conditional) || Callee; }
  bool isStep() const { return Kind >= Op::PreIncrement && Kind <= Op::PostDecrement; }
  /// Writes to its first operand.
  bool isStore() const { return isStep() || is(Op::Assign) || is(Op::CompoundAssign); }
  /// Uses its first operand as a place, not as a value.
  bool takesPlace() const { return isStore() || is(Op::AddressOf) || is(Op::Decay); }
  bool isPlace() const;
  bool calls(BuiltinKind K) const { return Row && Row->is(K); }
  /// Calls a built-in function with one of these traits.
  bool has(unsigned Traits) const { return Row && Row->has(Traits); }
};

struct Label {
  std::string Name;
};

/// Inline PTX. The statement's operands are the outputs, then the inputs.
struct Assembly {
  std::string Text;
  std::vector<std::string> Constraints;
  unsigned Outputs = 0;
  bool Volatile = false;
  bool ClobbersMemory = false;
};

enum class StmtKind : uint8_t {
  /// Holds only comments, or the declaration of a local constant.
  Empty,
  Scope,
  Declare,
  Evaluate,
  If,
  While,
  Do,
  For,
  Switch,
  /// Cases and labels mark a place in a block. A case without a value is `default`.
  Case,
  Label,
  Break,
  Continue,
  Return,
  Goto,
  Asm,
  /// `Body` for `Targets` and `Else` for the rest, chosen by the preprocessor.
  ByTarget,
  /// An #error with the text `Hint`.
  Unavailable,
};

struct alignas(64) Stmt {
  StmtKind Kind;
  /// The initialiser, expression, condition, case value or result.
  Expr *Value = nullptr;
  Expr *Step = nullptr;
  Block Init, Body, Else;
  std::vector<Expr *> Operands;
  Variable *Var = nullptr;

  Location Loc;
  Label *Target = nullptr;
  const Assembly *Asm = nullptr;
  /// A loop's pragma, as in `unroll 4`.
  std::string Hint;
  Comments Notes;
  /// The source has braces around the body.
  bool Braced = false;
  /// A declaration that follows a comma in the source.
  bool JoinsPrevious = false;
  TargetSet Targets = 0;
  Constant *Const = nullptr;
  const MacroMark *Marks = nullptr;
  /// The use of a macro that is printed in its place. Empty if that of an earlier one covers it.
  const char *Shorthand = nullptr;

  bool is(StmtKind K) const { return Kind == K; }
  bool isLoop() const { return is(StmtKind::While) || is(StmtKind::Do) || is(StmtKind::For); }
  bool isJump() const { return Kind >= StmtKind::Break && Kind <= StmtKind::Goto; }
  /// Leaves only the comments of a declaration or an expression.
  void makeEmpty() {
    Kind = StmtKind::Empty;
    Var = nullptr;
    Value = nullptr;
  }
};

struct Function : Entity {
  const Type *Result = nullptr;
  std::vector<Variable *> Parameters;
  Block Body;
  bool IsKernel = false;
  bool AlwaysInline = false;
  /// From cu2cl's or the system's headers, or made by the translator.
  bool IsLibrary = false;
  /// The result is a pointer that stands for a C++ reference.
  bool ReturnsReference = false;
  /// For a function of cu2cl's headers on textures or surfaces: what its annotation says it does.
  const char *TextureOperation = nullptr;

  /// Those that run this version of the function.
  TargetSet Targets = TargetSet(~0);
  /// The next in the ring of its versions, which share a name and a signature. Null if it is alone.
  Function *Twin = nullptr;
  /// What it was copied from for one target.
  const Function *Origin = nullptr;

  // Kernels.
  std::string Symbol, CudaName;
  unsigned MaxThreads = 0;
  /// The largest block that the source spells in a launch, or else `MaxThreads`.
  unsigned BlockThreads = 0;
  Location BlockThreadsAt;
  bool UsesStoredPointers = false;
  Location StoredPointersAt;
  /// It reaches a grid-wide sync; it has a loop that may wait for another block.
  bool SyncsGrid = false, WaitsForBlocks = false;
  /// The source may ask for more dynamic shared memory for it than a device has.
  bool MaySpill = false;
  /// It is the form of the kernel of its symbol that keeps such memory in global memory.
  bool IsStandIn = false;
  /// What kernels call it in a launch, or 0 if none does.
  uint64_t LaunchId = 0;
  /// Macros of lib/Builtins that stand before it, as attributes.
  std::vector<std::string> Attributes;
};

} // namespace cu2cl::ir

#endif

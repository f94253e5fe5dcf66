// Owns a translation's tree, and makes its types and nodes.

#ifndef CU2CL_IR_MODULE_H
#define CU2CL_IR_MODULE_H

#include "cu2cl/Abi/Status.h"
#include "cu2cl/IR/Tree.h"
#include "cu2cl/Support/CodeOptions.h"
#include "cu2cl/Target/Quirks.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Allocator.h"

#include <map>
#include <set>
#include <tuple>

namespace cu2cl::ir {

/// Why a kernel failed.
using Failure = abi::Status;

class Module {
public:
  /// Everything else belongs to the module only while a kernel reaches it.
  std::vector<Function *> Kernels;
  /// The variables that the host can name or must allocate.
  std::vector<Variable *> DeviceVariables;
  /// Macros whose value shaped the translation, whether or not the code still names them.
  std::vector<Constant *> FixedMacros;
  /// Functions of cu2cl/lowering.h that passes may call, by name.
  std::map<std::string, Function *> SupportFunctions;
  std::string SourceName;
  /// The comments that open the source, which often hold its licence.
  std::vector<std::string> OpeningComments;
  CodeOptions Options;
  bool Flattened = false;
  /// Helpers of lib/Builtins that the file needs though no code names them.
  std::vector<std::string> Prologue;
  /// Comments for the top of the file, on what its host must do.
  std::vector<std::string> Advice;
  /// Until then, no pointer type has an address space.
  bool SpacesInferred = false;

  /// The value of __CUDA_ARCH__. No helper uses PTX of a later one.
  unsigned Architecture = 0;
  /// Those that the user asked for.
  TargetSet Targets = target::everyTarget();
  /// The one that a pass is running for, if it runs for each.
  TargetSet Current = 0;
  /// Those that would have given the same answers as `Current` so far, and so the same code.
  mutable TargetSet Alike = 0;
  bool targetHas(target::Feature Wanted) const { return isFor(target::targetsWith(Wanted)); }
  bool targetHas(target::Quirk Which) const { return isFor(target::targetsWithQuirk(Which)); }
  bool anyTargetHas(target::Quirk Which) const { return Targets & target::targetsWithQuirk(Which); }
  /// Whether some target does warp operations in local memory.
  bool emulatesWarps() const { return Targets & ~target::targetsWith(target::Feature::Warps); }

  template <class Node> Node *create(Node Value = {}) {
    return new (std::get<Pool<Node>>(Nodes).Allocate()) Node(std::move(Value));
  }
  const char *intern(llvm::StringRef Text) { return Strings.insert(Text.str()).first->c_str(); }

  // Types.
  const Type *type(const Type &Shape);
  const Type *voidType() { return type({}); }
  const Type *boolType() { return type({TypeKind::Bool, 8}); }
  const Type *integerType(unsigned Bits, bool Signed);
  const Type *intType() { return integerType(32, true); }
  const Type *uintType() { return integerType(32, false); }
  const Type *longType() { return integerType(64, true); }
  const Type *ulongType() { return integerType(64, false); }
  const Type *charType() { return integerType(8, true); }
  const Type *floatType(unsigned Bits);
  const Type *vectorOf(const Type *Element, unsigned Count);
  const Type *pointerTo(const Type *Pointee, SpaceSet Spaces = 0);
  const Type *arrayOf(const Type *Element, uint64_t Count, Expr *CountExpr = nullptr);
  const Type *recordType(Record *Rec);
  const Type *opaqueType(llvm::StringRef Spelling);
  const Type *withElement(const Type *Ty, const Type *Element);
  const Type *withQualifiers(const Type *Ty, bool Const, bool Volatile);
  const Type *withSugar(const Type *Ty, Typedef *Sugar);
  const Type *asParameter(const Type *Ty, llvm::StringRef Name);
  /// Takes the names of template parameters off all types and their sizes.
  void forgetParameters();
  /// The same type, under a name that exempts it from the driver's type-based alias analysis.
  const Type *mayAlias(const Type *Ty);
  const Type *withoutConst(const Type *Ty);
  /// The type of a value read from a place of type `Ty`.
  const Type *valueType(const Type *Ty);
  /// The size expressions of all array types.
  std::vector<Expr *> arraySizes() const;
  /// All that have a type, whether or not a kernel reaches them.
  std::vector<Record *> records() const;
  /// The type after C's integer promotions.
  const Type *promoted(const Type *Ty);
  /// The type that C's usual arithmetic conversions give.
  const Type *commonType(const Type *A, const Type *B);

  // Expressions. These fold what C would never be written as, such as `*&x`.
  Expr *expr(Op Kind, const Type *Ty, llvm::ArrayRef<Expr *> Operands = {});
  Expr *integer(int64_t Value, const Type *Ty = nullptr);
  Expr *hexadecimal(uint64_t Value, const Type *Ty);
  Expr *boolean(bool Value) { return integer(Value, boolType()); }
  Expr *floating(double Value, const Type *Ty);
  Expr *string(llvm::StringRef Bytes);
  Expr *zero(const Type *Ty);
  Expr *ref(Variable *Var);
  Expr *ref(Constant *Const);
  Expr *sizeOf(const Type *Ty);
  /// The number of elements of an array type, as written.
  Expr *countOf(const Type *Array);
  Expr *member(Expr *Object, unsigned Index);
  /// `Base` is a pointer or an array.
  Expr *subscript(Expr *Base, Expr *Index);
  Expr *deref(Expr *Pointer);
  Expr *addressOf(Expr *Place);
  Expr *decay(Expr *Array);
  Expr *cast(Expr *Value, const Type *Ty);
  /// An implicit cast, if the types differ.
  Expr *convert(Expr *Value, const Type *Ty);
  Expr *logicalNot(Expr *Value);
  /// Applies C's conversions to the operands.
  Expr *binary(Op Kind, Expr *Left, Expr *Right);
  Expr *conditional(Expr *Condition, Expr *Then, Expr *Else);
  Expr *assign(Expr *Place, Expr *Value);
  Expr *call(Function *Callee, llvm::ArrayRef<Expr *> Arguments);
  /// Also supplies the operands for `$lanes`, `$active`, `$scratch` and their kin.
  Expr *builtin(BuiltinKind Kind, llvm::StringRef Pattern, const Type *Ty,
                llvm::ArrayRef<Expr *> Arguments);
  Expr *sequence(Block Body, Expr *Result = nullptr);
  /// Records a failure for the host to find.
  Expr *fail(Failure Code);

  // Statements.
  Stmt *stmt(StmtKind Kind, Expr *Value = nullptr, Block Body = {}, Block Else = {});
  Stmt *evaluate(Expr *Value) { return stmt(StmtKind::Evaluate, Value); }
  Stmt *store(Expr *Place, Expr *Value) { return evaluate(assign(Place, Value)); }
  Stmt *declare(Variable *Var, Expr *Initializer = nullptr);
  Stmt *ifThen(Expr *Condition, Block Then, Block Else = {});
  Stmt *jump(StmtKind Kind, Label *Target);
  /// What __syncthreads is.
  Stmt *blockBarrier();
  /// `for (int Counter = From; Counter < To; ++Counter) Body`.
  Stmt *countingLoop(Variable *Counter, Expr *From, Expr *To, Block Body);
  /// Assigns an initialiser, which unlike an assignment in C may be that of an array.
  void initialize(Expr *Place, Expr *Value, Block &Out);

  // Declarations.
  Variable *variable(std::string Name, const Type *Ty);
  /// Declares a variable that holds `Value`, and returns a reference to it.
  Expr *temporary(std::string Name, Expr *Value, Block &Out);
  Function *helperFunction(std::string Name, const Type *Result, std::vector<Variable *> Params);
  /// The one variable of kind Scratch, Heap, Status, LaunchQueue or LastError.
  Variable *implicitVariable(Storage Kind);

private:
  bool isFor(TargetSet Set) const {
    Alike &= Set & Current ? Set : ~Set;
    return Set & Current;
  }

  using TypeKey = std::tuple<TypeKind, uint8_t, bool, bool, bool, SpaceSet, const Type *, uint64_t,
                             Expr *, Record *, Typedef *, const char *, const char *>;

  /// A function's nodes lie side by side, so that walks of a large module stream through memory.
  template <class Node> using Pool = llvm::SpecificBumpPtrAllocator<Node>;

  std::tuple<Pool<Expr>, Pool<Stmt>, Pool<Variable>, Pool<Function>, Pool<Record>, Pool<Typedef>,
             Pool<Constant>, Pool<Label>, Pool<Assembly>, Pool<MacroMark>, Pool<Instantiation>>
      Nodes;
  std::map<TypeKey, Type> Types;
  std::map<std::pair<BuiltinKind, std::string>, Builtin> Builtins;
  std::map<const Type *, Typedef *> AliasingNames;
  std::map<Storage, Variable *> ImplicitVariables;
  std::set<std::string> Strings;
};

} // namespace cu2cl::ir

#endif

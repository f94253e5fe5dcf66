// Imports code: one function's body, or an expression at file scope.
//
// An expression that needs statements (a temporary, a constructor, a destructor) becomes a
// sequence, which a later pass unfolds. So each construct is imported without knowing its context.

#ifndef CU2CL_LIB_FRONTEND_BODY_BODY_H
#define CU2CL_LIB_FRONTEND_BODY_BODY_H

#include "Unit.h"

namespace cu2cl::frontend {

class Body {
public:
  explicit Body(Unit &U) : U(U), M(U.M), Context(U.Context) {}

  // Functions.cpp
  void define(const clang::FunctionDecl *D, ir::Function *Target);

  // Constants.cpp
  /// A constant expression of C: as written where C allows, and otherwise its value.
  ir::Expr *constant(const clang::Expr *E);
  /// The same, for where C also forbids floating point.
  ir::Expr *integerConstant(const clang::Expr *E);
  /// Constant in C++, or once specialised arguments have become macros.
  bool isBuildTimeConstant(const clang::Expr *E) const;

  // Hierarchy.cpp
  /// The base subobject of `Object`, one step up.
  ir::Expr *baseOf(ir::Expr *Object, const clang::CXXRecordDecl *Derived,
                   const clang::CXXRecordDecl *Base);
  /// A pointer to a base, direct or not, that is null if `Pointer` is.
  ir::Expr *upcast(ir::Expr *Pointer, const clang::CXXRecordDecl *Derived,
                   const clang::CXXRecordDecl *Base);
  ir::Expr *downcast(ir::Expr *Pointer, const clang::CXXRecordDecl *Derived, int64_t Offset);
  ir::Expr *vtableOf(ir::Expr *Object, const clang::CXXRecordDecl *Class);

  // Heap.cpp
  /// Returns an object's memory to the heap, or to its class's own operator delete.
  ir::Expr *release(ir::Expr *Pointer, const clang::FunctionDecl *Operator, clang::QualType Object);

private:
  using Maker = llvm::function_ref<ir::Expr *()>;

  /// What must run when control leaves a scope.
  struct Cleanup {
    ir::Block Code;
    const clang::Stmt *Scope;
    unsigned Serial;
  };
  /// The temporaries of a full expression that have destructors.
  struct Temporaries {
    ir::Block Declarations, Destructions;
    unsigned ConditionalDepth = 0;
  };
  struct LabelState {
    ir::Label *Target = nullptr;
    /// Set once the label is passed: cleanups from this serial on come after it.
    std::optional<unsigned> Serial;
  };
  class Scope;

  // Functions.cpp
  void bindParameters(const clang::FunctionDecl *D);
  void specializeParameters(const clang::FunctionDecl *D);
  void bindCaptures(const clang::CXXRecordDecl *Closure);
  void initializeMembers(const clang::CXXConstructorDecl *D, ir::Block &Out);
  void scheduleMemberDestruction(const clang::CXXRecordDecl *Class);
  void forwardToCallOperator(const clang::CXXMethodDecl *Invoker, ir::Block &Out);

  // Statements.cpp
  void statement(const clang::Stmt *S, ir::Block &Out);
  void statementWithoutNotes(const clang::Stmt *S, ir::Block &Out);
  void statements(const clang::CompoundStmt *S, ir::Block &Out);
  ir::Block scoped(const clang::Stmt *S);
  /// What an `if` or `switch` runs and declares before its condition.
  void openSelection(const clang::Stmt *Init, const clang::VarDecl *Tested, ir::Block &Out);
  void ifStatement(const clang::IfStmt *S, ir::Block &Out);
  void switchStatement(const clang::SwitchStmt *S, ir::Block &Out);
  void caseLabel(const clang::SwitchCase *S, ir::Block &Out);
  ir::Stmt *loop(ir::StmtKind Kind, const clang::Stmt *Source,
                 const clang::DeclStmt *ConditionVariable, const clang::Expr *Condition,
                 const clang::Stmt *Start, const clang::Stmt *Repeated);
  void forStatement(const clang::ForStmt *S, ir::Block &Out);
  void rangeFor(const clang::CXXForRangeStmt *S, ir::Block &Out);
  void attributed(const clang::AttributedStmt *S, ir::Block &Out);
  void assembly(const clang::GCCAsmStmt *S, ir::Block &Out);
  /// Appends `Inner` to `Out`, in braces if it declares something.
  void enclose(ir::Block Inner, ir::Block &Out);

  // Jumps.cpp
  void pushCleanup(ir::Block Code);
  /// Appends the cleanups above `Depth`, innermost first.
  void runCleanups(size_t Depth, ir::Block &Out);
  void returnStatement(const clang::ReturnStmt *S, ir::Block &Out);
  void gotoStatement(const clang::GotoStmt *S, ir::Block &Out);
  LabelState &label(const clang::LabelDecl *D);

  // Locals.cpp
  void declarations(const clang::DeclStmt *S, ir::Block &Out);
  void declare(const clang::VarDecl *D, ir::Block &Out);
  void declareObject(const clang::VarDecl *D, const clang::Expr *Init, ir::Block &Out);
  ir::Variable *localVariable(const clang::VarDecl *D, const ir::Type *Ty);
  const ir::Type *declaredType(const clang::VarDecl *D);
  bool isOnlyRead(const clang::ValueDecl *D) const;

  // Expressions.cpp
  /// The value of a prvalue, or the one that a glvalue holds.
  ir::Expr *value(const clang::Expr *E);
  ir::Expr *condition(const clang::Expr *E);
  /// Evaluates `E` for its effects.
  void discard(const clang::Expr *E, ir::Block &Out);
  ir::Expr *effectsOf(const clang::Expr *E);
  ir::Expr *compute(const clang::Expr *E);
  ir::Expr *literal(const clang::Expr *E);
  ir::Expr *unary(const clang::UnaryOperator *E);
  ir::Expr *binary(const clang::BinaryOperator *E);
  ir::Expr *threeWayComparison(const clang::BinaryOperator *E);
  ir::Expr *select(const clang::AbstractConditionalOperator *E,
                   llvm::function_ref<ir::Expr *(const clang::Expr *)> Arm);
  ir::Expr *statementExpression(const clang::StmtExpr *E);
  ir::Expr *refuse(const DiagnosticKind &Kind, const clang::Expr *E, std::string Message);
  ir::Expr *unsupported(const clang::Expr *E);
  const ir::Type *typeOf(const clang::Expr *E);

  // Constants.cpp
  ir::Expr *fold(const clang::Expr *E);
  ir::Expr *measure(const clang::UnaryExprOrTypeTraitExpr *E);

  // Casts.cpp
  ir::Expr *castValue(const clang::CastExpr *E);
  ir::Expr *castPlace(const clang::CastExpr *E);
  ir::Expr *convertNumber(ir::Expr *Value, const ir::Type *To);
  const ir::Type *castTarget(const clang::CastExpr *E);

  // WideIntegers.cpp
  /// Null unless `E` computes with a 128-bit integer.
  ir::Expr *wideOperation(const clang::Expr *E);
  /// The new value of the target of a compound assignment, an increment or a decrement.
  ir::Expr *wideUpdate(const clang::Expr *E, ir::Expr *Old, ir::Expr *Operand);
  ir::Expr *wideBinary(ir::Op Operation, ir::Expr *Left, clang::QualType LeftType, ir::Expr *Right,
                       clang::QualType RightType, const clang::Expr *Use);
  ir::Expr *convertWide(ir::Expr *Value, clang::QualType From, clang::QualType To,
                        const clang::Expr *Use);
  /// An index or a count, in at most 64 bits.
  ir::Expr *narrowed(ir::Expr *Value, clang::QualType T);
  ir::Expr *wideCall(const std::string &Name, llvm::ArrayRef<ir::Expr *> Arguments,
                     const clang::Expr *Use);

  // Hierarchy.cpp
  ir::Expr *castAlongPath(ir::Expr *Pointer, const clang::CastExpr *E);
  ir::Expr *offsetPointer(ir::Expr *Pointer, int64_t Bytes, const ir::Type *Pointee);
  void setVtables(const clang::CXXRecordDecl *Class, ir::Block &Out);

  // Places.cpp
  ir::Expr *place(const clang::Expr *E);
  ir::Expr *locate(const clang::Expr *E);
  /// For a function, its number.
  ir::Expr *address(const clang::Expr *E);
  ir::Expr *load(const clang::Expr *E);
  ir::Expr *named(const clang::ValueDecl *D, const clang::Expr *Use);
  /// The value of a name that needs no storage, or null.
  ir::Expr *namedValue(const clang::ValueDecl *D);
  ir::Expr *threadIndex(const clang::ValueDecl *D, unsigned Dimension);
  ir::Expr *objectOf(const clang::MemberExpr *E);
  /// The storage of a member. For a reference, that is the pointer.
  ir::Expr *fieldOf(ir::Expr *Object, const clang::FieldDecl *Field);
  /// The same place, but one that can be copied and evaluated again.
  ir::Expr *stabilize(ir::Expr *Place, ir::Block &Out);
  ir::Expr *placeAfter(ir::Block Before, ir::Expr *Place);

  // Assignments.cpp
  /// An assignment, increment or decrement. Yields its value, or with `AsPlace` its target.
  ir::Expr *modify(const clang::Expr *E, bool AsPlace);
  ir::Expr *modifyBitField(const clang::Expr *E, const clang::MemberExpr *Target);
  ir::Expr *updatedValue(const clang::Expr *E, ir::Expr *Old, ir::Expr *Operand);

  // Calls.cpp
  /// A call that returns a reference yields the pointer. `Result` is for one that needs a place.
  ir::Expr *call(const clang::CallExpr *E, ir::Expr *Result = nullptr);
  ir::Expr *methodCall(const clang::CallExpr *E, const clang::CXXMethodDecl *Method,
                       ir::Expr *Result);
  ir::Expr *pointerCall(const clang::CallExpr *E, ir::Expr *Result);
  ir::Expr *invoke(ir::Function *Callee, llvm::ArrayRef<ir::Expr *> Leading,
                   llvm::ArrayRef<const clang::Expr *> Arguments);
  ir::Expr *argument(const clang::Expr *E);

  // Builtins.cpp
  /// Null unless the translator itself knows the function.
  ir::Expr *builtinCall(const clang::CallExpr *E, const clang::FunctionDecl *Callee);
  ir::Expr *compilerBuiltin(const clang::CallExpr *E, const clang::FunctionDecl *Callee);
  ir::Expr *callByName(const clang::CallExpr *E, const clang::FunctionDecl *Callee,
                       llvm::StringRef Name);
  ir::Expr *rowCall(const clang::FunctionDecl *Row, llvm::ArrayRef<const clang::Expr *> Arguments,
                    clang::SourceLocation At);
  ir::Expr *printCall(const clang::CallExpr *E);
  ir::Expr *copyWholeObject(const clang::CallExpr *E);

  // Objects.cpp
  /// Runs the initialiser `E` on `Target`, which must be stable.
  void initialize(ir::Expr *Target, const clang::Expr *E, ir::Block &Out);
  void initializeField(ir::Expr *Object, const clang::FieldDecl *Field, const clang::Expr *E,
                       ir::Block &Out);
  void initializeAggregate(ir::Expr *Target, const clang::InitListExpr *E, ir::Block &Out);
  void construct(ir::Expr *Target, const clang::CXXConstructExpr *E, ir::Block &Out);
  /// Appends a loop over the elements of an array from `From` on.
  void forEachElement(ir::Expr *Array, int64_t From,
                      llvm::function_ref<void(ir::Expr *, ir::Block &)> Emit, ir::Block &Out);
  ir::Expr *constructValue(const clang::CXXConstructExpr *E);
  ir::Expr *listValue(const clang::InitListExpr *E);
  ir::Expr *recordValue(const clang::CXXRecordDecl *Class, llvm::ArrayRef<clang::Expr *> Parts,
                        const ir::Type *Ty);
  ir::Expr *initializerList(const clang::CXXStdInitializerListExpr *E);

  // Lifetimes.cpp
  /// Imports a full expression, at whose end its temporaries are destroyed.
  ir::Expr *fullExpression(Maker Make);
  void fullStatement(llvm::function_ref<void(ir::Block &)> Make, ir::Block &Out);
  ir::Expr *conditionally(Maker Make);
  /// The place of a new object that holds the prvalue `E`.
  ir::Expr *materialize(const clang::Expr *E, bool LivesToEndOfScope = false);
  ir::Expr *spill(ir::Expr *Value);
  void destroy(ir::Expr *Object, clang::QualType T, clang::SourceLocation At, ir::Block &Out);

  // Heap.cpp
  ir::Expr *newExpression(const clang::CXXNewExpr *E);
  ir::Expr *allocate(const clang::CXXNewExpr *E, ir::Expr *Bytes);
  void initializeNewArray(const clang::CXXNewExpr *E, ir::Expr *First, ir::Expr *Count,
                          ir::Block &Out);
  ir::Expr *deleteExpression(const clang::CXXDeleteExpr *E);
  void prepareAlloca(const clang::Stmt *Code, ir::Block &Out);
  bool declareAsPrivateArray(const clang::VarDecl *D, ir::Block &Out);

  Unit &U;
  ir::Module &M;
  clang::ASTContext &Context;
  const clang::FunctionDecl *Source = nullptr;
  ir::Function *F = nullptr;

  /// Where each local is, and the value of those that need no storage. Uses get a copy.
  llvm::DenseMap<const clang::Decl *, ir::Expr *> Places, Values;
  llvm::DenseMap<const clang::OpaqueValueExpr *, ir::Expr *> Opaque;
  ir::Expr *This = nullptr;
  /// The object that a default member initialiser means by `this`, if that is another.
  ir::Expr *Aggregate = nullptr;
  ir::Expr *ArrayIndex = nullptr;
  /// Where the result is built, if it needs a place.
  ir::Variable *ResultPointer = nullptr;
  /// The object of a constructor that returns it.
  ir::Variable *Constructed = nullptr;
  ir::Variable *AllocaList = nullptr;
  /// Deallocations whose allocation became a private array.
  llvm::SmallPtrSet<const clang::Stmt *, 2> Dropped;

  std::vector<Cleanup> Cleanups;
  unsigned NextSerial = 0;
  const clang::Stmt *CurrentScope = nullptr;
  size_t BreakDepth = 0, ContinueDepth = 0;
  llvm::DenseMap<const clang::LabelDecl *, LabelState> Labels;
  Temporaries *Pending = nullptr;
  bool InConstant = false;
  unsigned Nesting = 0;
};

/// A C++ scope. Closing it runs the cleanups that were pushed in it.
class Body::Scope {
public:
  Scope(Body &B, const clang::Stmt *S)
      : B(B), Depth(B.Cleanups.size()), Outer(std::exchange(B.CurrentScope, S)) {}
  void close(ir::Block &Out);

private:
  Body &B;
  size_t Depth;
  const clang::Stmt *Outer;
};

/// The value of a condition that holds nothing but numbers.
std::optional<bool> decidedBy(const ir::Expr *Condition);

constexpr unsigned DeepestNesting = 2000;

} // namespace cu2cl::frontend

#endif

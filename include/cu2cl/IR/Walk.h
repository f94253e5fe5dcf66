// Traversal, copying and simple questions about the tree.

#ifndef CU2CL_IR_WALK_H
#define CU2CL_IR_WALK_H

#include "cu2cl/IR/Module.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace cu2cl::ir {

using ExprVisitor = llvm::function_ref<void(Expr *&)>;
using ExprPredicate = llvm::function_ref<bool(const Expr *)>;
using Statements = llvm::ArrayRef<Stmt *>;

/// The expressions that the statement itself holds, not those of nested statements.
void forEachRoot(Stmt *S, ExprVisitor Visit);
/// Every expression, operands first. The visitor may replace the one that it is given.
void forEachExpr(Expr *&Root, ExprVisitor Visit);
void forEachExpr(Statements Body, ExprVisitor Visit);
/// Every statement, parents first, those inside sequences included.
void forEachStmt(Statements Body, llvm::function_ref<void(Stmt *)> Visit);
/// Rebuilds each block, innermost first, from what `Rewrite` appends for each statement.
void rewriteStatements(Block &Body, llvm::function_ref<void(Stmt *, Block &)> Rewrite);
/// The parameters, then the declared variables.
void forEachVariable(Function *F, llvm::function_ref<void(Variable *)> Visit);

/// Replaces the type of each of the function's variables and expressions, and of its result.
void mapTypes(Function *F, llvm::function_ref<const Type *(const Type *)> Map);

bool contains(const Expr *Root, ExprPredicate Matches);
bool contains(Statements Body, ExprPredicate Matches);
bool containsStmt(Statements Body, llvm::function_ref<bool(Stmt *)> Matches);
bool containsStmt(Statements Body, StmtKind Kind);
/// Whether a `break` or `continue` in `Body` belongs to the statement around it.
bool hasOwnJump(Statements Body, StmtKind Kind);

void append(Block &Out, Statements More);
/// Gives the comments and location of `From` to `Replacement`, which takes its place.
void inheritNotes(Stmt *From, Statements Replacement);

/// Puts `Replacement` in the place of `E`, also in the macros that `E` came from.
void replace(Expr *&E, Expr *Replacement);

/// `E` without the implicit casts around it.
Expr *ignoreImplicit(Expr *E);
/// The variable that a place is part of, or null if a pointer leads to it.
Variable *rootVariable(const Expr *Place);
/// The pointer that leads to a place, or null if it is part of a variable.
Expr *rootPointer(const Expr *Place);
/// The address spaces of a place, once they are inferred.
SpaceSet spaceOf(const Expr *Place);
/// Whether evaluating it plainly does nothing: it holds no store, call or volatile read.
bool isInert(const Expr *E);
/// Whether C accepts it as the initialiser of a constant.
bool isConstantExpression(const Expr *E);
std::optional<int64_t> integerValue(const Expr *E);

/// The functions that the roots reach, callees first.
std::vector<Function *> reachableFunctions(llvm::ArrayRef<Function *> Roots);
/// The same, with all their versions.
std::vector<Function *> reachableVersions(llvm::ArrayRef<Function *> Roots);
inline std::vector<Function *> functionsOf(const Module &M) { return reachableVersions(M.Kernels); }
/// `F` and its twins.
llvm::SmallVector<Function *, 2> versionsOf(Function *F);
/// Whether one of the functions holds such an expression.
bool contains(llvm::ArrayRef<Function *> Functions, ExprPredicate Matches);

/// Whether the two would print alike, and came from one function.
bool sameCode(const Function *A, const Function *B);

/// Deep copies. The private variables and the labels of the copied code are replaced by new ones.
class Cloner {
public:
  explicit Cloner(Module &M) : M(M) {}
  Expr *clone(const Expr *E);
  Block clone(Statements Body);
  Function *clone(const Function *F);

  llvm::DenseMap<const Variable *, Variable *> Variables;
  /// Called with each original expression and its copy.
  llvm::function_ref<void(const Expr *, Expr *)> OnCopy;

private:
  Variable *redeclare(const Variable *Var);

  Module &M;
  llvm::DenseMap<const Label *, Label *> Labels;
};

inline Expr *copy(Module &M, const Expr *E) { return Cloner(M).clone(E); }

} // namespace cu2cl::ir

#endif

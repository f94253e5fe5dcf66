// Keeps constant macros as macros, and finds those whose value the translation depends on.

#ifndef CU2CL_LIB_FRONTEND_DECLS_MACROS_H
#define CU2CL_LIB_FRONTEND_DECLS_MACROS_H

#include "MacroLog.h"
#include "cu2cl/IR/Module.h"
#include "llvm/ADT/MapVector.h"

namespace cu2cl::frontend {

class Unit;

class MacroImporter {
public:
  MacroImporter(Unit &U, const MacroLog &Log) : U(U), Log(Log) {}

  /// Whether `E` is all that a macro expands to, and means the same wherever it stands.
  bool isConstantMacro(const clang::Expr *E) const;
  /// A reference to that macro, given the translation of `E`.
  ir::Expr *keep(const clang::Expr *E, ir::Expr *Value);
  /// Records that the translation used the value of `S`, and so of all the macros behind it.
  void fix(const clang::Stmt *S);
  void fix(const clang::Decl *D);
  /// Fixes the macros of `Range` that, when the import ends, the tree does not name there.
  void watch(clang::SourceRange Range) { Watched.push_back(Range); }
  /// The uses in `Range` have no bearing on what the kernels compute.
  void ignore(clang::SourceRange Range) {
    Log.forEachUseIn(Range, [](MacroUse &Use) { Use.Kept = true; });
  }
  void finish();

private:
  ir::Constant *constant(const MacroUse &Use);
  void fix(const MacroUse &Use);
  void fixReferences(const clang::Stmt *S);

  Unit &U;
  const MacroLog &Log;
  llvm::MapVector<const clang::MacroInfo *, ir::Constant *> Constants;
  llvm::DenseMap<const ir::Constant *, clang::APValue> Values;
  llvm::DenseSet<const void *> Fixed;
  std::vector<clang::SourceRange> Watched;
};

/// Fixes the macros in the sizes of an array type, or of one that it points to.
void fixSizes(const ir::Type *Ty);

/// A template deduces an array's size as a number. Where such a type meets one that has the size
/// as a macro, the macro is fixed.
void fixSizesThatMustAgree(ir::Module &M);

} // namespace cu2cl::frontend

#endif

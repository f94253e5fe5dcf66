// Keeps constant macros as macros, and finds those whose value the translation depends on.

#ifndef CU2CL_LIB_FRONTEND_MACROS_IMPORTER_H
#define CU2CL_LIB_FRONTEND_MACROS_IMPORTER_H

#include "MacroLog.h"
#include "Relevance.h"
#include "cu2cl/IR/Module.h"
#include "llvm/ADT/MapVector.h"

namespace cu2cl::frontend {

class Unit;
struct TestedName;

class MacroImporter {
public:
  MacroImporter(Unit &U, const MacroLog &Log);

  /// Whether `E` is all that a macro expands to, and means the same wherever it stands.
  bool isConstantMacro(const clang::Expr *E) const;
  /// A reference to that macro, given the translation of `E`.
  ir::Expr *keep(const clang::Expr *E, ir::Expr *Value);
  /// Records that the translation used the value of `S`, and so of all the macros behind it.
  void fix(const clang::Stmt *S);
  void fix(const clang::Decl *D);
  /// The kernels need `D`. Its macros are fixed wherever the tree does not come to name them.
  void watch(const clang::Decl *D);
  /// The tree has this size of an array as an expression.
  void keepSize(const clang::Expr *Size) { KeptSizes.insert(Size); }
  /// The uses in `Range` have no bearing on what the kernels compute.
  void ignore(clang::SourceRange Range) {
    Log.forEachUseIn(Range, [](MacroUse &Use) { Use.Kept = true; });
  }
  /// The code that the imported code depends on, also only for a type or a value.
  std::vector<clang::SourceRange> dependencies();
  void finish();

private:
  class LostValueFinder;

  ir::Constant *constant(const clang::IdentifierInfo *Name, const clang::MacroInfo *Definition);
  void fix(const MacroUse &Use, bool TypeMatters = true);
  void watchDependencies();
  void findIdleUses();
  /// Makes the build stop if it defines a name that the translation found undefined.
  void forbid(const TestedName &Test);
  /// The units of a program share one -D.
  void publish(ir::Constant *Macro);

  Unit &U;
  const MacroLog &Log;
  Relevance Source;
  /// A name that is only tested has no definition.
  llvm::MapVector<std::pair<const clang::IdentifierInfo *, const clang::MacroInfo *>,
                  ir::Constant *>
      Constants;
  llvm::DenseMap<const ir::Constant *, clang::APValue> Values;
  llvm::DenseSet<const void *> Fixed;
  llvm::DenseSet<const clang::Expr *> KeptSizes;
  std::vector<const clang::Decl *> Watched;
};

} // namespace cu2cl::frontend

#endif

// Marks the parts of the tree that the user's function-like macros expanded to.

#ifndef CU2CL_LIB_FRONTEND_MACROS_EXPANSIONS_H
#define CU2CL_LIB_FRONTEND_MACROS_EXPANSIONS_H

#include "MacroLog.h"
#include "cu2cl/IR/Module.h"

namespace cu2cl::frontend {

class Unit;

class ExpansionMarker {
public:
  ExpansionMarker(Unit &U, const MacroLog &Log) : U(U), Log(Log) {}

  /// `Node` is the translation of `E`.
  void mark(const clang::Expr *E, ir::Expr *Node);
  /// `Import` puts the translation of `S` in `Code`.
  void mark(const clang::Stmt *S, ir::Block &Code, llvm::function_ref<void()> Import);

private:
  /// An expansion, or one copy of an argument, that starts or ends at some token.
  struct Edge {
    const MacroUse *Use;
    std::optional<unsigned> Argument;
    llvm::hash_code Copy;
    bool operator==(const Edge &Other) const {
      return std::tie(Use, Argument, Copy) == std::tie(Other.Use, Other.Argument, Other.Copy);
    }
  };

  const MacroUse *useOf(clang::SourceLocation InReplacement) const;
  void findEdges(clang::SourceLocation Token, bool AtStart, llvm::hash_code Copy,
                 llvm::SmallVectorImpl<Edge> &Found) const;
  llvm::SmallVector<const MacroUse *, 2> usesAround(clang::SourceLocation Token) const;
  void add(const MacroUse &Use, std::optional<unsigned> Argument, const ir::MacroMark *&Marks);

  Unit &U;
  const MacroLog &Log;
  llvm::DenseMap<const clang::MacroInfo *, ir::Constant *> Macros;
  /// The uses that the statements around the current one are part of.
  llvm::SmallVector<const MacroUse *> Open;
};

} // namespace cu2cl::frontend

#endif

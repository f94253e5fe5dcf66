// Remembers where the user's code expanded object-like macros.

#ifndef CU2CL_LIB_FRONTEND_MACROLOG_H
#define CU2CL_LIB_FRONTEND_MACROLOG_H

#include "Clang.h"

#include <deque>
#include <map>

namespace cu2cl::frontend {

struct MacroUse {
  const clang::IdentifierInfo *Name;
  const clang::MacroInfo *Definition;
  clang::SourceLocation At;
  bool InCondition;
  /// The tree names the macro at this place.
  bool Kept = false;
};

class MacroLog : public clang::PPCallbacks {
public:
  explicit MacroLog(const clang::Preprocessor &PP) : PP(PP), Sources(PP.getSourceManager()) {}

  void MacroExpands(const clang::Token &Name, const clang::MacroDefinition &Definition,
                    clang::SourceRange, const clang::MacroArgs *) override;
  void Ifndef(clang::SourceLocation, const clang::Token &Name,
              const clang::MacroDefinition &Definition) override;
  void Defined(const clang::Token &Name, const clang::MacroDefinition &Definition,
               clang::SourceRange) override;

  /// The macros that expand to exactly the tokens of `Range`, innermost first.
  llvm::SmallVector<MacroUse *, 2> spanning(clang::SourceRange Range) const;
  void forEachUseIn(clang::SourceRange Range, llvm::function_ref<void(MacroUse &)> Visit) const;
  const std::deque<MacroUse> &uses() const { return Uses; }
  /// Given with -D, or defined only after a test that it was not.
  bool isOverridable(const MacroUse &Use) const;
  /// Its value, if it is just an integer.
  std::optional<int64_t> literalValue(const MacroUse &Use) const;

private:
  /// A use, and which copy of it: a macro's argument can be pasted in several times.
  using Edge = std::pair<MacroUse *, llvm::hash_code>;
  llvm::SmallVector<Edge, 2> usesAtEdge(clang::SourceLocation Token, bool AtStart) const;

  const clang::Preprocessor &PP;
  const clang::SourceManager &Sources;
  std::deque<MacroUse> Uses;
  llvm::DenseMap<clang::SourceLocation, MacroUse *> ByName;
  std::multimap<std::pair<clang::FileID, unsigned>, MacroUse *> ByPlace;
  llvm::DenseSet<const clang::IdentifierInfo *> Guarded;
};

} // namespace cu2cl::frontend

#endif

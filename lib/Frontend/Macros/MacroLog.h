// Remembers where the user's code expanded macros.

#ifndef CU2CL_LIB_FRONTEND_MACROS_MACROLOG_H
#define CU2CL_LIB_FRONTEND_MACROS_MACROLOG_H

#include "Clang.h"

#include <deque>
#include <map>

namespace cu2cl::frontend {

struct MacroUse {
  const clang::IdentifierInfo *Name;
  const clang::MacroInfo *Definition;
  clang::SourceLocation At;
  bool InCondition;
  /// Counts the uses, in the order in which they began to expand.
  unsigned Number;
  /// The tree names the macro at this place.
  bool Kept = false;
  /// It stands in a declaration that the kernels do not need.
  bool Idle = false;
};

class MacroLog : public clang::PPCallbacks {
public:
  explicit MacroLog(const clang::Preprocessor &PP) : PP(PP), Sources(PP.getSourceManager()) {}

  void MacroExpands(const clang::Token &Name, const clang::MacroDefinition &Definition,
                    clang::SourceRange, const clang::MacroArgs *Arguments) override;

  /// The macros that expand to exactly the tokens of `Range`, innermost first.
  llvm::SmallVector<MacroUse *, 2> spanning(clang::SourceRange Range) const;
  /// The use of a function-like macro without `#` or `##` whose name stands at `Loc`, or null.
  const MacroUse *callAt(clang::SourceLocation Loc) const { return Calls.lookup(Loc); }
  void forEachUseIn(clang::SourceRange Range, llvm::function_ref<void(MacroUse &)> Visit) const;
  const clang::Preprocessor &preprocessor() const { return PP; }
  const std::deque<MacroUse> &uses() const { return Uses; }
  /// Whether `#` or `##` may have taken its tokens, so that an equal number is not the same.
  bool isSpellingUsed(const clang::MacroInfo *Definition) const {
    return Spelled.contains(Definition);
  }
  /// Its value and type, if it is just an integer.
  std::optional<llvm::APSInt> literalValue(const clang::MacroInfo &Definition) const;

private:
  /// A use, and which copy of it: a macro's argument can be pasted in several times.
  using Edge = std::pair<MacroUse *, llvm::hash_code>;
  llvm::SmallVector<Edge, 2> usesAtEdge(clang::SourceLocation Token, bool AtStart) const;
  void noteSpelled(const clang::MacroArgs &Arguments);

  const clang::Preprocessor &PP;
  const clang::SourceManager &Sources;
  std::deque<MacroUse> Uses;
  llvm::DenseMap<clang::SourceLocation, MacroUse *> ByName, Calls;
  std::multimap<std::pair<clang::FileID, unsigned>, MacroUse *> ByPlace;
  llvm::DenseSet<const clang::MacroInfo *> Spelled;
};

} // namespace cu2cl::frontend

#endif

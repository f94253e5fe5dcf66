// Remembers the user's #if directives, and tells what their branches hold, skipped or not.

#ifndef CU2CL_LIB_FRONTEND_MACROS_CONDITIONALS_H
#define CU2CL_LIB_FRONTEND_MACROS_CONDITIONALS_H

#include "Clang.h"

#include <map>

namespace cu2cl::frontend {

/// A name that a condition depends on.
struct TestedName {
  const clang::IdentifierInfo *Name;
  clang::SourceLocation At;
  /// Nothing had defined or undefined it, so that -D would have changed the condition.
  bool Open;
  /// Otherwise it only matters whether it is defined.
  bool ByValue;
};

/// From an #if to its #endif.
struct Conditional {
  clang::SourceRange Range;
  /// Those that were evaluated.
  llvm::SmallVector<clang::SourceRange, 1> Conditions;
  llvm::SmallVector<TestedName, 1> Tests;
  /// A condition does more than compare, so the types of its operands matter.
  bool Computes = false;
};

/// What the branches of a conditional hold.
struct Branches {
  /// The names after #define and #undef.
  llvm::SmallVector<const clang::IdentifierInfo *> Macros;
  bool Undefines = false;
  bool HasElse = false;
  /// It includes a file of the user's, changes the layout of structs, or is an #error.
  bool HasOtherEffects = false;
  bool HasCode = false;
  /// At namespace scope, the code would declare only functions and variables of the host.
  bool OnlyForHost = true;
};

class ConditionalLog : public clang::PPCallbacks {
public:
  explicit ConditionalLog(clang::Preprocessor &PP) : PP(PP), Sources(PP.getSourceManager()) {}

  void If(clang::SourceLocation At, clang::SourceRange, ConditionValueKind) override {
    noteCondition(At, At, /*ByValue=*/true);
  }
  void Elif(clang::SourceLocation At, clang::SourceRange, ConditionValueKind Value,
            clang::SourceLocation Start) override {
    if (Value != CVK_NotEvaluated)
      noteCondition(At, Start, /*ByValue=*/true);
  }
  void Ifdef(clang::SourceLocation At, const clang::Token &Name,
             const clang::MacroDefinition &) override {
    noteDefinedTest(At, Name, /*Opens=*/true);
  }
  void Ifndef(clang::SourceLocation At, const clang::Token &Name,
              const clang::MacroDefinition &) override {
    noteDefinedTest(At, Name, /*Opens=*/true);
  }
  using PPCallbacks::Elifdef;
  void Elifdef(clang::SourceLocation At, const clang::Token &Name,
               const clang::MacroDefinition &) override {
    noteDefinedTest(At, Name, /*Opens=*/false);
  }
  using PPCallbacks::Elifndef;
  void Elifndef(clang::SourceLocation At, const clang::Token &Name,
                const clang::MacroDefinition &) override {
    noteDefinedTest(At, Name, /*Opens=*/false);
  }
  void Defined(const clang::Token &Name, const clang::MacroDefinition &,
               clang::SourceRange) override;
  void Endif(clang::SourceLocation At, clang::SourceLocation Start) override;
  void MacroDefined(const clang::Token &Name, const clang::MacroDirective *Directive) override;
  void MacroUndefined(const clang::Token &Name, const clang::MacroDefinition &,
                      const clang::MacroDirective *) override;

  void InclusionDirective(clang::SourceLocation At, const clang::Token &, llvm::StringRef,
                          bool IsAngled, clang::CharSourceRange, clang::OptionalFileEntryRef,
                          llvm::StringRef, llvm::StringRef, const clang::Module *, bool,
                          clang::SrcMgr::CharacteristicKind) override;

  /// Whether it is in a header that came through `#include <...>`, or that lies where projects and
  /// systems keep the code of others.
  bool isInOthersCode(clang::SourceLocation Loc) const;
  const std::vector<Conditional> &all() const { return Closed; }
  Branches read(const Conditional &Group) const;
  /// The definition that -D would have come before. Null if an #undef came first.
  const clang::MacroInfo *firstDefinition(const clang::IdentifierInfo *Name) const {
    return FirstDefinitions.lookup(Name);
  }
  bool isTestedByLibrary(const clang::IdentifierInfo *Name) const {
    return TestedByLibrary.contains(Name);
  }
  bool isTestedByUser(llvm::StringRef Name) const;

private:
  void noteCondition(clang::SourceLocation At, clang::SourceLocation Start, bool ByValue);
  void noteDefinedTest(clang::SourceLocation At, const clang::Token &Name, bool Opens);
  void noteNames(llvm::ArrayRef<clang::Token> Tokens, clang::SourceLocation At, bool ByValue,
                 const clang::MacroInfo *Within);
  bool includesUsersFile(llvm::ArrayRef<clang::Token> Operands) const;

  clang::Preprocessor &PP;
  const clang::SourceManager &Sources;
  std::vector<Conditional> Open, Closed;
  llvm::DenseMap<const clang::IdentifierInfo *, const clang::MacroInfo *> FirstDefinitions;
  llvm::DenseSet<const clang::IdentifierInfo *> TestedByLibrary;
  /// The file and line of each `#include <...>`.
  llvm::DenseSet<std::pair<clang::FileID, unsigned>> AngledIncludes;
};

/// The tokens of a file as written, from `Start` for as long as `Visit` returns true.
void forEachRawToken(const clang::Preprocessor &PP, clang::SourceLocation Start,
                     llvm::function_ref<bool(const clang::Token &)> Visit);

} // namespace cu2cl::frontend

#endif

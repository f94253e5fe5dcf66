// Finds the text that a piece of the syntax tree was written as, which may lie in a macro.

#ifndef CU2CL_LIB_HOST_REWRITE_PLACES_H
#define CU2CL_LIB_HOST_REWRITE_PLACES_H

#include "cu2cl/Host/Rewrite.h"
#include "clang/Basic/FileEntry.h"
#include "clang/Basic/SourceLocation.h"

namespace clang {
class LangOptions;
} // namespace clang

namespace cu2cl::host {

std::string realPath(clang::FileEntryRef File, const clang::SourceManager &Sources);

/// Whether the file is part of cu2cl's CUB, Thrust system or cooperative groups. These are ordinary
/// CUDA, with kernels and with types that host code names, so they are migrated like the user's own
/// headers.
bool isLibraryHeader(llvm::StringRef RealPath);

class Places {
public:
  Places(const clang::SourceManager &Sources, const clang::LangOptions &Language)
      : Sources(Sources), Language(Language) {}

  /// False in system headers other than library headers, and for what the compiler makes up.
  bool isInUserCode(clang::SourceLocation Place) const;

  Position position(clang::SourceLocation Place) const;

  /// An edit of the text that `Tokens` were written as: in a file, or else in one macro's body.
  std::optional<DeviceEdit> editOf(clang::SourceRange Tokens) const;

  /// An edit that puts `Text` before the token.
  std::optional<DeviceEdit> insertionAt(clang::SourceLocation Token, llvm::StringRef Text) const;

  /// The range of `Tokens` in `File`, if they are whole tokens and whole macro uses there.
  std::optional<TextRange> rangeInFile(clang::SourceRange Tokens, llvm::StringRef File) const;

  /// How to write `Tokens` at `Context`, in a way that suits each expansion of a macro that holds
  /// both: `name##_kernel` rather than `add_kernel`. Empty if there is none.
  std::string spellingAt(clang::SourceRange Tokens, clang::SourceLocation Context) const;

  /// The `;` that follows the token, or an invalid location.
  clang::SourceLocation semicolonAfter(clang::SourceLocation Token) const;

private:
  const std::string &fileOf(clang::SourceLocation Place) const;
  TextPoint pointOf(clang::SourceLocation Place) const;
  clang::CharSourceRange inFile(clang::SourceRange Tokens) const;
  clang::CharSourceRange inMacro(clang::SourceRange Tokens, clang::SourceLocation Context) const;
  clang::SourceLocation outOfArguments(clang::SourceLocation Place) const;
  clang::SourceLocation inExpansion(clang::SourceLocation Place, clang::FileID Expansion,
                                    bool AtEnd) const;

  const clang::SourceManager &Sources;
  const clang::LangOptions &Language;
  mutable std::map<clang::FileID, std::string> Paths;
};

} // namespace cu2cl::host

#endif

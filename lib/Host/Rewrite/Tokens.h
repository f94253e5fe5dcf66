// A file's tokens before preprocessing, so with its macros and its inactive branches.

#ifndef CU2CL_LIB_HOST_REWRITE_TOKENS_H
#define CU2CL_LIB_HOST_REWRITE_TOKENS_H

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>
#include <vector>

namespace cu2cl::host {

struct RawToken {
  llvm::StringRef Text;
  size_t Begin = 0;
  bool IsIdentifier = false;

  size_t end() const { return Begin + Text.size(); }
};

/// Tokens that follow one another: all code outside directives, or the body of one macro. Reading
/// past either end gives an empty token.
class TokenRun {
public:
  std::vector<RawToken> Tokens;
  /// Empty outside macros.
  llvm::StringRef MacroName;

  int size() const { return static_cast<int>(Tokens.size()); }
  RawToken operator[](int Index) const {
    return Index >= 0 && Index < size() ? Tokens[Index] : RawToken{};
  }
  /// The bracket that pairs with the one at `Index`, in either direction.
  std::optional<int> partner(int Index) const;
};

struct Directive {
  /// `include`, `define`, `if` and so on.
  llvm::StringRef Keyword;
  /// From the `#` to the end of the last token.
  size_t Begin = 0, End = 0;
  std::vector<RawToken> Operands;
};

struct LexedText {
  /// `Text` must outlive the result.
  explicit LexedText(const std::string &Text);

  llvm::StringRef Text;
  /// The code, then each macro.
  std::vector<TokenRun> Runs;
  std::vector<Directive> Directives;
  /// Comments and literals, in order.
  std::vector<std::pair<size_t, size_t>> Prose;

  bool isInProse(size_t Offset) const;
  /// The name that an `#include` gives, with its quotes or angle brackets. Otherwise empty.
  llvm::StringRef headerName(const Directive &Line) const;
};

/// Replaces the text from `Begin` to `End`.
struct Replacement {
  size_t Begin = 0, End = 0;
  std::string Text;
};

} // namespace cu2cl::host

#endif

// OpenCL C as lines that are not yet wrapped, and that know their targets in place of directives.

#ifndef CU2CL_EMIT_LINES_H
#define CU2CL_EMIT_LINES_H

#include "cu2cl/Support/Diagnostics.h"
#include "cu2cl/Target/Target.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

namespace cu2cl {

struct CodeLine {
  /// Only `Code` is wrapped. A `/* */` comment is one line however many it takes, so that no
  /// directive can come to stand in it.
  enum Form : uint8_t { Code, Verbatim, Comment };

  Form Kind = Code;
  std::string Text;
  /// Those that see it.
  target::TargetSet Targets = 0;
  unsigned Depth = 0;
  bool AfterBlank = false;
  Position Origin = {};
  /// The comment after it.
  std::string Trailing = {};
};

/// Where a template's parameter gave a type or a number, code has these around its name and text.
constexpr char ParameterStart = 1, ParameterValue = 2, ParameterEnd = 3;
std::string asParameter(const char *Name, std::string Text);
/// Leaves only the text.
std::string withoutParameters(llvm::StringRef Code);

/// Calls `Visit` with each identifier outside strings and `//` comments.
void forEachWord(llvm::StringRef Code, llvm::function_ref<void(llvm::StringRef)> Visit);

/// A path or a name, as it can stand in a `//` comment.
std::string commentSafe(llvm::StringRef Text);

/// The indices of a longest common subsequence. It may be shorter if both are very long.
std::vector<std::pair<size_t, size_t>> align(llvm::ArrayRef<size_t> A, llvm::ArrayRef<size_t> B);

struct PrintedText {
  std::string Text;
  /// For each line, the CUDA line that it came from; line 0 where there is none.
  std::vector<Position> LineOrigins;
};

/// Wraps the lines, and adds the directives that choose among `Targets`.
PrintedText layOut(llvm::ArrayRef<CodeLine> Lines, target::TargetSet Targets);

} // namespace cu2cl

#endif

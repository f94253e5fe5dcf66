// Collects lines: indents and wraps them, and remembers where each came from.

#ifndef CU2CL_LIB_EMIT_WRITER_H
#define CU2CL_LIB_EMIT_WRITER_H

#include "cu2cl/IR/Type.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace cu2cl::emit {

class Writer {
public:
  static constexpr size_t Width = 100;

  struct Line {
    std::string Text;
    ir::Location Origin;
  };

  /// Wraps what is too long.
  void code(llvm::StringRef Text);
  /// Adds to the last line if that is a closing brace, as in `} else {`.
  void afterBrace(llvm::StringRef Text);
  void directive(llvm::StringRef Text);
  void verbatim(llvm::StringRef Text);
  /// An empty string stands for a blank line.
  void comments(llvm::ArrayRef<std::string> Comments);
  void trailingComment(llvm::StringRef Comment);
  /// At most one, and none at the start of a block.
  void blankLine();
  void indent() { ++Depth; }
  void outdent() { --Depth; }
  bool fits(llvm::StringRef Text) const { return 2 * Depth + Text.size() <= Width; }
  void append(const Writer &Other);
  const std::vector<Line> &lines() const { return Lines; }

  ir::Location Origin;

private:
  void add(size_t Column, llvm::StringRef Text);

  std::vector<Line> Lines;
  size_t Depth = 0;
  bool BlankPending = false;
};

} // namespace cu2cl::emit

#endif

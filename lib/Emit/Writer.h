// Collects lines: indents and wraps them, and remembers where each came from.

#ifndef CU2CL_LIB_EMIT_WRITER_H
#define CU2CL_LIB_EMIT_WRITER_H

#include "cu2cl/IR/Tree.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <functional>

namespace cu2cl::emit {

class Writer {
public:
  static constexpr size_t Width = 100;

  struct Line {
    std::string Text;
    ir::Location Origin;
    /// The targets that see it.
    ir::TargetSet Targets = 0;
  };

  /// One of the codes between which the preprocessor chooses.
  struct Alternative {
    ir::TargetSet Targets;
    std::function<void()> Print;
    /// What must hold besides. Where it does not, the targets go on to the next.
    std::string Condition = {};
  };

  explicit Writer(ir::TargetSet Targets) : Live(Targets) {}

  /// Wraps what is too long.
  void code(llvm::StringRef Text);
  /// Adds to the last line if that is a closing brace, as in `} else {`.
  void afterBrace(llvm::StringRef Text);
  void directive(llvm::StringRef Text);
  void verbatim(llvm::StringRef Text);
  /// Each target gets the first that names it. Writes only the directives that are needed.
  void choose(llvm::ArrayRef<Alternative> Alternatives);
  /// Whether some directive tests a target's macro.
  bool testsTargets() const { return TestsTargets; }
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
  /// The targets that will see the next line.
  ir::TargetSet Live;
  bool TestsTargets = false;
  size_t Depth = 0;
  bool BlankPending = false;
};

} // namespace cu2cl::emit

#endif

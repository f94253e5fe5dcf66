// Collects lines, with their depth, their targets and where each came from.

#ifndef CU2CL_LIB_EMIT_WRITER_H
#define CU2CL_LIB_EMIT_WRITER_H

#include "cu2cl/Emit/Lines.h"
#include "cu2cl/IR/Tree.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <functional>

namespace cu2cl::emit {

class Writer {
public:
  static constexpr size_t Width = 100;

  /// One of the codes between which the preprocessor chooses.
  struct Alternative {
    ir::TargetSet Targets;
    std::function<void()> Print;
    /// What must hold besides. Where it does not, the targets go on to the next.
    std::string Condition = {};
  };

  explicit Writer(ir::TargetSet Targets) : Live(Targets) {}

  void code(llvm::StringRef Text);
  /// Adds to the last line if that is a closing brace, as in `} else {`.
  void afterBrace(llvm::StringRef Text);
  void directive(llvm::StringRef Text);
  void verbatim(llvm::StringRef Text);
  /// Each target gets the first that names it. Writes only the directives that are needed.
  void choose(llvm::ArrayRef<Alternative> Alternatives);
  /// The lines that `Print` adds are for these targets alone. No directive says so yet.
  void only(ir::TargetSet Targets, llvm::function_ref<void()> Print);
  ir::TargetSet targets() const { return Live; }
  /// Whether some directive tests a target's macro.
  bool testsTargets() const { return TestsTargets; }
  /// An empty string stands for a blank line.
  void comments(llvm::ArrayRef<std::string> Comments);
  void trailingComment(llvm::StringRef Comment);
  /// At most one, and none at the start of a block.
  void blankLine();
  void indent() { ++Depth; }
  void outdent() { --Depth; }
  bool fits(llvm::StringRef Text) const {
    return 2 * Depth + withoutParameters(Text).size() <= Width;
  }
  /// Adds the directives for the lines that only some targets see.
  void appendForTargets(llvm::ArrayRef<CodeLine> More);
  const std::vector<CodeLine> &lines() const { return Lines; }
  std::vector<CodeLine> takeLines() { return std::exchange(Lines, {}); }

  ir::Location Origin;

private:
  void add(CodeLine::Form Kind, unsigned AtDepth, llvm::StringRef Text);

  std::vector<CodeLine> Lines;
  /// The targets that will see the next line.
  ir::TargetSet Live;
  bool TestsTargets = false;
  unsigned Depth = 0;
  bool BlankPending = false;
};

} // namespace cu2cl::emit

#endif

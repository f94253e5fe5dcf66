// C++ scopes, the ways out of them, and the destructors that run on those.

#ifndef CU2CL_LIB_FRONTEND_OBJECTS_SCOPES_H
#define CU2CL_LIB_FRONTEND_OBJECTS_SCOPES_H

#include "SharedExit.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cu2cl::frontend {

class ScopeStack {
public:
  /// Closing it runs the cleanups that were pushed in it.
  class Scope {
  public:
    Scope(ScopeStack &Stack, const clang::Stmt *S);
    Scope(const Scope &) = delete;
    ~Scope();
    bool hasCleanups() const { return Stack.Cleanups.size() > Depth; }
    /// `Out` holds the code of the scope, and nothing else.
    void close(ir::Block &Out);

  private:
    friend ScopeStack;

    ScopeStack &Stack;
    size_t Depth;
    const clang::Stmt *Source;
    Scope *Outer;
    std::optional<SharedExit> Shared;
  };

  /// While it lives, `break` leads here, and in a loop `continue` too.
  class JumpTarget {
  public:
    JumpTarget(ScopeStack &Stack, bool IsLoop)
        : Breaks(Stack.BreakTo, Stack.here()),
          Continues(Stack.ContinueTo, IsLoop ? Stack.here() : Stack.ContinueTo) {}

  private:
    llvm::SaveAndRestore<Destination> Breaks, Continues;
  };

  explicit ScopeStack(ir::Module &M) : M(M) {}

  const clang::Stmt *innermost() const { return Innermost ? Innermost->Source : nullptr; }
  bool hasCleanups() const { return !Cleanups.empty(); }
  /// `Code` must run when control leaves the innermost scope.
  void pushCleanup(ir::Block Code);

  // Each appends the cleanups of the scopes that it leaves, and the jump.
  void breakOut(ir::Block &Out);
  void continueLoop(ir::Block &Out);
  void returnWith(ir::Expr *Result, ir::Block &Out);
  void jumpTo(const clang::LabelDecl *Label, ir::Block &Out);

  void placeLabel(const clang::LabelDecl *Label, ir::Block &Out);

private:
  struct Cleanup {
    ir::Block Code;
    const clang::Stmt *Scope;
    unsigned Serial;
  };
  struct LabelState {
    ir::Label *Target = nullptr;
    /// Set once the label is passed: cleanups from this serial on come after it.
    std::optional<unsigned> Serial;
  };

  /// Appends the cleanups above `Depth`, innermost first.
  void runCleanups(size_t Depth, ir::Block &Out);
  void leave(const Jump &Onward, ir::Block &Out);
  Destination here() const { return {Innermost ? Innermost->Source : nullptr, Cleanups.size()}; }
  LabelState &stateOf(const clang::LabelDecl *Label);

  ir::Module &M;
  std::vector<Cleanup> Cleanups;
  unsigned NextSerial = 0;
  Scope *Innermost = nullptr;
  Destination BreakTo, ContinueTo;
  llvm::DenseMap<const clang::LabelDecl *, LabelState> Labels;
};

} // namespace cu2cl::frontend

#endif

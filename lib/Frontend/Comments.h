// Finds the comments that belong to a piece of source.

#ifndef CU2CL_LIB_FRONTEND_COMMENTS_H
#define CU2CL_LIB_FRONTEND_COMMENTS_H

#include "Clang.h"
#include "cu2cl/IR/Type.h"

namespace cu2cl::frontend {

class CommentIndex : public clang::CommentHandler {
public:
  bool HandleComment(clang::Preprocessor &PP, clang::SourceRange Comment) override;

  /// Those just above a statement or member, with the blank lines among them, and the one after it.
  ir::Comments around(clang::SourceRange Range) const;
  /// Those of a declaration at file scope: only the paragraph that touches it.
  ir::Comments above(clang::SourceRange Range) const;
  /// The `//` comments between the first token and the last.
  std::vector<std::string> inside(clang::SourceRange Range) const;
  ir::Comments ofMacro(const clang::MacroInfo &Definition) const;
  /// The first paragraph of comments in the main file, unless it touches a declaration.
  std::vector<std::string> opening() const;

private:
  struct File {
    llvm::StringRef Text;
    /// Offsets of the ends, by those of the starts, and the other way round.
    llvm::DenseMap<unsigned, unsigned> EndOf, StartOf;
  };

  std::vector<std::string> before(clang::SourceLocation Loc) const;
  std::string after(clang::SourceLocation LastToken) const;

  clang::Preprocessor *PP = nullptr;
  llvm::DenseMap<clang::FileID, File> Files;
};

} // namespace cu2cl::frontend

#endif

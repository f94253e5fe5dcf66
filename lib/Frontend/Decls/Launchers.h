// The templates whose instantiation can instantiate a kernel, and where their names are written.
// This goes by tokens, since the parser drops code that has errors.

#ifndef CU2CL_LIB_FRONTEND_DECLS_LAUNCHERS_H
#define CU2CL_LIB_FRONTEND_DECLS_LAUNCHERS_H

#include "Unit.h"

namespace cu2cl::frontend {

class Launchers {
public:
  struct Mention {
    clang::SourceLocation At;
    const clang::FunctionDecl *Kernel;
    /// The parser may drop a statement after it has instantiated what is in it.
    bool Instantiated;
  };

  explicit Launchers(Unit &U);

  /// The template kernel that a template of this name leads to, or null.
  const clang::FunctionDecl *kernelOf(const clang::IdentifierInfo *Name) const {
    return Kernels.lookup(Name);
  }
  /// Leaves out the templates that are sound, since each of their own mentions counts instead.
  std::vector<Mention> mentionsInCodeThatRuns() const;

private:
  void add(const clang::FunctionDecl *Launcher, const clang::FunctionDecl *Kernel);
  /// As `kernelOf`, but null where the name must mean something else.
  const clang::FunctionDecl *kernelAt(const clang::IdentifierInfo *Name,
                                      clang::SourceLocation At) const;
  const clang::FunctionDecl *functionAt(clang::SourceLocation At) const;
  bool isBroken(const clang::FunctionDecl *F) const;

  Unit &U;
  /// The definitions as written, by where they start.
  std::map<clang::SourceLocation, const clang::FunctionDecl *> Written;
  llvm::DenseMap<const clang::IdentifierInfo *, const clang::FunctionDecl *> Kernels;
  llvm::DenseSet<const clang::FunctionDecl *> Functions;
  /// The first declaration among those of a name. Invalid if it can be named anywhere.
  llvm::DenseMap<const clang::IdentifierInfo *, clang::SourceLocation> VisibleFrom;
  /// Classes whose constructors or operators launch. Their names alone say little.
  llvm::DenseSet<const clang::IdentifierInfo *> Classes;
  llvm::DenseSet<clang::SourceLocation> Instantiated, InvalidPatterns;
};

} // namespace cu2cl::frontend

#endif

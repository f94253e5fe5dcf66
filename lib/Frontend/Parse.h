// Runs Clang over one translation unit, and keeps what the importer needs from it.

#ifndef CU2CL_LIB_FRONTEND_PARSE_H
#define CU2CL_LIB_FRONTEND_PARSE_H

#include "Comments.h"
#include "Macros/Conditionals.h"
#include "Macros/MacroLog.h"
#include "cu2cl/Frontend/Options.h"

namespace clang {
class CompilerInstance;
class CXXConstructorDecl;
class FrontendAction;
} // namespace clang

namespace cu2cl::frontend {

/// Whether it stays an error depends on what the kernels reach, so it is held back until then.
struct ParseError {
  clang::SourceLocation At;
  Diagnostic Report;
  /// It is no error in a function that only the host calls.
  bool OnlyOnDevice = false;
  /// Host code calls a __device__ function, which the host pass may declare otherwise.
  bool CallsDeviceFromHost = false;
  clang::CXXConstructorDecl *InConstructor = nullptr;
};

struct ParsedUnit {
  ParsedUnit();
  ~ParsedUnit();

  std::vector<ParseError> Errors;
  std::vector<std::string> Files;
  std::unique_ptr<clang::CompilerInstance> Compiler;
  std::unique_ptr<clang::FrontendAction> Action;
  clang::ASTContext *Context = nullptr;
  MacroLog *Macros = nullptr;
  ConditionalLog *Conditionals = nullptr;
  CommentIndex Comments;
  /// All that the parser saw, also in code that it then dropped.
  std::vector<std::pair<const clang::IdentifierInfo *, clang::SourceLocation>> Identifiers;
};

/// Null if Clang could not start, which is reported.
std::unique_ptr<ParsedUnit> parse(const SourceInput &Input, const FrontendOptions &Options,
                                  llvm::ArrayRef<std::string> Instantiations, Diagnostics &Diags);

/// The function template whose body names the kernel of one --instantiate.
std::string instanceRequest(size_t Index);

/// The variable that holds the value of a name expression.
std::string nameRequest(size_t Index);

/// Where the user sees it: inside a macro, at the use of the macro or of its argument.
Position positionOf(const clang::SourceManager &Sources, clang::SourceLocation Loc);

} // namespace cu2cl::frontend

#endif

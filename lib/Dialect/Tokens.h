// Changes tokens on their way to the parser, where nvcc or GCC reads them otherwise than Clang.

#ifndef CU2CL_LIB_DIALECT_TOKENS_H
#define CU2CL_LIB_DIALECT_TOKENS_H

#include "cu2cl/Dialect/Reader.h"
#include "clang/Lex/Preprocessor.h"

namespace cu2cl::frontend {

TokenPlace placeOf(const clang::SourceManager &Sources, clang::SourceLocation At);

class TokenAdapter {
public:
  TokenAdapter(clang::CompilerInstance &Compiler, Repairs Wanted);

  /// May change `Current`, and what follows it.
  void adapt(clang::Token &Current);

private:
  using Tokens = llvm::SmallVector<clang::Token, 16>;

  void separateMacroFromString(clang::Token &Literal);
  void nameBracedDimensions();
  void countInBytes(const clang::Token &Operator);
  void castToPointer(const clang::Token &Operator);
  void dropEmptyBraces();
  void fillVariableArray(const clang::Token &Name);
  void keepOwnInteger(clang::Token &Name);
  void repair(const clang::Token &Current);

  /// Reads up to the first token outside brackets that is one of `Ends`, and that one too.
  Tokens readUntil(llvm::ArrayRef<clang::tok::TokenKind> Ends);
  /// `Text` has no literals.
  void append(Tokens &Out, const std::string &Text, clang::SourceLocation At);
  void putBack(llvm::ArrayRef<clang::Token> Next, bool Expand = false);

  clang::CompilerInstance &Compiler;
  clang::Preprocessor &PP;
  clang::LangOptions &Language;
  Repairs Wanted;
  llvm::DenseSet<const clang::IdentifierInfo *> OwnIntegers;
  bool DelaysAllTemplates;
  clang::tok::TokenKind Previous = clang::tok::unknown;
  bool ReadingAhead = false;
};

} // namespace cu2cl::frontend

#endif

// Has Clang read one file as nvcc does.

#ifndef CU2CL_DIALECT_READER_H
#define CU2CL_DIALECT_READER_H

#include "llvm/ADT/STLFunctionalExtras.h"

#include <map>
#include <string>
#include <tuple>

namespace clang {
class CompilerInstance;
class Diagnostic;
class Token;
} // namespace clang

namespace cu2cl::frontend {

/// What only an error shows to be needed, so that it takes another parse.
enum class Repair : uint8_t {
  VoidArithmetic,
  PointerAndZero,
  VariableArrayInitializer,
  LargeArrayBraces,
  TemplateBody,
  HostCallee,
  DeviceLaunch
};

/// A token: the file and offset where it was expanded, and the offset where it is spelled.
using TokenPlace = std::tuple<std::string, unsigned, unsigned>;
using Repairs = std::map<TokenPlace, Repair>;

class Reader {
public:
  /// Sees each token on its way to the parser.
  llvm::function_ref<void(const clang::Token &)> Observer;
  /// The caller goes on after errors in host code, and wants to see all of that code.
  bool ToleratesHostErrors = false;

  /// `Parse` executes the action. It is abandoned, with a fatal error, if macros expand too far.
  void read(clang::CompilerInstance &Compiler, llvm::function_ref<void()> Parse);
  bool wasAbandoned() const { return Abandoned; }
  /// Whether the last parse had errors that a new compiler would no longer meet.
  bool shouldReadAgain();

private:
  Repairs Known;
  size_t Applied = 0;
  unsigned Attempts = 0;
  bool Abandoned = false;
};

bool isExpansionLimit(const clang::Diagnostic &Info);

} // namespace cu2cl::frontend

#endif

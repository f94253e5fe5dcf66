// Turns Clang's errors into cu2cl's, with a stable name and, where Clang's is obscure, a reason.

#ifndef CU2CL_LIB_FRONTEND_ERRORCOLLECTOR_H
#define CU2CL_LIB_FRONTEND_ERRORCOLLECTOR_H

#include "Parse.h"

namespace cu2cl::frontend {

class ErrorCollector : public clang::DiagnosticConsumer {
public:
  explicit ErrorCollector(ParsedUnit &Unit) : Unit(Unit), Errors(Unit.Errors) {}

  /// The main file's text from `Offset` on is not the user's, but stands for this option.
  void noteRequest(unsigned Offset, std::string Name) {
    Requests.emplace_back(Offset, std::move(Name));
  }
  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

private:
  void addNote(const clang::Diagnostic &Info, Position Where, std::string Message);
  const std::string *instantiationAt(const clang::Diagnostic &Info) const;

  const ParsedUnit &Unit;
  std::vector<ParseError> &Errors;
  std::vector<std::pair<unsigned, std::string>> Requests;
  bool TakesNotes = false;
};

/// The error for an #include that the preprocessor has just failed to find.
ParseError missingHeader(const clang::Preprocessor &PP, llvm::StringRef Name);

} // namespace cu2cl::frontend

#endif

// Errors and warnings, as data. Each has a kind from the catalogue in Diagnostics/*.def.

#ifndef CU2CL_SUPPORT_DIAGNOSTICS_H
#define CU2CL_SUPPORT_DIAGNOSTICS_H

#include <deque>
#include <string>
#include <vector>

namespace llvm {
class raw_ostream;
} // namespace llvm

namespace cu2cl {

/// A place in a source file. Line and column count from 1; 0 means unknown.
struct Position {
  std::string File;
  unsigned Line = 0;
  unsigned Column = 0;
};

/// A row of the catalogue. `Name` is stable: users pass it to `cu2cl explain`.
struct DiagnosticKind {
  const char *Name;
  const char *Summary;
  const char *Explanation;
};

enum class Severity { Warning, Error };

struct Note {
  Position Where;
  std::string Message;
};

struct Diagnostic {
  Severity Level;
  const DiagnosticKind *Kind;
  Position Where;
  std::string Message;
  std::vector<Note> Notes;
  /// Symbols of the kernels that this holds up. Empty when it concerns the whole file.
  std::vector<std::string> Kernels;

  Diagnostic &note(Position At, std::string Text) {
    Notes.push_back({std::move(At), std::move(Text)});
    return *this;
  }
};

/// Collects diagnostics in the order they are reported.
class Diagnostics {
public:
  Diagnostic &error(const DiagnosticKind &Kind, Position Where, std::string Message) {
    return All.emplace_back(
        Diagnostic{Severity::Error, &Kind, std::move(Where), std::move(Message)});
  }
  Diagnostic &warning(const DiagnosticKind &Kind, Position Where, std::string Message) {
    return All.emplace_back(
        Diagnostic{Severity::Warning, &Kind, std::move(Where), std::move(Message)});
  }
  bool hasErrors() const {
    for (const Diagnostic &D : All)
      if (D.Level == Severity::Error)
        return true;
    return false;
  }
  std::deque<Diagnostic> &all() { return All; }
  const std::deque<Diagnostic> &all() const { return All; }

  /// Prints as Clang does: place, message and name, then the source line with a caret.
  void print(llvm::raw_ostream &Out) const;

private:
  std::deque<Diagnostic> All;
};

/// Every kind of diagnostic, sorted by name.
std::vector<const DiagnosticKind *> diagnosticCatalogue();

} // namespace cu2cl

/// Include a catalogue file inside `namespace cu2cl::diag` to declare its kinds.
#define CU2CL_DIAGNOSTIC(Id, Name, Summary, Explanation) extern const DiagnosticKind Id;

#endif

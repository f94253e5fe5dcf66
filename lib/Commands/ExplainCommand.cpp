#include "Arguments.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cu2cl {
namespace {

using Catalogue = ArrayRef<const DiagnosticKind *>;

/// Indented lines are examples, and stay as they are.
void printWrapped(StringRef Text, size_t Width, raw_ostream &Out) {
  for (StringRef Line : split(Text.rtrim(), '\n')) {
    while (Line.size() > Width && !Line.starts_with(" ")) {
      size_t Break = Line.rfind(' ', Width + 1);
      if (Break == StringRef::npos)
        break;
      Out << Line.take_front(Break) << '\n';
      Line = Line.drop_front(Break).ltrim();
    }
    Out << Line << '\n';
  }
}

void printList(Catalogue Kinds, raw_ostream &Out) {
  for (const DiagnosticKind *Kind : Kinds)
    Out << formatv("{0,-28} {1}\n", Kind->Name, Kind->Summary);
}

void printPage(Catalogue Kinds, raw_ostream &Out) {
  Out << "# Diagnostics\n\n"
         "Every error and warning ends in one of these names. `cu2cl explain NAME` prints the same "
         "text.\n`tools/dev docs` generates this page from `include/cu2cl/Support/Diagnostics/`.\n";
  for (const DiagnosticKind *Kind : Kinds) {
    Out << "\n## " << Kind->Name << "\n\n" << Kind->Summary << ".\n\n";
    printWrapped(Kind->Explanation, 100, Out);
  }
}

void explain(StringRef Name, Catalogue Kinds, raw_ostream &Out, Diagnostics &Diags) {
  const DiagnosticKind *Nearest =
      *min_element(Kinds, [&](const DiagnosticKind *A, const DiagnosticKind *B) {
        return Name.edit_distance(A->Name) < Name.edit_distance(B->Name);
      });
  if (Name == Nearest->Name) {
    Out << Name << ": " << Nearest->Summary << "\n\n";
    return printWrapped(Nearest->Explanation, 80, Out);
  }
  bool IsNear = Name.edit_distance(Nearest->Name) <= Name.size() / 3;
  reportUsage("no diagnostic is named '" + Name + "'; " +
                  (IsNear ? "did you mean '" + std::string(Nearest->Name) + "'?"
                          : "'cu2cl explain' lists them"),
              Diags);
}

} // namespace

void runExplain(const Arguments &Args, raw_ostream &Out, Diagnostics &Diags) {
  std::vector<const DiagnosticKind *> Kinds = diagnosticCatalogue();
  if (!Args.hasArg(OPT_INPUT))
    return Args.hasArg(OPT_Markdown) ? printPage(Kinds, Out) : printList(Kinds, Out);
  std::string Name = onlyInput(Args, "diagnostic's name", Diags);
  // People paste the name with its brackets.
  if (!Diags.hasErrors())
    explain(StringRef(Name).trim("[]"), Kinds, Out, Diags);
}

} // namespace cu2cl

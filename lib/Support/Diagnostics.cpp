#include "cu2cl/Support/Diagnostics.h"

#include "cu2cl/Support/Files.h"
#include "cu2cl/Support/SourceText.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Unicode.h"
#include "llvm/Support/raw_ostream.h"

#include <cstdlib>

using namespace llvm;

namespace cu2cl {
namespace {

/// File names and source lines must not be able to send commands to a terminal.
std::string withoutControlCharacters(StringRef Text) {
  std::string Result = Text.str();
  for (char &C : Result)
    if (C == '\t')
      C = ' ';
    else if (isASCII(C) && !isPrint(C) && C != '\n')
      C = '?';
  return Result;
}

/// The start of the UTF-8 character that holds the byte at `Offset`.
size_t characterStart(StringRef Text, size_t Offset) {
  Offset = std::min(Offset, Text.size());
  while (Offset > 0 && Offset < Text.size() && (Text[Offset] & 0xC0) == 0x80)
    --Offset;
  return Offset;
}

class DiagnosticPrinter {
public:
  explicit DiagnosticPrinter(raw_ostream &Out) : Out(Out) {
    const char *NoColor = std::getenv("NO_COLOR");
    Colored = Out.has_colors() && !(NoColor && *NoColor);
  }

  void print(const Diagnostic &D) {
    bool IsError = D.Level == Severity::Error;
    printHeading(D.Where, IsError ? "error: " : "warning: ", IsError ? Red : Magenta);
    printStyled(Bold, withoutControlCharacters(D.Message) + " [" + D.Kind->Name + "]");
    Out << '\n';
    printSourceLine(D.Where);
    for (const Note &N : D.Notes) {
      printHeading(N.Where, "note: ", Cyan);
      Out << withoutControlCharacters(N.Message) << '\n';
      printSourceLine(N.Where);
    }
  }

private:
  static constexpr StringLiteral Bold = "1", Red = "1;31", Green = "1;32", Magenta = "1;35",
                                 Cyan = "1;36";

  struct SourceFile {
    std::string Text;
    SmallVector<StringRef, 0> Lines;
  };

  void printStyled(StringRef Style, StringRef Text) {
    if (Colored)
      Out << "\033[" << Style << 'm' << Text << "\033[0m";
    else
      Out << Text;
  }

  void printHeading(const Position &Where, StringRef Label, StringRef Style) {
    std::string Place = Where.File.empty() ? "cu2cl" : withoutControlCharacters(Where.File);
    if (Where.Line)
      Place += ":" + utostr(Where.Line);
    if (Where.Line && Where.Column)
      Place += ":" + utostr(Where.Column);
    printStyled(Bold, Place + ": ");
    printStyled(Style, Label);
  }

  /// Columns count bytes of the text that Clang saw, so that is the text to show.
  ArrayRef<StringRef> linesOf(StringRef Path) {
    auto [Entry, IsNew] = Files.try_emplace(Path);
    SourceFile &File = Entry->second;
    if (!IsNew || !sys::fs::is_regular_file(Path))
      return File.Lines;
    if (ErrorOr<std::string> Bytes = readFile(Path)) {
      File.Text = cleanSource(*Bytes).Text;
      StringRef(File.Text).split(File.Lines, '\n');
    }
    return File.Lines;
  }

  void printSourceLine(const Position &Where) {
    if (!Where.Line || Where.Line > linesOf(Where.File).size())
      return;
    constexpr size_t Context = 120;
    StringRef Line = linesOf(Where.File)[Where.Line - 1];
    size_t Caret = characterStart(Line, Where.Column ? Where.Column - 1 : 0);
    size_t Begin = characterStart(Line, Caret - std::min(Caret, Context));
    size_t End = characterStart(Line, Caret + Context);
    std::string Before = (Begin ? "..." : "") + withoutControlCharacters(Line.slice(Begin, Caret));
    std::string Number = utostr(Where.Line);
    size_t Margin = std::max<size_t>(Number.size(), 5);
    Out.indent(Margin - Number.size())
        << Number << " | " << Before << withoutControlCharacters(Line.slice(Caret, End))
        << (End < Line.size() ? "...\n" : "\n");
    if (!Where.Column)
      return;
    int Width = sys::unicode::columnWidthUTF8(Before);
    Out.indent(Margin) << " | ";
    Out.indent(Width < 0 ? Before.size() : Width);
    printStyled(Green, "^");
    Out << '\n';
  }

  raw_ostream &Out;
  bool Colored;
  StringMap<SourceFile> Files;
};

} // namespace

void Diagnostics::print(raw_ostream &Out) const {
  DiagnosticPrinter Printer(Out);
  for (const Diagnostic &D : All)
    Printer.print(D);
}

} // namespace cu2cl

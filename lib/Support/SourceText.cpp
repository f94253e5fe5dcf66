// One scan that knows just enough C++ to tell code from comments, literals and header names.

#include "cu2cl/Support/SourceText.h"

#include "Encoding.h"
#include "InputDiagnostics.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

using namespace llvm;

namespace cu2cl {
namespace {

/// What a character from a web page or a word processor was meant to be.
StringRef plainForm(StringRef Character) {
  if (is_contained({"\u00A0", "\u202F", "\u205F", "\u3000"}, Character) ||
      (Character >= "\u2000" && Character <= "\u200A"))
    return " ";
  if (is_contained({"\u00AD", "\u2060", "\uFEFF"}, Character) ||
      (Character >= "\u200B" && Character <= "\u200F"))
    return "";
  return Character;
}

bool isWordCharacter(char C) { return isAlnum(C) || C == '_' || C == '$'; }

class SourceCleaner {
public:
  SourceCleaner(StringRef Text, IncludeSpeller SpellInclude)
      : Rest(Text), Legacy(Text), SpellInclude(SpellInclude) {
    Out.reserve(Text.size());
  }

  CleanSource run() {
    while (!Rest.empty())
      scanToken();
    return {std::move(Out), std::move(Refusal), std::move(StrayCharacters)};
  }

private:
  void copy(size_t Count) {
    Out += Rest.take_front(Count);
    Rest = Rest.substr(Count);
  }

  /// Takes one character that is not ASCII, and gives its bytes and its UTF-8. Files that passed
  /// through several editors mix encodings, so each line is judged alone.
  std::pair<StringRef, std::string> takeWideCharacter() {
    if (!JudgedUpTo || Rest.begin() >= JudgedUpTo) {
      StringRef Line = Rest.split('\n').first;
      JudgedUpTo = Line.end();
      LineIsLegacy = !isUtf8(Line);
    }
    StringRef Utf8 = Rest.take_front(getNumBytesForUTF8(Rest[0]));
    auto Character = LineIsLegacy ? Legacy.firstCharacter(Rest) : std::pair(Utf8, Utf8.str());
    Rest = Rest.substr(Character.first.size());
    return Character;
  }

  std::string takeDecodedCharacter() { return takeWideCharacter().second; }

  std::string takePlainCharacter() { return plainForm(takeDecodedCharacter()).str(); }

  void scanStrayCharacter() {
    // No legacy character but a no-break space is valid in code, whatever the comments are in.
    bool IsSpace = Rest.consume_front("\xA0");
    StrayCharacters.emplace_back(Out.size(), IsSpace ? "\u00A0" : takeDecodedCharacter());
    Out += plainForm(StrayCharacters.back().second);
  }

  void copyCharacter() {
    if (isASCII(Rest.front()))
      copy(1);
    else
      Out += takePlainCharacter();
  }

  bool lineIsContinued() const { return StringRef(Out).rtrim(" \t").ends_with("\\"); }

  void scanToken() {
    char C = Rest.front();
    if (Rest.starts_with("//"))
      return scanLineComment();
    if (Rest.starts_with("/*"))
      return scanBlockComment();
    if (C == '\n' && !lineIsContinued())
      InDirective = false;
    if (!isASCII(C))
      return scanStrayCharacter();
    if (isSpace(C) || C == '\\')
      return copy(1);
    if (isWordCharacter(C))
      return scanWord();
    StringRef Word = std::exchange(PreviousWord, "");
    if (InDirective && (Word == "include" || Word == "include_next") && scanHeaderName())
      return;
    if (C == '"' || C == '\'')
      return scanLiteral();
    if ((C == '<' || C == '>') && Word != "operator")
      return scanChevrons();
    scanPunctuation();
  }

  void scanLineComment() {
    while (!Rest.empty() && (Rest.front() != '\n' || lineIsContinued())) {
      bool IsWide = !isASCII(Rest.front());
      size_t Before = Rest.size();
      copyCharacter();
      // Too short a text may hide that this backslash is a character's second byte.
      if (IsWide && Before == Rest.size() + 1 && Rest.starts_with("\\\n"))
        Rest = Rest.drop_front();
    }
  }

  void scanBlockComment() {
    copy(2);
    while (!Rest.empty() && !Rest.starts_with("*/"))
      copyCharacter();
    copy(2);
  }

  /// An identifier, or a number with its digit separators.
  void scanWord() {
    bool IsNumber = isDigit(Rest.front());
    PreviousWord =
        Rest.take_while([&](char C) { return isWordCharacter(C) || (IsNumber && C == '\''); });
    copy(PreviousWord.size());
    if (Rest.starts_with("\"") && is_contained({"R", "LR", "uR", "UR", "u8R"}, PreviousWord))
      scanRawString();
  }

  void scanRawString() {
    constexpr size_t MaxDelimiter = 16;
    size_t Open = Rest.take_front(MaxDelimiter + 2).find('(');
    if (Open == StringRef::npos)
      return;
    std::string Closer = (")" + Rest.slice(1, Open) + "\"").str();
    copy(std::min(Rest.find(Closer), Rest.size()) + Closer.size());
  }

  /// A literal also ends with its line, since `#error` and `#if 0` hold lone apostrophes.
  void scanLiteral() {
    char Quote = Rest.front();
    if (Quote == '\'' && !Rest.substr(1, 32).split('\n').first.contains('\''))
      return copy(1);
    copy(1);
    while (!Rest.empty() && Rest.front() != '\n') {
      char C = Rest.front();
      if (!isASCII(C))
        copyLiteralCharacter();
      else if (C == '\\' && Rest.size() > 1 && !isASCII(Rest[1]))
        Rest = Rest.drop_front(); // An unknown escape stands for the character itself.
      else
        copy(C == '\\' ? 2 : 1);
      if (C == Quote)
        return;
    }
  }

  /// Legacy bytes become escapes, so the program prints what it always did.
  void copyLiteralCharacter() {
    StringRef Character = takeWideCharacter().first;
    if (!LineIsLegacy) {
      Out += Character;
      return;
    }
    for (unsigned char Byte : Character)
      Out += {'\\', hexdigit(Byte / 64), hexdigit(Byte / 8 % 8), hexdigit(Byte % 8)};
  }

  bool scanHeaderName() {
    bool Quoted = Rest.front() == '"';
    size_t End = Rest.find_first_of(Quoted ? "\"\n" : ">\n", 1);
    if ((!Quoted && Rest.front() != '<') || End == StringRef::npos || Rest[End] == '\n')
      return false;
    StringRef Name = Rest.slice(1, End);
    copy(1);
    Out += SpellInclude ? SpellInclude(Name, Quoted) : Name.str();
    Rest = Rest.substr(Name.size());
    copy(1);
    return true;
  }

  /// Takes a run of one kind of chevron, and gives their number. `Gaps` gets what lay between.
  size_t takeChevrons(std::string &Gaps) {
    char Chevron = Rest.front();
    size_t Count = 0;
    while (Rest.consume_front({&Chevron, 1})) {
      ++Count;
      StringRef AfterChevron = Rest;
      std::string Gap = takeGap();
      if (Rest.starts_with(Chevron))
        Gaps += Gap;
      else
        Rest = AfterChevron;
    }
    return Count;
  }

  std::string takeGap() {
    std::string Gap;
    while (!Rest.empty()) {
      if (Rest.consume_front("\\\n")) {
        Gap += "\\\n";
      } else if (isSpace(Rest.front()) && !(InDirective && Rest.front() == '\n')) {
        Gap += Rest.front();
        Rest = Rest.drop_front();
      } else {
        StringRef Before = Rest;
        std::string Plain = isASCII(Rest.front()) ? "x" : takePlainCharacter();
        if (!StringRef(Plain).trim().empty()) {
          Rest = Before;
          break;
        }
        Gap += Plain;
      }
    }
    return Gap;
  }

  /// Three `<` in a row open a launch, unless `operator` precedes them. Three `>` may also close
  /// templates, which Clang copes with when they are joined; outside a launch they are left alone.
  void scanChevrons() {
    StringRef Start = Rest;
    bool Opening = Rest.front() == '<';
    std::string Gaps;
    size_t Count = takeChevrons(Gaps);
    if (Opening && Count == 3) {
      LaunchDepth = Depth;
      Out += "<<<" + Gaps;
    } else if (!Opening && Count == 3 && (LaunchDepth || InDirective)) {
      Out += ">>>" + Gaps;
    } else if (!Opening && Count > 3 && LaunchDepth) {
      Out += std::string(Count - 3, '>') + (Gaps.empty() ? " " : Gaps) + ">>>";
    } else {
      StringRef End = std::exchange(Rest, Start);
      while (Rest.size() > End.size())
        copyCharacter();
    }
  }

  void scanPunctuation() {
    char C = Rest.front();
    if (C == '#')
      InDirective = true;
    else if (C == ';' && LaunchDepth >= Depth)
      LaunchDepth.reset();
    else if (StringRef(")]}").contains(C) && Depth > 0)
      --Depth;
    else if (StringRef("([{").contains(C) && ++Depth > MaxBracketDepth && !Refusal)
      refuseNesting();
    copy(1);
  }

  void refuseNesting() {
    Refusal = Diagnostic{Severity::Error, &diag::BracketsTooDeep, positionAt(Out, Out.size(), ""),
                         "brackets nest more than " + utostr(MaxBracketDepth) + " deep"};
  }

  StringRef Rest;
  LegacyEncoding Legacy;
  IncludeSpeller SpellInclude;
  std::string Out;
  std::optional<Diagnostic> Refusal;
  std::vector<std::pair<size_t, std::string>> StrayCharacters;
  const char *JudgedUpTo = nullptr;
  bool LineIsLegacy = false;
  StringRef PreviousWord;
  bool InDirective = false;
  unsigned Depth = 0;
  /// The bracket depth of the launch whose statement has not ended yet.
  std::optional<unsigned> LaunchDepth;
};

} // namespace

CleanSource cleanSource(StringRef Bytes, IncludeSpeller SpellInclude) {
  if (std::optional<std::string> Text = decodeText(Bytes))
    return SourceCleaner(*Text, SpellInclude).run();
  return {
      "",
      Diagnostic{Severity::Error, &diag::BinaryFile, {}, "this is a binary file, not source code"}};
}

Position positionAt(StringRef Text, size_t Offset, std::string File) {
  StringRef Before = Text.take_front(Offset);
  return {std::move(File), static_cast<unsigned>(Before.count('\n') + 1),
          static_cast<unsigned>(Before.size() - Before.rfind('\n'))};
}

void reportUnreadable(StringRef Path, std::error_code Reason, Diagnostics &Diags) {
  if (Reason == std::errc::file_too_large)
    Diags.error(diag::FileTooLarge, {Path.str()}, "the file is larger than 64 MiB");
  else
    Diags.error(diag::UnreadableFile, {Path.str()}, "cannot read the file: " + Reason.message());
}

} // namespace cu2cl

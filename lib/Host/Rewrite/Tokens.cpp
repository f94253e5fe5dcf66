#include "Tokens.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"

using namespace llvm;

namespace cu2cl::host {
namespace {

clang::LangOptions cudaLanguage() {
  clang::LangOptions Options;
  Options.CPlusPlus = Options.CPlusPlus11 = Options.CPlusPlus14 = Options.CPlusPlus17 = true;
  Options.CUDA = Options.LineComment = Options.RawStringLiterals = true;
  return Options;
}

/// A token that directly follows a line continuation starts with it.
StringRef withoutContinuations(StringRef Spelling) {
  while (Spelling.consume_front("\\\n")) {
  }
  return Spelling;
}

TokenRun macroBody(const Directive &Line) {
  ArrayRef<RawToken> Body = ArrayRef(Line.Operands).drop_front();
  if (!Body.empty() && Body[0].Text == "(" && Body[0].Begin == Line.Operands[0].end()) {
    Body = Body.drop_until([](const RawToken &Token) { return Token.Text == ")"; });
    Body = Body.drop_front(!Body.empty());
  }
  return {Body.vec(), Line.Operands[0].Text};
}

} // namespace

std::optional<int> TokenRun::partner(int Index) const {
  auto Nesting = [&](int At) {
    StringRef Text = Tokens[At].Text;
    return int(is_contained({"(", "[", "{"}, Text)) - int(is_contained({")", "]", "}"}, Text));
  };
  int Step = Nesting(Index), Depth = 0;
  for (int At = Index; Step != 0 && At >= 0 && At < size(); At += Step)
    if ((Depth += Nesting(At)) == 0)
      return At;
  return std::nullopt;
}

LexedText::LexedText(const std::string &Source) : Text(Source), Runs(1) {
  clang::LangOptions Options = cudaLanguage();
  clang::Lexer Lexer({}, Options, Text.begin(), Text.begin(), Text.end());
  Lexer.SetCommentRetentionState(true);
  bool InDirective = false, StartsLine = true;
  clang::Token Next;
  while (Lexer.LexFromRawLexer(Next), Next.isNot(clang::tok::eof)) {
    size_t End = Lexer.getBufferLocation() - Text.begin();
    StringRef Spelling = withoutContinuations(Text.slice(End - Next.getLength(), End));
    RawToken Token{Spelling, End - Spelling.size(), Next.is(clang::tok::raw_identifier)};
    StartsLine |= Next.isAtStartOfLine();
    if (Next.is(clang::tok::comment) || Next.isLiteral())
      Prose.emplace_back(Token.Begin, End);
    if (Next.is(clang::tok::comment))
      continue;
    if (std::exchange(StartsLine, false) && (InDirective = Next.is(clang::tok::hash))) {
      Directives.push_back({"", Token.Begin, End, {}});
    } else if (!InDirective) {
      Runs[0].Tokens.push_back(Token);
    } else {
      Directive &Line = Directives.back();
      Line.End = End;
      if (Line.Keyword.empty())
        Line.Keyword = Spelling;
      else
        Line.Operands.push_back(Token);
    }
  }
  for (const Directive &Line : Directives)
    if (Line.Keyword == "define" && !Line.Operands.empty())
      Runs.push_back(macroBody(Line));
}

bool LexedText::isInProse(size_t Offset) const {
  auto Span = partition_point(Prose, [&](const auto &Span) { return Span.second <= Offset; });
  return Span != Prose.end() && Span->first <= Offset;
}

StringRef LexedText::headerName(const Directive &Line) const {
  if (Line.Keyword != "include" || Line.Operands.empty())
    return {};
  StringRef Rest = Text.substr(Line.Operands[0].Begin).split('\n').first;
  if (!Rest.starts_with("\"") && !Rest.starts_with("<"))
    return {};
  size_t Close = Rest.find(Rest.front() == '<' ? '>' : '"', 1);
  return Close == StringRef::npos ? StringRef() : Rest.take_front(Close + 1);
}

} // namespace cu2cl::host

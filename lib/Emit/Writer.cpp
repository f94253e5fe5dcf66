#include "Writer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace cu2cl::emit {
namespace {

using llvm::StringRef;

/// Deeper code is not indented further, which keeps the output's size linear.
constexpr size_t DeepestIndent = 64;

/// A space at which a line may end.
struct Break {
  size_t At;
  /// Lower is better: outer before inner, and loose operators before tight ones.
  size_t Cost;
  /// Just after the bracket that it is inside.
  std::optional<size_t> Bracket;
};

std::optional<size_t> costAfter(StringRef Word) {
  if (Word.ends_with(";"))
    return 0;
  if (Word.ends_with(","))
    return 1;
  return llvm::StringSwitch<std::optional<size_t>>(Word)
      .Cases({"?", ":"}, 2)
      .Case("||", 3)
      .Case("&&", 4)
      .Cases({"|", "^", "&", "==", "!=", "<", ">", "<=", ">="}, 5)
      .Cases({"+", "-"}, 6)
      .Cases({"*", "/", "%", "<<", ">>"}, 7)
      .Cases({"=", "+=", "-=", "*=", "/=", "|=", "^=", "&="}, 24)
      .Default(std::nullopt);
}

std::vector<Break> breaksIn(StringRef Text) {
  std::vector<Break> Breaks;
  std::vector<size_t> Open;
  size_t WordStart = 0;
  for (size_t I = 0; I < Text.size(); ++I) {
    char C = Text[I];
    if (C == '"' || C == '\'') {
      for (++I; I < Text.size() && Text[I] != C; ++I)
        I += Text[I] == '\\';
    } else if (StringRef("([{").contains(C)) {
      Open.push_back(I + 1);
    } else if (StringRef(")]}").contains(C) && !Open.empty()) {
      Open.pop_back();
    } else if (C == ' ') {
      if (std::optional<size_t> Cost = costAfter(Text.slice(WordStart, I)))
        Breaks.push_back({I, *Cost + 10 * Open.size(),
                          Open.empty() ? std::nullopt : std::optional(Open.back())});
      WordStart = I + 1;
    }
  }
  return Breaks;
}

/// A `//` comment that ends in a backslash, or in its trigraph, would swallow the next line.
std::string closedLine(StringRef Text) {
  Text = Text.rtrim();
  return Text.ends_with("\\") || Text.ends_with("?\?/") ? Text.str() + " ." : Text.str();
}

} // namespace

void Writer::add(size_t Column, StringRef Text) {
  if (std::exchange(BlankPending, false) && !Lines.empty() &&
      !StringRef(Lines.back().Text).ends_with("{") && !Text.starts_with("}"))
    Lines.emplace_back();
  Lines.push_back(
      {std::string(Text.empty() ? 0 : std::min(Column, DeepestIndent), ' ') + Text.str(), Origin});
}

void Writer::code(StringRef Text) {
  size_t Column = 2 * Depth, Start = 0;
  std::vector<Break> Breaks = fits(Text) ? std::vector<Break>() : breaksIn(Text);
  // The column of each line so far, by where in the text it starts.
  std::vector<std::pair<size_t, size_t>> Starts = {{0, Column}};
  for (llvm::ArrayRef<Break> Rest = Breaks;
       !Rest.empty() && Column + Text.size() - Start > Width;) {
    const Break *Best = &Rest.front();
    for (const Break &B :
         Rest.take_while([&](const Break &B) { return Column + B.At - Start <= Width; }))
      if (B.Cost <= Best->Cost || Best->At - Start < 12)
        Best = &B;
    add(Column, Text.slice(Start, Best->At));
    Column = 2 * Depth + 4;
    if (Best->Bracket) {
      auto [LineStart, LineColumn] = *llvm::find_if(
          llvm::reverse(Starts), [&](auto Line) { return Line.first < *Best->Bracket; });
      size_t Aligned = LineColumn + *Best->Bracket - LineStart;
      Column =
          Aligned <= Width / 2 ? Aligned : std::min(LineColumn + 4, std::max(Column, Width / 2));
    }
    Start = Best->At + 1;
    Starts.emplace_back(Start, Column);
    Rest = Rest.drop_front(Best - Rest.begin() + 1);
  }
  add(Column, Text.drop_front(Start));
}

void Writer::afterBrace(StringRef Text) {
  if (StringRef(Lines.back().Text).ltrim() != "}")
    return code(Text);
  Lines.pop_back();
  BlankPending = false;
  code("} " + Text.str());
}

void Writer::directive(StringRef Text) {
  if (Text.starts_with("#e"))
    BlankPending = false;
  add(Text.starts_with("#pragma unroll") ? 2 * Depth : 0, Text);
}

void Writer::verbatim(StringRef Text) {
  for (StringRef Line : llvm::split(Text, '\n'))
    add(0, Line);
}

void Writer::comments(llvm::ArrayRef<std::string> Comments) {
  for (StringRef Comment : Comments) {
    if (Comment.empty()) {
      blankLine();
      continue;
    }
    for (StringRef Line : llvm::split(Comment, '\n'))
      if (!Comment.starts_with("//"))
        add(2 * Depth, Line);
      else
        add(2 * Depth, closedLine(Line.starts_with("//") ? Line.str() : "// " + Line.str()));
  }
}

void Writer::trailingComment(StringRef Comment) {
  if (Comment.contains('\n'))
    comments(Comment.str());
  else if (!Comment.empty())
    Lines.back().Text += " " + closedLine(Comment);
}

void Writer::blankLine() { BlankPending = true; }

void Writer::append(const Writer &Other) {
  for (const Line &L : Other.Lines) {
    Origin = L.Origin;
    add(0, L.Text);
  }
}

} // namespace cu2cl::emit

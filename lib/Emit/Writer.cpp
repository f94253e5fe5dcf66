#include "Writer.h"
#include "Wrap.h"
#include "llvm/ADT/StringExtras.h"

namespace cu2cl::emit {
namespace {

using llvm::StringRef;

/// Deeper code is not indented further, which keeps the output's size linear.
constexpr size_t DeepestIndent = 64;

/// A `//` comment that ends in a backslash, or in its trigraph, would swallow the next line.
std::string closedLine(StringRef Text) {
  Text = Text.rtrim();
  return Text.ends_with("\\") || Text.ends_with("?\?/") ? Text.str() + " ." : Text.str();
}

/// A condition that holds for `Wanted`, given that the target is one of `Among`.
std::string conditionFor(ir::TargetSet Wanted, ir::TargetSet Among, bool Binds) {
  ir::TargetSet Nameless = target::portableTarget().Bit, Others = Among & ~Wanted;
  bool Negated = (Wanted & Nameless) ||
                 (!(Others & Nameless) && llvm::popcount(Others) < llvm::popcount(Wanted));
  std::vector<std::string> Macros;
  for (const target::Target *Each : target::targetsIn(Negated ? Others : Wanted))
    Macros.emplace_back(Each->Macro);
  std::string Any = llvm::join(Macros, " || ");
  return (Negated ? "!" : "") + (Macros.size() > 1 && (Negated || Binds) ? "(" + Any + ")" : Any);
}

} // namespace

void Writer::choose(llvm::ArrayRef<Alternative> Alternatives) {
  ir::TargetSet Outer = Live, Left = Live;
  bool Opened = false;
  for (const Alternative &Next : Alternatives) {
    Live = Next.Targets & Left;
    if (!Live)
      continue;
    std::string Test = Live == Left ? "" : conditionFor(Live, Left, !Next.Condition.empty());
    TestsTargets |= !Test.empty();
    Test += (Test.empty() || Next.Condition.empty() ? "" : " && ") + Next.Condition;
    if (!Test.empty())
      directive((std::exchange(Opened, true) ? "#elif " : "#if ") + Test);
    else if (Opened)
      directive("#else");
    if (Next.Condition.empty())
      Left &= ~Live;
    Next.Print();
  }
  Live = Outer;
  if (Opened)
    directive("#endif");
}

void Writer::add(size_t Column, StringRef Text) {
  if (std::exchange(BlankPending, false) && !Lines.empty() &&
      !StringRef(Lines.back().Text).ends_with("{") && !Text.starts_with("}"))
    Lines.emplace_back();
  Lines.push_back(
      {std::string(Text.empty() ? 0 : std::min(Column, Width * 3 / 4), ' ') + Text.str(), Origin,
       Live});
}

void Writer::code(StringRef Text) {
  for (const WrappedLine &Part : wrap(Text, std::min(2 * Depth, DeepestIndent), Width))
    add(Part.Indent, Part.Text);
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
  TestsTargets |= Other.TestsTargets;
  for (const Line &L : Other.Lines) {
    Origin = L.Origin;
    add(0, L.Text);
  }
}

} // namespace cu2cl::emit

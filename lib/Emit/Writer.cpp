#include "Writer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cu2cl::emit {
namespace {

using llvm::StringRef;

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

void Writer::only(ir::TargetSet Targets, llvm::function_ref<void()> Print) {
  llvm::SaveAndRestore Fewer(Live, ir::TargetSet(Live & Targets));
  if (Live)
    Print();
}

void Writer::appendForTargets(llvm::ArrayRef<CodeLine> More) {
  while (!More.empty()) {
    if ((More[0].Targets & Live) == Live) {
      Lines.push_back(More.consume_front());
      continue;
    }
    BlankPending = More[0].AfterBlank;
    Origin = {};
    std::vector<Alternative> Runs;
    for (ir::TargetSet Left = Live; !More.empty() && !(More[0].Targets & ~Left);) {
      ir::TargetSet Own = More[0].Targets;
      auto Run = More.take_while([&](const CodeLine &L) { return !(L.Targets & ~Own); });
      Runs.push_back({Own, [this, Run] {
                        size_t Start = Lines.size();
                        appendForTargets(Run);
                        Lines[Start].AfterBlank = false;
                      }});
      More = More.drop_front(Run.size());
      Left &= ~Own;
    }
    choose(Runs);
  }
}

void Writer::add(CodeLine::Form Kind, unsigned AtDepth, StringRef Text) {
  Lines.push_back(
      {Kind, Text.str(), Live, AtDepth, std::exchange(BlankPending, false), Origin.position()});
}

void Writer::code(StringRef Text) { add(CodeLine::Code, Depth, Text); }

void Writer::afterBrace(StringRef Text) {
  if (Lines.back().Text != "}" || !Lines.back().Trailing.empty())
    return code(Text);
  Lines.pop_back();
  BlankPending = false;
  code("} " + Text.str());
}

void Writer::directive(StringRef Text) {
  if (Text.starts_with("#e"))
    BlankPending = false;
  add(CodeLine::Verbatim, Text.starts_with("#pragma unroll") ? Depth : 0, Text);
}

void Writer::verbatim(StringRef Text) {
  for (StringRef Line : llvm::split(Text, '\n'))
    add(CodeLine::Verbatim, 0, Line);
}

void Writer::comments(llvm::ArrayRef<std::string> Comments) {
  for (StringRef Comment : Comments) {
    if (Comment.empty()) {
      blankLine();
      continue;
    }
    if (!Comment.starts_with("//")) {
      add(CodeLine::Comment, Depth, Comment);
      continue;
    }
    for (StringRef Line : llvm::split(Comment, '\n'))
      add(CodeLine::Comment, Depth,
          closedLine(Line.starts_with("//") ? Line.str() : "// " + Line.str()));
  }
}

void Writer::trailingComment(StringRef Comment) {
  if (Comment.contains('\n') || (!Comment.empty() && !Lines.back().Trailing.empty()))
    comments(Comment.str());
  else if (!Comment.empty())
    Lines.back().Trailing = closedLine(Comment);
}

void Writer::blankLine() { BlankPending = true; }

} // namespace cu2cl::emit

// Gathers one file's edits, from the plan and from its tokens, and applies them.

#include "cu2cl/Host/Rewrite.h"
#include "Launches.h"
#include "OriginalText.h"
#include "cu2cl/Support/SourceText.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cu2cl::host {
namespace {

/// The last token of the CUDA qualifier at `Index`, if there is one.
std::optional<int> qualifierEnd(const TokenRun &Run, int Index) {
  StringRef Text = Run[Index].Text;
  if (!Text.starts_with("__") || Run[Index - 1].Text == "##" || Run[Index + 1].Text == "##")
    return std::nullopt;
  if (Text == "__launch_bounds__" && Run[Index + 1].Text == "(")
    return Run.partner(Index + 1);
  if (is_contained({"__global__", "__device__", "__host__", "__constant__", "__shared__",
                    "__managed__", "__grid_constant__"},
                   Text))
    return Index;
  return std::nullopt;
}

class FileRewriter {
public:
  FileRewriter(const std::string &Clean, const RewritePlan &Plan)
      : Source(Clean), Text(Clean), Starts(lineStarts(Clean)), Plan(Plan) {}

  RewrittenSource rewrite(StringRef Bytes) {
    if (!Plan.FirstLine.empty())
      Edits.push_back({0, 0, Plan.FirstLine + "\n"});
    for (const DeviceEdit &Edit : Plan.Edits)
      addDeviceEdit(Edit);
    RewrittenSource Result;
    Result.InactiveKernels = markInactiveKernels();
    for (const TokenRun &Run : Source.Runs)
      dropQualifiers(Run);
    append_range(Edits, rewriteLaunches(Source, Plan.ConfigurationMacros));
    for (const Directive &Line : Source.Directives)
      rewriteDirective(Line);
    if (!Plan.LastLine.empty())
      Edits.push_back({Text.size(), Text.size(),
                       (Text.ends_with("\n") ? "\n" : "\n\n") + Plan.LastLine + "\n"});
    Result.Bytes = editOriginalText(Bytes, Source, outermostEdits());
    return Result;
  }

private:
  size_t offset(TextPoint Point) const {
    return Point.first > Starts.size()
               ? Text.size()
               : std::min(Text.size(), Starts[Point.first - 1] + Point.second - 1);
  }
  unsigned lineOf(size_t Offset) const { return upper_bound(Starts, Offset) - Starts.begin(); }
  size_t lineStart(size_t Offset) const { return Starts[lineOf(Offset) - 1]; }
  size_t skipBlanks(size_t Offset) const {
    return Text.size() - Text.substr(Offset).ltrim(" \t").size();
  }
  StringRef indentation(size_t Offset) const {
    return Text.slice(lineStart(Offset), skipBlanks(lineStart(Offset)));
  }

  ArrayRef<Directive> directivesBetween(size_t Begin, size_t End) const {
    ArrayRef<Directive> All = Source.Directives;
    return {partition_point(All, [&](const Directive &Line) { return Line.End <= Begin; }),
            partition_point(All, [&](const Directive &Line) { return Line.Begin < End; })};
  }
  bool isInDirective(size_t Offset) const { return !directivesBetween(Offset, Offset + 1).empty(); }

  /// Removed code may define macros, or open or close a condition, for the code after it. Then its
  /// directives stay, each on a line of its own.
  std::string lastingDirectives(size_t Begin, size_t End) const {
    std::string Kept;
    bool Matter = false;
    int Depth = 0;
    for (const Directive &Line : directivesBetween(Begin, End)) {
      bool IsMacro = Line.Keyword == "define" || Line.Keyword == "undef";
      bool Opens = Line.Keyword.starts_with("if"), Closes = Line.Keyword == "endif";
      if (Line.Begin < Begin || !(IsMacro || Opens || Closes || Line.Keyword.starts_with("el")))
        continue;
      Matter |= IsMacro || (Depth == 0 && !Opens);
      Depth += int(Opens) - int(Closes);
      Kept += (Text.slice(Line.Begin, Line.End) + "\n").str();
    }
    return Matter || Depth != 0 ? Kept : "";
  }

  /// The new text comes first, so that it lies in the branch where the old text began.
  void replace(size_t Begin, size_t End, const std::string &New) {
    std::string Directives = lastingDirectives(Begin, End);
    Edits.push_back({Begin, End, Directives.empty() ? New : New + "\n" + Directives});
  }

  void addDeviceEdit(const DeviceEdit &Edit) {
    size_t Begin = offset(Edit.Range.first), End = offset(Edit.Range.second);
    if (Edit.HostNeeds == DeviceEdit::Need::Original)
      return;
    if (Edit.HostNeeds == DeviceEdit::Need::Nothing && Edit.Declaration)
      removeDeclaration(offset(Edit.Declaration->first), offset(Edit.Declaration->second),
                        Edit.Name);
    else if (Edit.Shape == DeviceEdit::Form::Body)
      replaceBody(Begin, End, Edit.Text);
    else if (Edit.Shape == DeviceEdit::Form::Initializers)
      replace(startOfInitializers(Begin), End, ";");
    else
      replace(Begin, End, Edit.Text);
  }

  size_t startOfInitializers(size_t First) const {
    size_t Colon = First;
    do
      Colon = Text.rfind(':', Colon);
    while (Colon != StringRef::npos && Source.isInProse(Colon));
    if (Colon == StringRef::npos)
      return First;
    StringRef Before = Text.take_front(Colon).rtrim();
    return Before.ends_with(")") && !Source.isInProse(Before.size() - 1) &&
                   !isInDirective(Before.size() - 1)
               ? Before.size()
               : Colon;
  }

  void replaceBody(size_t Begin, size_t End, const std::string &Statement) {
    Replaced.insert(Begin);
    if (lineOf(Begin) == lineOf(End) || isInDirective(Begin))
      return replace(Begin, End, "{ " + Statement + " }");
    std::string Outer = indentation(End).str();
    auto First = partition_point(Source.Runs[0].Tokens,
                                 [&](const RawToken &Token) { return Token.Begin <= Begin; });
    StringRef Inner = First == Source.Runs[0].Tokens.end() ? "" : indentation(First->Begin);
    std::string Indent = Inner.size() > Outer.size() ? Inner.str() : Outer + "  ";
    Edits.push_back(
        {Begin, End,
         "{\n" + Indent + Statement + "\n" + lastingDirectives(Begin, End) + Outer + "}"});
  }

  /// Takes whole lines where it can. A comment above the declaration gets a line to describe.
  void removeDeclaration(size_t Begin, size_t End, StringRef Name) {
    size_t Start = lineStart(Begin);
    End = skipBlanks(End);
    if (skipBlanks(Start) != Begin || !Text.substr(End).starts_with("\n"))
      return replace(Begin, End, "");
    StringRef Above = Text.take_front(Start).drop_back(Start > 0).rtrim(" \t");
    if (!Above.empty() && Source.isInProse(Above.size() - 1) &&
        Source.isInProse(skipBlanks(lineStart(Above.size() - 1))))
      return replace(Begin, End, ("// (" + Name + " is device code: see the OpenCL C.)").str());
    bool BetweenBlankLines = Above.ends_with("\n") && Text.substr(End).starts_with("\n\n");
    Edits.push_back({Start, End + 1 + BetweenBlankLines, lastingDirectives(Begin, End)});
  }

  std::vector<std::pair<std::string, unsigned>> markInactiveKernels() {
    std::vector<std::pair<std::string, unsigned>> Marked;
    for (const KernelDefinition &Kernel : findKernelDefinitions(Source)) {
      if (Replaced.count(Kernel.Body))
        continue;
      Edits.push_back({Kernel.Qualifier.Begin, Kernel.Qualifier.end(), "CU2CL_UNPORTED"});
      MarkedQualifiers.insert(Kernel.Qualifier.Begin);
      Marked.emplace_back(Kernel.Name, lineOf(Kernel.Qualifier.Begin));
    }
    return Marked;
  }

  void dropQualifiers(const TokenRun &Run) {
    for (int At = 0; At < Run.size(); ++At) {
      size_t Begin = Run[At].Begin, End = Begin;
      while (Run[At].Begin == End && !MarkedQualifiers.count(End) && qualifierEnd(Run, At)) {
        At = *qualifierEnd(Run, At);
        End = skipBlanks(Run[At++].end());
      }
      if (End == Begin)
        continue;
      --At;
      if (Text.substr(End).starts_with("\n"))
        Begin = Text.take_front(Begin).rtrim(" \t").size();
      Edits.push_back({Begin, End, ""});
    }
  }

  void rewriteDirective(const Directive &Line) {
    if (auto Name = Plan.Includes.find(lineOf(Line.Begin)); Name != Plan.Includes.end())
      if (StringRef Old = Source.headerName(Line); !Old.empty())
        Edits.push_back(
            {Line.Operands[0].Begin, Line.Operands[0].Begin + Old.size(), Name->second});
    // Defining these would also send third parties' headers down their CUDA paths.
    for (const RawToken &Token : Line.Operands)
      if (Token.Text == "__CUDACC__" || Token.Text == "__NVCC__")
        Edits.push_back({Token.Begin, Token.end(), "CU2CL_MIGRATED"});
  }

  /// Edits inside code that is replaced go with it. An insertion at its start stays.
  std::vector<Replacement> outermostEdits() {
    // By start; insertions first, then the longest; and otherwise in the order they were made.
    std::multimap<std::tuple<size_t, bool, size_t>, Replacement> Sorted;
    for (Replacement &Edit : Edits)
      Sorted.emplace(std::tuple(Edit.Begin, Edit.End != Edit.Begin, Text.size() - Edit.End),
                     std::move(Edit));
    std::vector<Replacement> Kept;
    for (Replacement &Edit : make_second_range(Sorted)) {
      size_t Done = Kept.empty() ? 0 : Kept.back().End;
      if (Edit.Begin < Done && Edit.End <= Done)
        continue;
      Edit.Begin = std::max(Edit.Begin, Done);
      Kept.push_back(std::move(Edit));
    }
    return Kept;
  }

  LexedText Source;
  StringRef Text;
  std::vector<size_t> Starts;
  const RewritePlan &Plan;
  std::vector<Replacement> Edits;
  /// Where the bodies start that became stubs.
  std::set<size_t> Replaced;
  std::set<size_t> MarkedQualifiers;
};

} // namespace

SourceOutline outlineSource(StringRef Bytes) {
  std::string Clean = cleanSource(Bytes).Text;
  LexedText Source(Clean);
  SourceOutline Outline;
  for (const Directive &Line : Source.Directives) {
    if (StringRef Name = Source.headerName(Line); !Name.empty())
      Outline.Includes.emplace_back(Name.drop_front().drop_back(), Name.front() == '"');
  }
  for (const TokenRun &Run : Source.Runs)
    if (isConfigurationMacro(Run))
      Outline.ConfigurationMacros.insert(Run.MacroName.str());
  Outline.CallsOpenMP = any_of(Source.Runs[0].Tokens, [](const RawToken &Token) {
    return Token.Text.starts_with("omp_get_") || Token.Text.starts_with("omp_set_");
  });
  Outline.DefinesKernels = !findKernelDefinitions(Source).empty();
  Outline.LaunchesKernels = !rewriteLaunches(Source, {}).empty();
  return Outline;
}

RewrittenSource rewriteHostSource(StringRef Bytes, const RewritePlan &Plan) {
  CleanSource Clean = cleanSource(Bytes);
  if (Clean.Refusal)
    return {Bytes.str(), {}};
  return FileRewriter(Clean.Text, Plan).rewrite(Bytes);
}

} // namespace cu2cl::host

#include "Launches.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cu2cl::host {
namespace {

bool closesTemplate(StringRef Text) { return is_contained({">", ">>", ">>>"}, Text); }
bool closesGroup(StringRef Text) { return Text == ")" || Text == "]"; }

bool isName(const RawToken &Token) {
  return Token.IsIdentifier && !is_contained({"else", "do", "return"}, Token.Text);
}

/// Reads backwards over the postfix expression that names a kernel.
class CalleeFinder {
public:
  explicit CalleeFinder(const TokenRun &Run) : Run(Run) {}

  std::optional<int> startOf(int Last) const {
    for (std::optional<int> At = Last; At;) {
      if (closesTemplate(Run[*At].Text)) {
        At = templateName(*At);
        continue;
      }
      std::optional<int> First = closesGroup(Run[*At].Text) ? Run.partner(*At) : At;
      if (!First || (First == At && !isName(Run[*At]) && Run[*At - 1].Text != "##"))
        return std::nullopt;
      bool IsGroup = First != At;
      int Before = *First - 1 - (Run[*First - 1].Text == "template");
      StringRef Joint = Run[Before].Text;
      if (IsGroup && endsOperand(Before))
        At = Before;
      else if (is_contained({".", "->", "##"}, Joint) || (Joint == "::" && endsOperand(Before - 1)))
        At = Before - 1;
      else
        return Joint == "::" ? Before : *First;
    }
    return std::nullopt;
  }

private:
  bool endsOperand(int Index) const {
    if (Run[Index].Text != ")")
      return isName(Run[Index]) || Run[Index].Text == "]" || closesTemplate(Run[Index].Text);
    std::optional<int> Open = Run.partner(Index);
    return Open && Run[*Open + 1].Text != "void" &&
           !is_contained({"if", "constexpr", "for", "while", "switch", "_Pragma"},
                         Run[*Open - 1].Text);
  }

  /// The token before the `<` that pairs with the `>` at `Close`.
  std::optional<int> templateName(int Close) const {
    int Depth = 0;
    for (int At = Close; At >= 0 && Run[At].Text != ";"; --At) {
      StringRef Text = Run[At].Text;
      if (closesGroup(Text) || Text == "}")
        At = Run.partner(At).value_or(0);
      else if (closesTemplate(Text))
        Depth += static_cast<int>(Text.size());
      else if (Text == "<" && --Depth == 0)
        return At - 1;
    }
    return std::nullopt;
  }

  const TokenRun &Run;
};

/// The last `>>>` of the launch, since one before it can only close templates.
std::optional<int> closingChevrons(const TokenRun &Run, int Open) {
  std::optional<int> Close;
  for (int At = Open + 1; At < Run.size(); ++At) {
    StringRef Text = Run[At].Text;
    if (is_contained({";", ")", "]", "}", "<<<"}, Text) || (Close && Text == ":"))
      break;
    if (Text == ">>>")
      Close = At;
    else if (is_contained({"(", "[", "{"}, Text))
      At = Run.partner(At).value_or(Run.size());
  }
  return Close;
}

class LaunchRewriter {
public:
  LaunchRewriter(StringRef Text, const TokenRun &Run, std::vector<Replacement> &Edits)
      : Text(Text), Run(Run), Edits(Edits) {}

  void rewriteChevrons(int Open) {
    std::optional<int> Close = closingChevrons(Run, Open);
    if (!Close || Run[Open - 1].Text == "operator")
      return;
    if (Open == 0 && isConfigurationMacro(Run)) {
      Edits.push_back({Run[Open].Begin, Run[Open].end(), " "});
      Edits.push_back({Run[*Close].Begin, Run[*Close].end(), ""});
    } else if (openLaunch(Open, Run[Open].end())) {
      Edits.push_back({startOfBlanks(Run[*Close].Begin), Run[*Close].end(), ")"});
    }
  }

  void rewriteMacroUse(int Name) {
    // One group after the name holds the kernel's arguments; of two, the first is the macro's.
    int Last = Run[Name + 1].Text == "(" ? Run.partner(Name + 1).value_or(Name) : Name;
    if (Run[Last + 1].Text != "(")
      Last = Name;
    if (openLaunch(Name, Run[Name].Begin))
      Edits.push_back({Run[Last].end(), Run[Last].end(), ")"});
  }

private:
  /// Blanks that indent a line are layout, and stay.
  size_t startOfBlanks(size_t Offset) const {
    StringRef Before = Text.take_front(Offset).rtrim(" \t");
    return Before.ends_with("\n") ? Offset : Before.size();
  }

  bool openLaunch(int Configuration, size_t FirstSize) {
    std::optional<int> First = CalleeFinder(Run).startOf(Configuration - 1);
    if (!First)
      return false;
    // A comma would split the macro's argument, and a macro's parameter may expand to one.
    bool Wrap = !Run.MacroName.empty() ||
                Text.slice(Run[*First].Begin, Run[Configuration].Begin).contains(',');
    StringRef After = Text.substr(FirstSize).ltrim(" \t");
    Edits.push_back(
        {Run[*First].Begin, Run[*First].Begin, Wrap ? "CU2CL_LAUNCH((" : "CU2CL_LAUNCH("});
    Edits.push_back({startOfBlanks(Run[Configuration].Begin), Text.size() - After.size(),
                     std::string(Wrap ? ")," : ",") + (After.starts_with("\n") ? "" : " ")});
    return true;
  }

  StringRef Text;
  const TokenRun &Run;
  std::vector<Replacement> &Edits;
};

std::optional<KernelDefinition> definitionAt(const TokenRun &Run, int Qualifier) {
  StringRef Name;
  for (int At = Qualifier + 1; At < Run.size() && Run[At].Text != ";"; ++At) {
    if (Run[At].Text == "{")
      return KernelDefinition{Run[Qualifier], Name, Run[At].Begin};
    if (Run[At].Text != "(")
      continue;
    if (int Start = CalleeFinder(Run).startOf(At - 1).value_or(At - 1);
        !is_contained({"__launch_bounds__", "__attribute__", "noexcept"}, Run[Start].Text))
      Name = Run[Start].Text;
    At = Run.partner(At).value_or(Run.size());
  }
  return std::nullopt;
}

} // namespace

bool isConfigurationMacro(const TokenRun &Run) {
  return !Run.MacroName.empty() && Run[0].Text == "<<<" && Run[Run.size() - 1].Text == ">>>";
}

std::vector<Replacement> rewriteLaunches(const LexedText &Source,
                                         const std::set<std::string> &ConfigurationMacros) {
  std::vector<Replacement> Edits;
  for (const TokenRun &Run : Source.Runs) {
    LaunchRewriter Rewriter(Source.Text, Run, Edits);
    for (int At = 0; At < Run.size(); ++At)
      if (Run[At].Text == "<<<")
        Rewriter.rewriteChevrons(At);
      else if (Run[At].IsIdentifier && ConfigurationMacros.count(Run[At].Text.str()))
        Rewriter.rewriteMacroUse(At);
  }
  return Edits;
}

std::vector<KernelDefinition> findKernelDefinitions(const LexedText &Source) {
  std::vector<KernelDefinition> Found;
  for (const TokenRun &Run : Source.Runs)
    for (int At = 0; At < Run.size(); ++At)
      if (Run[At].Text == "__global__")
        if (std::optional<KernelDefinition> Definition = definitionAt(Run, At))
          Found.push_back(*Definition);
  return Found;
}

} // namespace cu2cl::host

#include "Conditions.h"
#include "Directives.h"
#include "llvm/ADT/StringExtras.h"

#include <set>

namespace cu2cl::splitting {
namespace {

using llvm::StringRef;

/// One condition of the template, as the instances decided it.
struct Site {
  const ir::Decision *Model = nullptr;
  Members Known, Holds;
  std::map<std::string, std::map<unsigned, int64_t>> Terms;
  /// It stands for several conditions, as in a macro.
  bool IsAmbiguous = false;
};

Members intersection(Members A, const Members &B) { return A &= B; }
bool hasAll(const Members &Whole, const Members &Some) { return !Some.test(Whole); }

std::string negated(StringRef Test) {
  bool IsOperand = !Test.contains(' ');
  return IsOperand && Test.starts_with("!") ? Test.drop_front().str()
         : IsOperand                        ? "!" + Test.str()
                                            : "!(" + Test.str() + ")";
}

/// A test of a number that holds for `In` and not for `Out`.
std::string numberTest(const std::string &Name, const std::set<int64_t> &In,
                       const std::set<int64_t> &Out) {
  auto With = [&](const char *Operator, int64_t Number) {
    return Name + Operator + std::to_string(Number);
  };
  if (In.size() == 1 && Out.size() == 1 && *In.begin() + *Out.begin() == 1 &&
      *In.begin() * *Out.begin() == 0)
    return *In.begin() ? Name : "!" + Name;
  if (In.size() > 1 && *In.begin() > *Out.rbegin())
    return With(" > ", *Out.rbegin());
  if (In.size() > 1 && *In.rbegin() < *Out.begin())
    return With(" < ", *Out.begin());
  return llvm::join(llvm::map_range(In, [&](int64_t Number) { return With(" == ", Number); }),
                    " || ");
}

class GuardFinder {
public:
  GuardFinder(const Table &All, Symbols &Macros)
      : All(All), Macros(Macros), Everyone(All.Instances.size(), true) {
    for (auto [Index, Instance] : llvm::enumerate(All.Instances))
      for (const ir::Decision &D : Instance->Template.Decisions)
        note(Index, D);
  }

  std::vector<GuardedLine> lines() {
    std::vector<GuardedLine> Lines;
    for (const Row &R : All.Rows) {
      Members Own = All.membersOf(R);
      GuardedLine &Next =
          Lines.emplace_back(GuardedLine{R.line(), branchesAround(pointOf(R.line()), Own)});
      Next.Line.Text = Macros.textOf(R);
      while (contextOf(Next.Guards) != Own)
        Next.Guards.push_back(narrow(contextOf(Next.Guards), Own, R.line().Origin.Line));
    }
    for (const auto &[At, S] : Sites)
      for (bool Side : {true, false})
        addErrorIfUntaken(S, Side, Lines);
    return Lines;
  }

  /// Puts in front the definitions that take fewer lines here than in each instantiation.
  void addDerivations(std::vector<GuardedLine> &Lines) {
    std::vector<GuardedLine> Front;
    for (const Symbols::Derivation &Each : Macros.derivations()) {
      std::vector<GuardedLine> Own;
      size_t Saved = 0, Spent = 1;
      std::vector<std::string> Deciding = parametersThatTellApart(Each);
      for (const auto &[Needing, Definitions] : Each.Cases) {
        std::vector<Guard> Guards;
        for (const std::string &Name : Deciding)
          if (Members Alike = withValuesOf(Name, Needing, contextOf(Guards));
              Alike != contextOf(Guards)) {
            Guards.push_back(guardOf(Name, Alike, contextOf(Guards)));
            Guards.back().IsExact = true;
          }
        bool IsAlone = llvm::count_if(Each.Cases, [&](const auto &Case) {
                         return Case.first.anyCommon(contextOf(Guards));
                       }) == 1;
        Saved += Needing.count() * Definitions.size();
        Spent +=
            IsAlone ? Guards.size() + Definitions.size() : Everyone.size() * Definitions.size();
        for (const std::string &Text : Definitions)
          Own.push_back(
              {{CodeLine::Verbatim, Text, target::TargetSet(~0), 0, Own.empty()}, Guards});
      }
      if (Spent >= Saved)
        continue;
      Macros.markDerived(Each);
      llvm::append_range(Front, Own);
    }
    Lines[0].Line.AfterBlank = !Front.empty();
    Lines.insert(Lines.begin(), Front.begin(), Front.end());
  }

  const Members &everyone() const { return Everyone; }

private:
  void note(unsigned Index, const ir::Decision &D) {
    Members Nobody(Everyone.size());
    Site &S = Sites.try_emplace(D.At, Site{&D, Nobody, Nobody}).first->second;
    S.IsAmbiguous |=
        S.Model->Condition != D.Condition || (S.Known[Index] && S.Holds[Index] != D.Holds);
    S.Known.set(Index);
    S.Holds[Index] = D.Holds;
    for (const ir::Term &T : D.Terms)
      S.IsAmbiguous |= S.Terms[T.Name].try_emplace(Index, *T.Number).first->second != *T.Number;
  }

  const Members &contextOf(const std::vector<Guard> &Guards) const {
    return Guards.empty() ? Everyone : Guards.back().Passing;
  }

  /// None if the site is not decided for all of `Context`.
  std::optional<Guard> guardOf(const Site &S, bool Side, const Members &Context) {
    if (S.IsAmbiguous || !hasAll(S.Known, Context))
      return std::nullopt;
    std::string &Text = Tests[&S];
    StringRef Condition = S.Model->Condition;
    if (const char *Done = Condition.begin(); Text.empty()) {
      forEachWord(Condition, [&](StringRef Word) {
        Text.append(std::exchange(Done, Word.end()), Word.begin());
        Text += Macros.term(Word.str(), S.Terms.at(Word.str()));
      });
      Text.append(Done, Condition.end());
    }
    return Guard{intersection(Side ? S.Holds : Members(S.Holds).flip(), Context),
                 Side ? Text : negated(Text), &S, !Side};
  }

  std::vector<Guard> branchesAround(ir::Point At, const Members &Own) {
    std::vector<Guard> Guards;
    for (const auto &[Start, S] : Sites)
      for (bool Side : {true, false})
        if (covers(Side ? S.Model->Then : S.Model->Else, At))
          if (std::optional<Guard> G = guardOf(S, Side, contextOf(Guards));
              G && hasAll(G->Passing, Own))
            Guards.push_back(std::move(*G));
    return Guards;
  }

  /// The parameter in which as few others as can be are like `Own`, and those, if not all are.
  std::optional<std::pair<std::string, Members>> bestParameter(const Members &Context,
                                                               const Members &Own) const {
    std::optional<std::pair<std::string, Members>> Best;
    for (const ir::Term &Parameter : All.Instances[Own.find_first()]->Template.Arguments)
      if (Members Alike = withValuesOf(Parameter.Name, Own, Context);
          Alike.count() < (Best ? Best->second : Context).count())
        Best = {Parameter.Name, Alike};
    return Best;
  }

  Guard guardOf(const std::string &Parameter, const Members &Passing, const Members &Context) {
    std::string Test = parameterTest(Parameter, Passing, Context);
    return {Passing, Test, nullptr, Test[0] == '!'};
  }

  /// In the template's order, so that all cases nest their tests alike.
  std::vector<std::string> parametersThatTellApart(const Symbols::Derivation &Each) const {
    std::set<std::string> Found;
    for (const auto &Case : Each.Cases)
      for (auto Best = bestParameter(Everyone, Case.first); Best;
           Best = bestParameter(Best->second, Case.first))
        Found.insert(Best->first);
    std::vector<std::string> InOrder;
    for (const ir::Term &Parameter : All.Instances[0]->Template.Arguments)
      if (Found.erase(Parameter.Name))
        InOrder.push_back(Parameter.Name);
    return InOrder;
  }

  /// A guard that all of `Own` pass, and not all of `Context`.
  Guard narrow(const Members &Context, const Members &Own, unsigned Line) {
    // A statement with a `?:` starts a little before it.
    constexpr unsigned StatementLines = 4;
    auto Exactly = [&](bool Near) -> std::optional<Guard> {
      for (const auto &[At, S] : Sites)
        for (bool Side : {true, false})
          if (std::optional<Guard> G = Near && At.first - Line >= StatementLines
                                           ? std::nullopt
                                           : guardOf(S, Side, Context);
              G && G->Passing == Own)
            return G;
      return std::nullopt;
    };
    std::optional<Guard> Found = Exactly(/*Near=*/true);
    auto Best = bestParameter(Context, Own);
    if (!Found && !(Best && Best->second == Own))
      Found = Exactly(/*Near=*/false);
    return Found  ? *Found
           : Best ? guardOf(Best->first, Best->second, Context)
                  : Guard{Own, flag("VARIANT", Own)};
  }

  const ir::Term *argumentOf(unsigned Index, const std::string &Name) const {
    const std::vector<ir::Term> &Arguments = All.Instances[Index]->Template.Arguments;
    auto Found =
        llvm::find_if(llvm::reverse(Arguments), [&](const ir::Term &T) { return T.Name == Name; });
    return Found == Arguments.rend() ? nullptr : &*Found;
  }

  /// Those of `Context` whose argument is that of one of `Own`.
  Members withValuesOf(const std::string &Name, const Members &Own, const Members &Context) const {
    std::set<std::pair<std::optional<int64_t>, std::string>> Values;
    std::set<std::optional<std::string>> Suffixes;
    for (unsigned Index : Context.set_bits()) {
      const ir::Term *T = argumentOf(Index, Name);
      if (!T)
        return Context;
      Suffixes.insert(T->Number ? std::optional(T->Word) : std::nullopt);
      if (Own[Index])
        Values.emplace(T->Number, T->Word);
    }
    // Numbers of several types do not compare as they read.
    if (Suffixes.size() > 1)
      return Context;
    Members Alike(Context.size());
    for (unsigned Index : Context.set_bits())
      Alike[Index] = Values.count({argumentOf(Index, Name)->Number, argumentOf(Index, Name)->Word});
    return Alike;
  }

  std::string parameterTest(const std::string &Name, const Members &Passing,
                            const Members &Context) {
    std::map<unsigned, int64_t> Numbers;
    std::set<int64_t> In, Out;
    std::map<std::string, Members> Words;
    for (unsigned Index : Context.set_bits()) {
      const ir::Term &T = *argumentOf(Index, Name);
      if (T.Number)
        (Passing[Index] ? In : Out).insert(Numbers[Index] = *T.Number);
      else if (Passing[Index])
        Words.try_emplace(T.Word, Context.size());
    }
    if (!Numbers.empty())
      return numberTest(Macros.term(Name, Numbers), In, Out);
    std::vector<std::string> Flags;
    for (auto &[Word, Having] : Words) {
      for (unsigned Index : Everyone.set_bits())
        Having[Index] = argumentOf(Index, Name) && argumentOf(Index, Name)->Word == Word;
      Flags.push_back(flag(Name + "_is_" + Word, Having));
    }
    return llvm::join(Flags, " || ");
  }

  std::string flag(const std::string &Name, const Members &Having) {
    std::map<unsigned, int64_t> Numbers;
    for (unsigned Index : Everyone.set_bits())
      Numbers[Index] = Having[Index];
    return Macros.term(Name, Numbers);
  }

  /// Whoever adds an instantiation must learn that the branch's code is not here.
  void addErrorIfUntaken(const Site &S, bool Side, std::vector<GuardedLine> &Lines) {
    ir::Point Start = (Side ? S.Model->Then : S.Model->Else).first;
    std::vector<Guard> Guards = branchesAround(S.Model->At, S.Known);
    std::optional<Guard> Own = guardOf(S, Side, contextOf(Guards));
    if (!Start.first || !Own || Own->Passing.any())
      return;
    Guards.push_back(std::move(*Own));
    auto Next = std::find_if(Lines.begin(), std::prev(Lines.end()),
                             [&](const GuardedLine &L) { return pointOf(L.Line) > Start; });
    auto IsOtherSide = [&](const GuardedLine &L) {
      return llvm::any_of(L.Guards, [&](const Guard &G) { return G.Branch == &S; });
    };
    if (auto Last = llvm::find_if(llvm::reverse(Lines), IsOtherSide); Last != Lines.rend())
      Next = Side ? llvm::find_if(Lines, IsOtherSide) : Last.base();
    CodeLine Error{
        CodeLine::Verbatim,
        "#error \"this branch was not translated: name such an instantiation with --instantiate\"",
        Lines.back().Line.Targets};
    Error.Origin = {Lines.back().Line.Origin.File, Start.first, Start.second};
    Lines.insert(Next, {Error, Guards});
  }

  const Table &All;
  Symbols &Macros;
  Members Everyone;
  std::map<ir::Point, Site> Sites;
  std::map<const Site *, std::string> Tests;
};

} // namespace

std::vector<CodeLine> linesWithConditions(const Table &All, Symbols &Macros) {
  GuardFinder Finder(All, Macros);
  std::vector<GuardedLine> Lines = Finder.lines();
  Finder.addDerivations(Lines);
  return withDirectives(Lines, Finder.everyone());
}

} // namespace cu2cl::splitting

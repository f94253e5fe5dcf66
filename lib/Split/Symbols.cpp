#include "Symbols.h"
#include "llvm/ADT/StringExtras.h"

namespace cu2cl::splitting {
namespace {

using llvm::StringRef;

constexpr char Delimiter = 4;

std::string reference(size_t Index) { return Delimiter + std::to_string(Index) + Delimiter; }

std::string replaceSymbols(StringRef Text, llvm::function_ref<std::string(size_t)> Name) {
  std::string Result;
  bool IsSymbol = true;
  for (StringRef Piece : llvm::split(Text, Delimiter))
    Result += (IsSymbol = !IsSymbol) ? Name(std::stoul(Piece.str())) : Piece.str();
  return Result;
}

/// The digits of a small whole number, which an assignment converts exactly to any type.
std::optional<std::string> wholeNumber(StringRef Literal) {
  StringRef Digits = Literal.rtrim("uULf");
  Digits.consume_back(".0");
  bool IsSmall = Digits.size() == 1 && llvm::isDigit(Digits[0]);
  return IsSmall ? std::optional(Digits.str()) : std::nullopt;
}

std::string literal(int64_t Number, const std::string &Suffix = "") {
  std::string Text = std::to_string(Number) + Suffix;
  return Number < 0 ? "(" + Text + ")" : Text;
}

/// As a macro's definition, which the preprocessor can also compute with.
std::string asValue(const Slot &S) {
  if (S.Is == Slot::Number && (S.Text == "true" || S.Text == "false"))
    return S.Text == "true" ? "1" : "0";
  return S.Is == Slot::Number && S.Text[0] == '-' ? "(" + S.Text + ")"
                                                  : StringRef(S.Text).rtrim().str();
}

template <class Map> bool isSubset(const Map &Some, const Map &Whole) {
  return llvm::all_of(Some, [&](const auto &Entry) {
    auto Found = Whole.find(Entry.first);
    return Found != Whole.end() && Found->second == Entry.second;
  });
}

std::string firstWord(StringRef Text) {
  std::string First;
  forEachWord(Text, [&](StringRef Word) {
    if (First.empty() && !llvm::is_contained({"const", "restrict", "volatile"}, Word))
      First = Word.trim('_');
  });
  return First;
}

std::string lastWord(StringRef Text) {
  std::string Last;
  forEachWord(Text, [&](StringRef Word) { Last = Word.trim('_'); });
  return Last;
}

std::string suffixed(const std::string &Word, const char *Suffix, const char *Alone) {
  return Word.empty() ? Alone : Word + "_" + Suffix;
}

} // namespace

Symbols::Symbols(const Table &All, const Vocabulary &Words) : All(All), Words(Words) {
  llvm::StringMap<size_t> Parameters;
  for (auto [Index, Instance] : llvm::enumerate(All.Instances))
    for (const ir::Term &Argument : Instance->Template.Arguments) {
      auto [Entry, IsNew] = Parameters.try_emplace(Argument.Name, List.size());
      if (IsNew)
        List.push_back({Symbol::Parameter, Argument.Name});
      if (Argument.Number) {
        List[Entry->second].Values[Index] = literal(*Argument.Number, Argument.Word);
        Numbers[Entry->second][Index] = *Argument.Number;
      }
    }
  // Only the code says what a type is called.
  for (const Row &R : All.Rows)
    for (auto [Index, Own] : R.Cells)
      for (const Slot &S : Own->Slots)
        if (auto Found = Parameters.find(S.Parameter);
            S.Is == Slot::Type && Found != Parameters.end())
          List[Found->second].Values.try_emplace(Index, S.Text);
}

std::string Symbols::term(const std::string &Name, const std::map<unsigned, int64_t> &Given) {
  for (const auto &[Index, Own] : Numbers)
    if (List[Index].Name == Name && isSubset(Given, Own))
      return reference(Index);
  Values Texts;
  for (auto [Instance, Number] : Given)
    Texts[Instance] = literal(Number);
  return other(Symbol::Flag, Name, Texts, /*AnyName=*/false);
}

std::optional<size_t> Symbols::parameterFor(const Row &R, size_t Position,
                                            const Values &Texts) const {
  bool Differs = !llvm::all_equal(llvm::make_second_range(Texts));
  std::optional<size_t> Alike;
  for (auto [Index, S] : llvm::enumerate(List)) {
    if (S.Is != Symbol::Parameter || !isSubset(Texts, S.Values))
      continue;
    if (llvm::any_of(R.Cells, [&, &Name = S.Name](auto Cell) {
          return Cell.second->Slots[Position].Parameter == Name;
        }))
      return Index;
    if (Differs && !Alike)
      Alike = Index;
  }
  return Alike;
}

/// `float_alias` and `int_alias` are `T_alias`.
std::string Symbols::nameAfterParameter(const Values &Texts) const {
  for (const Symbol &S : List) {
    llvm::StringSet<> Patterns;
    for (const auto &[Index, Text] : Texts) {
      auto Value = S.Values.find(Index);
      size_t At = S.Is == Symbol::Parameter && Value != S.Values.end() ? Text.find(Value->second)
                                                                       : Text.npos;
      Patterns.insert(At == Text.npos
                          ? ""
                          : Text.substr(0, At) + S.Name + Text.substr(At + Value->second.size()));
    }
    if (Patterns.size() == 1 && !Patterns.contains(""))
      return Patterns.begin()->getKey().str();
  }
  return "";
}

std::string Symbols::proposeName(const Row &R, size_t Position, const Values &Texts) const {
  const Shape &Model = R.model();
  Slot::Sort Is = Model.Slots[Position].Is;
  if (Is == Slot::Qualifiers)
    return suffixed(firstWord(Model.Fixed[Position + 2]), "space", "pointer_space");
  if (Is == Slot::Number) {
    StringRef Before = StringRef(Model.Fixed[Position]).rtrim();
    return Before.ends_with("[") || Before.ends_with(" =")
               ? suffixed(lastWord(Before), Before.ends_with("[") ? "size" : "value", "number")
               : "number";
  }
  llvm::StringSet<> Stems;
  for (const auto &[Index, Text] : Texts) {
    const Part *Named = Words.declared(Text);
    Stems.insert(Named && !Named->Stem.empty() && Named->Is != Part::Enumerator ? Named->Stem
                                                                                : Text);
  }
  if (Stems.size() == 1)
    return Stems.begin()->getKey().str();
  if (std::string Name = nameAfterParameter(Texts); !Name.empty())
    return Name;
  if (Is == Slot::Type)
    return suffixed(firstWord(Model.Fixed[Position + 1]), "type", "value_type");
  auto Shortest = llvm::min_element(Stems.keys(), [](StringRef A, StringRef B) {
    return std::pair(A.size(), A) < std::pair(B.size(), B);
  });
  return suffixed((*Shortest).trim('_').str(), "variant", "variant");
}

std::string Symbols::other(Symbol::Sort Is, const std::string &Name, const Values &Texts,
                           bool AnyName) {
  for (auto [Index, S] : llvm::enumerate(List)) {
    if (S.Is == Symbol::Parameter || (S.Is == Symbol::Flag) != (Is == Symbol::Flag))
      continue;
    Values Both = S.Values;
    Both.insert(Texts.begin(), Texts.end());
    if (S.Name == Name ? isSubset(Texts, Both) : AnyName && isSubset(Texts, S.Values)) {
      S.Values = std::move(Both);
      return reference(Index);
    }
  }
  List.push_back({Is, Name, Texts});
  return reference(List.size() - 1);
}

std::string Symbols::slot(const Row &R, size_t Position) {
  const Slot &Model = R.model().Slots[Position];
  Values Texts;
  for (auto [Index, Own] : R.Cells)
    Texts[Index] = asValue(Own->Slots[Position]);
  if (std::optional<size_t> Parameter = parameterFor(R, Position, Texts))
    return reference(*Parameter);
  if (llvm::all_equal(llvm::make_second_range(Texts)))
    return Model.Text;
  const Shape &Line = R.model();
  if (std::optional<std::string> Digits = wholeNumber(Model.Text);
      Digits && StringRef(Line.Fixed[Position]).ends_with(" = ") &&
      Line.Fixed[Position + 1] == ";" &&
      llvm::all_of(Texts, [&](const auto &Entry) { return wholeNumber(Entry.second) == Digits; }))
    return *Digits;
  std::string Common;
  if (Model.Is == Slot::Qualifiers) {
    for (StringRef Word : {"volatile", "const"})
      if (llvm::all_of(
              Texts, [&](const auto &Entry) { return StringRef(Entry.second).ends_with(Word); })) {
        Common.insert(0, " " + Word.str());
        for (auto &[Index, Text] : Texts)
          Text = StringRef(Text).drop_back(Word.size()).rtrim().str();
      }
    Common += " ";
  }
  bool IsOwn = llvm::all_of(
      Texts, [&](const auto &Entry) { return Entry.second == All.Instances[Entry.first]->Name; });
  return other(IsOwn ? Symbol::OwnName : Symbol::Other, proposeName(R, Position, Texts), Texts,
               /*AnyName=*/Model.Is != Slot::Number) +
         Common;
}

std::string Symbols::textOf(const Row &R) {
  const Shape &Model = R.model();
  std::string Text = Model.Fixed[0];
  for (size_t Position = 0; Position < Model.Slots.size(); ++Position)
    Text += slot(R, Position) + Model.Fixed[Position + 1];
  return Text;
}

std::vector<Symbols::Derivation> Symbols::derivations() const {
  std::vector<Derivation> Found;
  for (auto [Index, S] : llvm::enumerate(List)) {
    if (S.Is != Symbol::Other)
      continue;
    Derivation Own{{Index}};
    llvm::StringMap<size_t> Places;
    for (const auto &[Instance, Value] : S.Values) {
      auto [Entry, IsNew] = Places.try_emplace(Value, Own.Cases.size());
      if (IsNew)
        Own.Cases.push_back({Members(All.Instances.size()),
                             {"#define " + reference(Index) + (Value.empty() ? "" : " " + Value)}});
      Own.Cases[Entry->second].first.set(Instance);
    }
    auto Alike = llvm::find_if(Found, [&](const Derivation &Other) {
      return llvm::equal(llvm::make_first_range(Other.Cases), llvm::make_first_range(Own.Cases));
    });
    if (Alike == Found.end()) {
      Found.push_back(std::move(Own));
      continue;
    }
    Alike->Defined.push_back(Index);
    for (auto [Ours, Theirs] : llvm::zip(Alike->Cases, Own.Cases))
      Ours.second.push_back(Theirs.second[0]);
  }
  return Found;
}

void Symbols::markDerived(const Derivation &Done) {
  for (size_t Index : Done.Defined)
    List[Index].IsDerived = true;
}

void Symbols::assignNames(std::vector<CodeLine> &Lines) {
  for (const CodeLine &L : Lines)
    if (L.Kind != CodeLine::Comment)
      replaceSymbols(L.Text, [&](size_t Index) {
        List[Index].IsUsed = true;
        return "";
      });
  llvm::StringSet<> Taken;
  for (const CodeLine &L : Lines)
    if (L.Kind != CodeLine::Comment && !StringRef(L.Text).starts_with("#define "))
      forEachWord(L.Text, [&](StringRef Word) { Words.addExpanded(Word, Taken); });
  // A macro's value can be its own name, which is not expanded again.
  std::vector<llvm::StringSet<>> InValues(List.size());
  for (auto [S, Own] : llvm::zip(List, InValues))
    for (const auto &[Index, Text] : S.Values)
      forEachWord(Text, [&, &Found = Own](StringRef Word) { Words.addExpanded(Word, Found); });
  for (const Symbol *Used : used()) {
    size_t Index = Used - List.data();
    auto IsFree = [&](const std::string &Name) {
      return Words.isFreeForMacro(Name) && !Taken.contains(Name) &&
             llvm::none_of(llvm::enumerate(InValues), [&](auto Entry) {
               return Entry.index() != Index && Entry.value().contains(Name);
             });
    };
    std::string Plain = StringRef(Used->Name).trim('_').str();
    std::replace_if(Plain.begin(), Plain.end(), [](char C) { return !llvm::isAlnum(C); }, '_');
    if (Plain.empty() || !llvm::isAlpha(Plain[0]) ||
        StringRef(Plain).starts_with_insensitive("cl_"))
      Plain.insert(0, "v");
    std::string Name = IsFree(Plain)               ? Plain
                       : Used->Is == Symbol::Other ? "other_" + Plain
                                                   : Plain + "_";
    for (unsigned Number = 2; !IsFree(Name); ++Number)
      Name = Plain + "_" + std::to_string(Number);
    Taken.insert(List[Index].Name = Name);
  }
  for (CodeLine &L : Lines)
    if (L.Kind != CodeLine::Comment)
      L.Text = replaceSymbols(L.Text, [&](size_t Index) { return List[Index].Name; });
}

std::vector<const Symbol *> Symbols::used() const {
  std::vector<const Symbol *> Used;
  for (const Symbol &S : List)
    if (S.IsUsed)
      Used.push_back(&S);
  llvm::stable_sort(Used, [](const Symbol *A, const Symbol *B) { return A->Is < B->Is; });
  return Used;
}

} // namespace cu2cl::splitting

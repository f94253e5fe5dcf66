#include "Shape.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace cu2cl::splitting {
namespace {

using llvm::StringRef;

bool isWordPart(char C) { return llvm::isAlnum(C) || C == '_'; }

StringRef takeToken(StringRef &Code) {
  size_t Length = 1;
  if (Code[0] == ParameterStart) {
    Length = Code.find(ParameterEnd) + 1;
  } else if (Code[0] == '"' || Code[0] == '\'') {
    while (Code[Length] != Code[0])
      Length += Code[Length] == '\\' ? 2 : 1;
    ++Length;
  } else if (llvm::isDigit(Code[0]) ||
             (Code.size() > 1 && Code[0] == '.' && llvm::isDigit(Code[1]))) {
    while (Length < Code.size() && (isWordPart(Code[Length]) || Code[Length] == '.' ||
                                    (StringRef("+-").contains(Code[Length]) &&
                                     StringRef("eEpP").contains(Code[Length - 1]))))
      ++Length;
  } else if (isWordPart(Code[0])) {
    Length = Code.take_while(isWordPart).size();
  }
  StringRef Token = Code.take_front(Length);
  Code = Code.drop_front(Length);
  return Token;
}

std::optional<Slot::Sort> sortOf(StringRef Token, StringRef Before, StringRef After,
                                 const Vocabulary &Words) {
  if (Token.find_first_of("0123456789") < 2 && !llvm::isAlpha(Token[0]) && Token[0] != '_' &&
      Token[0] != '"')
    return Slot::Number;
  if (Token == "true" || Token == "false" || Token[0] == '\'')
    return Slot::Number;
  if (!isWordPart(Token[0]) || Before.ends_with(".") || Before.ends_with("->"))
    return std::nullopt;
  if (Words.isType(Token))
    return Slot::Type;
  bool IsCalled = After.starts_with("(") && !Token.starts_with("__") &&
                  !llvm::is_contained({"sizeof", "aligned", "volatile"}, Token);
  return IsCalled || Words.declared(Token) ? std::optional(Slot::Name) : std::nullopt;
}

/// Takes them off the end of the text.
std::string takeQualifiers(std::string &Text) {
  StringRef Rest = Text;
  for (StringRef Word : {"volatile ", "const ", "__constant ", "__local ", "__global "})
    if (Rest.ends_with(Word) &&
        (Rest.size() == Word.size() || !isWordPart(Rest.drop_back(Word.size()).back())))
      Rest = Rest.drop_back(Word.size());
  std::string Qualifiers = Text.substr(Rest.size());
  Text.resize(Rest.size());
  return Qualifiers;
}

} // namespace

Shape::Shape(const CodeLine &L, const Vocabulary &Words) : Line(&L) {
  if (L.Kind != CodeLine::Code) {
    Fixed[0] = L.Text;
    return;
  }
  // A helper that is a macro may paste an argument, which another macro must then not stand for.
  std::vector<bool> InHelper = {false};
  StringRef Previous;
  for (StringRef Rest = L.Text; !Rest.empty();) {
    StringRef Token = takeToken(Rest), Parameter;
    if (Token == "(")
      InHelper.push_back(Previous.starts_with("CU2CL_"));
    else if (Token == ")" && InHelper.size() > 1)
      InHelper.pop_back();
    Previous = Token;
    if (Token.consume_front(StringRef(&ParameterStart, 1)))
      std::tie(Parameter, Token) = Token.drop_back().split(ParameterValue);
    std::optional<Slot::Sort> Is = sortOf(Token, Fixed.back(), Rest, Words);
    if (!Parameter.empty() && Is != Slot::Type)
      Is = Slot::Number;
    bool MayBePasted =
        InHelper.back() && (Rest.starts_with(",") || Rest.starts_with(")")) &&
        (StringRef(Fixed.back()).ends_with("(") || StringRef(Fixed.back()).ends_with(", "));
    if (!Is || MayBePasted) {
      Fixed.back() += Token;
      continue;
    }
    if (Is == Slot::Type) {
      Slots.push_back({Slot::Qualifiers, takeQualifiers(Fixed.back())});
      Fixed.emplace_back();
    }
    Slots.push_back({*Is, Token.str(), Parameter.str()});
    Fixed.emplace_back();
  }
}

std::string Shape::key() const {
  std::string Key = llvm::formatv("{0} {1} {2} {3} {4} {5}\n", int(Line->Kind), Line->Depth,
                                  unsigned(Line->Targets), Line->Origin.Line, Line->Origin.Column,
                                  Line->Trailing);
  for (auto [Text, Next] : llvm::zip(Fixed, Slots))
    Key += Text + ParameterStart + char(Next.Is);
  return Key + Fixed.back();
}

} // namespace cu2cl::splitting

#include "Parser.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/bit.h"

namespace cu2cl::ptx {
namespace {

using llvm::StringRef;

class Parser {
public:
  explicit Parser(StringRef Text) : Rest(Text) {}

  std::vector<Instruction> instructions() {
    std::vector<Instruction> All;
    for (skipBlanks(); !Rest.empty(); skipBlanks()) {
      if (take(";"))
        continue;
      Instruction &Next = All.emplace_back();
      Next.Text = Rest.take_until([](char C) { return C == ';' || C == '\n'; }).trim();
      if (!instruction(Next)) {
        Next.Words.clear();
        Rest = Rest.split(';').second;
      }
    }
    return All;
  }

private:
  void skipBlanks() {
    for (Rest = Rest.ltrim(); Rest.starts_with("//") || Rest.starts_with("/*"); Rest = Rest.ltrim())
      Rest = Rest.drop_front(2).split(Rest[1] == '/' ? "\n" : "*/").second;
  }

  bool take(StringRef Token) {
    skipBlanks();
    return Rest.consume_front(Token);
  }

  StringRef word(StringRef AlsoAllowed) {
    skipBlanks();
    StringRef Word = Rest.take_while(
        [&](char C) { return llvm::isAlnum(C) || C == '_' || AlsoAllowed.contains(C); });
    Rest = Rest.drop_front(Word.size());
    return Word;
  }

  bool instruction(Instruction &I) {
    for (StringRef Brace : {"{", "}"})
      if (take(Brace)) {
        I.Words = {Brace};
        return true;
      }
    if (label(I))
      return true;
    if (take("@") && !scalar(I.Guard.emplace()))
      return false;
    bool Declares = take(".reg");
    I.Words = {Declares ? ".reg" : word("")};
    while (take("."))
      I.Words.push_back(word(":"));
    if (take(";"))
      return true;
    do {
      Operand &Next = I.Operands.emplace_back();
      if (!(Declares ? declarator(Next) : operand(Next)))
        return false;
    } while (take(","));
    return take(";");
  }

  bool label(Instruction &I) {
    StringRef Start = Rest, Name = word("$%=");
    if (Name.empty() || !take(":")) {
      Rest = Start;
      return false;
    }
    I.Words = {":"};
    I.Operands.emplace_back().Name = Name;
    return true;
  }

  bool declarator(Operand &O) {
    return scalar(O) && O.Kind == Operand::Named &&
           (!take("<") || (!word("").getAsInteger(10, O.Value) && take(">")));
  }

  bool operand(Operand &O) {
    if (take("{")) {
      O.Kind = Operand::Vector;
      do {
        if (!scalar(O.Parts.emplace_back()))
          return false;
      } while (take(","));
      return take("}");
    }
    if (take("[")) {
      O.Kind = Operand::Address;
      return scalar(O.Parts.emplace_back()) && (!take("+") || scalar(O.Parts.emplace_back())) &&
             take("]");
    }
    if (!scalar(O))
      return false;
    if (!take("|"))
      return true;
    O = Operand{Operand::Pair, 0, {}, false, {O}};
    return scalar(O.Parts.emplace_back());
  }

  bool scalar(Operand &O) {
    O.Negated = take("!");
    bool Minus = take("-");
    skipBlanks();
    if (!Rest.empty() && llvm::isDigit(Rest.front()))
      return number(O, Minus);
    // The % of a register is doubled, or was left single where that is not ambiguous.
    if (Rest.starts_with("%%"))
      Rest = Rest.drop_front();
    else if (Rest.size() > 1 && Rest[0] == '%' && llvm::isDigit(Rest[1])) {
      O.Kind = Operand::Bound;
      return !Minus && !word("%").drop_front().getAsInteger(10, O.Value);
    }
    O.Name = word("%$.=");
    return !Minus && !O.Name.empty();
  }

  bool number(Operand &O, bool Minus) {
    StringRef Digits = word(".");
    if (Digits.consume_front_insensitive("0f")) {
      O.Kind = Operand::SingleBits;
      return !Minus && !Digits.getAsInteger(16, O.Value);
    }
    O.Kind = Operand::Real;
    if (Digits.consume_front_insensitive("0d"))
      return !Minus && !Digits.getAsInteger(16, O.Value);
    if (Digits.contains('.')) {
      double Value = 0;
      bool Valid = !Digits.getAsDouble(Value);
      O.Value = llvm::bit_cast<uint64_t>(Minus ? -Value : Value);
      return Valid;
    }
    O.Kind = Operand::Integer;
    Digits.consume_back("U");
    bool Valid = !Digits.getAsInteger(0, O.Value);
    O.Value = Minus ? -O.Value : O.Value;
    return Valid;
  }

  StringRef Rest;
};

} // namespace

std::vector<Instruction> parse(StringRef Text) { return Parser(Text).instructions(); }

} // namespace cu2cl::ptx

#include "Json.h"

#include "Failure.h"

#include <algorithm>
#include <charconv>

namespace cu2cl::runtime {

class JsonParser {
public:
  explicit JsonParser(std::string_view Input) : Input(Input) {}

  Json parseDocument() {
    Json Document = parseValue(0);
    skipSpace();
    if (Position != Input.size())
      reject();
    return Document;
  }

private:
  static constexpr unsigned MaxDepth = 64;

  [[noreturn]] void reject() const {
    fail(cudaErrorInvalidKernelImage, "bad JSON at byte " + std::to_string(Position));
  }

  std::string_view takeWhileIn(std::string_view Set) {
    size_t Start = Position;
    Position = std::min(Input.find_first_not_of(Set, Start), Input.size());
    return Input.substr(Start, Position - Start);
  }

  void skipSpace() { takeWhileIn(" \t\r\n"); }

  char take() {
    if (Position == Input.size())
      reject();
    return Input[Position++];
  }

  bool accept(std::string_view Token) {
    skipSpace();
    if (Input.substr(Position, Token.size()) != Token)
      return false;
    Position += Token.size();
    return true;
  }

  void expect(std::string_view Token) {
    if (!accept(Token))
      reject();
  }

  Json parseValue(unsigned Depth) {
    if (Depth > MaxDepth)
      reject();
    Json Value;
    if (accept("{")) {
      Value.Kind = Json::Type::Object;
      parseChildren(Value, "}", Depth);
    } else if (accept("[")) {
      Value.Kind = Json::Type::Array;
      parseChildren(Value, "]", Depth);
    } else if (accept("\"")) {
      Value.Kind = Json::Type::String;
      Value.Text = parseRestOfString();
    } else if (!accept("null")) {
      Value.Text = takeWhileIn("+-.0123456789Eaeflrstu");
      if (Value.Text == "true" || Value.Text == "false")
        Value.Kind = Json::Type::Boolean;
      else if (Value.Text.find_first_of("-0123456789") == 0)
        Value.Kind = Json::Type::Number;
      else
        reject();
    }
    return Value;
  }

  void parseChildren(Json &Parent, std::string_view Close, unsigned Depth) {
    if (accept(Close))
      return;
    do {
      std::string Key;
      if (Parent.Kind == Json::Type::Object) {
        expect("\"");
        Key = parseRestOfString();
        expect(":");
      }
      Parent.Children.push_back(parseValue(Depth + 1));
      Parent.Children.back().Key = std::move(Key);
    } while (accept(","));
    expect(Close);
  }

  std::string parseRestOfString() {
    std::string Text;
    for (char C = take(); C != '"'; C = take()) {
      if (C == '\\')
        parseEscape(Text);
      else
        Text += C;
    }
    return Text;
  }

  void parseEscape(std::string &Text) {
    char Letter = take();
    if (Letter == 'u')
      return appendUtf8(Text, parseCodePoint());
    size_t Index = std::string_view("\"\\/bfnrt").find(Letter);
    if (Index == std::string_view::npos)
      reject();
    Text += "\"\\/\b\f\n\r\t"[Index];
  }

  unsigned parseCodeUnit() {
    const char Digits[] = {take(), take(), take(), take()};
    unsigned Unit = 0;
    if (std::from_chars(Digits, std::end(Digits), Unit, 16).ptr != std::end(Digits))
      reject();
    return Unit;
  }

  unsigned parseCodePoint() {
    unsigned First = parseCodeUnit();
    if ((First & 0xfc00) != 0xd800)
      return First;
    expect("\\u");
    return 0x10000 + ((First & 0x3ff) << 10) + (parseCodeUnit() & 0x3ff);
  }

  static void appendUtf8(std::string &Text, unsigned Code) {
    constexpr unsigned char Lead[] = {0x00, 0xc0, 0xe0, 0xf0};
    int Trailing = (Code >= 0x80) + (Code >= 0x800) + (Code >= 0x10000);
    Text += static_cast<char>(Lead[Trailing] | Code >> 6 * Trailing);
    while (Trailing-- > 0)
      Text += static_cast<char>(0x80 | (Code >> 6 * Trailing & 0x3f));
  }

  std::string_view Input;
  size_t Position = 0;
};

Json Json::parse(std::string_view Text) { return JsonParser(Text).parseDocument(); }

void Json::expect(Type Wanted) const {
  if (Kind != Wanted && Kind != Type::Null)
    fail(cudaErrorInvalidKernelImage, "'" + Key + "' has the wrong type");
}

const Json &Json::operator[](std::string_view Name) const {
  static const Json *Missing = new Json;
  expect(Type::Object);
  for (const Json &Child : Children)
    if (Child.Key == Name)
      return Child;
  return *Missing;
}

const std::vector<Json> &Json::items() const {
  expect(Type::Array);
  return Children;
}

const std::string &Json::text() const {
  expect(Type::String);
  return Text;
}

int64_t Json::integer() const {
  expect(Type::Number);
  int64_t Value = 0;
  const char *End = Text.data() + Text.size();
  auto [Stop, Error] = std::from_chars(Text.data(), End, Value);
  if (Kind != Type::Null && (Stop != End || Error != std::errc()))
    fail(cudaErrorInvalidKernelImage, "'" + Key + "' is not an integer");
  return Value;
}

size_t Json::count() const {
  if (integer() < 0)
    fail(cudaErrorInvalidKernelImage, "'" + Key + "' is negative");
  return static_cast<size_t>(integer());
}

bool Json::flag() const {
  expect(Type::Boolean);
  return Text == "true";
}

} // namespace cu2cl::runtime

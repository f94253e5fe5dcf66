#include "Spelling.h"
#include "cu2cl/IR/FloatBits.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

#include <array>
#include <cfloat>
#include <charconv>
#include <cmath>

namespace cu2cl::emit {
namespace {

std::string escaped(unsigned char Byte, char Quote) {
  if (Byte == '\\' || char(Byte) == Quote)
    return {'\\', char(Byte)};
  if (size_t Named = llvm::StringRef("\n\t\r").find(char(Byte)); Named != llvm::StringRef::npos)
    return {'\\', "ntr"[Named]};
  if (llvm::isPrint(char(Byte)))
    return {char(Byte)};
  if (Byte == 0 && Quote == '\'')
    return "\\0";
  return {'\\', char('0' + (Byte >> 6)), char('0' + (Byte >> 3 & 7)), char('0' + (Byte & 7))};
}

template <class Number> std::string shortestDigits(Number Value) {
  char Buffer[32];
  std::string Digits(Buffer, std::to_chars(Buffer, std::end(Buffer), Value).ptr);
  return Digits.find_first_of(".e") == std::string::npos ? Digits + ".0" : Digits;
}

/// The bits of OpenCL's NAN are the driver's choice.
std::string nanLiteral(const ir::Expr *E, Context In) {
  bool Wide = E->Ty->isDouble();
  uint64_t Bits = ir::bitsOf(E), Quiet = uint64_t(1) << (Wide ? 51 : 22);
  auto Hex = [](uint64_t Value) { return "0x" + llvm::utohexstr(Value, /*LowerCase=*/true); };
  if (In != Context::FileScope)
    return Wide ? "as_double(" + Hex(Bits) + "UL)" : "as_float(" + Hex(Bits) + "u)";
  // as_float is no constant expression. Every driver's compiler is a Clang, and has these.
  std::string Magnitude = std::string(Bits & Quiet ? "__builtin_nan" : "__builtin_nans") +
                          (Wide ? "" : "f") + "(\"" + Hex(Bits & (Quiet - 1)) + "\")";
  if (Bits & Quiet && !(Bits & (Quiet - 1)))
    Magnitude = Wide ? "(0.0 / 0.0)" : "(0.0f / 0.0f)";
  return Bits >> (E->Ty->Bits - 1) ? "(-" + Magnitude + ")" : Magnitude;
}

} // namespace

std::string integerLiteral(const ir::Expr *E) {
  const ir::Type *Ty = E->Ty;
  if (Ty->isBool())
    return E->IntegerValue ? "true" : "false";
  if (E->Text == "'")
    return "'" + escaped(E->IntegerValue, '\'') + "'";
  int64_t Value = llvm::SignExtend64(E->IntegerValue, Ty->Bits);
  if (Ty->Signed && Ty->Bits >= 32 && Value == llvm::minIntN(Ty->Bits))
    return Ty->Bits == 32 ? "INT_MIN" : "LONG_MIN";
  std::string Digits = E->Text;
  if (Ty->Signed && (Digits.empty() || Value < 0))
    Digits = std::to_string(Value);
  else if (Digits.empty())
    Digits = std::to_string(uint64_t(Value) & llvm::maskTrailingOnes<uint64_t>(Ty->Bits));
  if (Ty->Bits == 64)
    return Digits + (Ty->Signed ? "L" : "UL");
  return Ty->Bits == 32 && !Ty->Signed ? Digits + "u" : Digits;
}

std::string floatLiteral(const ir::Expr *E, Context In) {
  if (std::isnan(E->FloatValue))
    return nanLiteral(E, In);
  bool Wide = E->Ty->isDouble();
  std::string Suffix = Wide ? "" : "f";
  double Value = Wide ? E->FloatValue : double(float(E->FloatValue));
  using Limits = std::array<std::pair<double, const char *>, 3>;
  for (auto [Limit, Name] :
       Wide ? Limits{{{DBL_MAX, "DBL_MAX"}, {DBL_MIN, "DBL_MIN"}, {DBL_EPSILON, "DBL_EPSILON"}}}
            : Limits{{{FLT_MAX, "FLT_MAX"}, {FLT_MIN, "FLT_MIN"}, {FLT_EPSILON, "FLT_EPSILON"}}})
    if (E->Text.empty() && std::abs(Value) == Limit)
      return (Value < 0 ? "-" : "") + std::string(Name);
  if (std::isfinite(Value))
    return (!E->Text.empty() ? E->Text
            : Wide           ? shortestDigits(Value)
                             : shortestDigits(float(Value))) +
           Suffix;
  std::string Sign = Value < 0 ? "-" : "";
  // NVIDIA's INFINITY is not a constant expression.
  if (In == Context::FileScope)
    return "(" + Sign + "1.0" + Suffix + " / 0.0" + Suffix + ")";
  return Wide ? "(" + Sign + "(double)INFINITY)" : Sign + "INFINITY";
}

std::string stringLiteral(llvm::StringRef Bytes) {
  std::string Text = "\"";
  for (char Byte : Bytes)
    // OpenCL C has trigraphs.
    Text += Byte == '?' && Text.back() == '?' ? "\\?" : escaped(Byte, '"');
  return Text + "\"";
}

} // namespace cu2cl::emit

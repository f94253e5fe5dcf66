#include "Values.h"

#include <algorithm>
#include <cinttypes>
#include <cmath>
#include <set>
#include <sstream>

namespace cu2cl::replay {
namespace {

template <class Float> Float floatOf(uint64_t Bits) {
  Float Value;
  std::memcpy(&Value, &Bits, sizeof Value);
  return Value;
}

double halfOf(uint64_t Bits) {
  int Exponent = Bits >> 10 & 31, Fraction = Bits & 1023;
  double Size = Exponent == 31
                    ? (Fraction ? NAN : INFINITY)
                    : std::ldexp(Fraction + (Exponent ? 1024 : 0), std::max(Exponent, 1) - 25);
  return Bits & 0x8000 ? -Size : Size;
}

double floatValue(uint64_t Bits, const Leaf &Type) {
  if (Type.Size == sizeof(double))
    return floatOf<double>(Bits);
  if (Type.Size == sizeof(float))
    return floatOf<float>(Bits);
  return Type.Kind == TypeClass::Bfloat ? floatOf<float>(Bits << 16) : halfOf(Bits);
}

Leaf floatType(size_t Size) { return {0, Size, TypeClass::Float}; }

/// Whether a float is among all that the kernel is given.
bool takesFloats(const abi::Manifest &Contents, const abi::KernelInfo &Kernel) {
  std::vector<size_t> Waiting;
  for (const abi::ParameterInfo &Each : Kernel.Parameters)
    if (abi::TypeIndex Type = Each.Kind == abi::ParameterKind::Variable
                                  ? Contents.Variables[Each.Variable].CudaType
                                  : Each.CudaType)
      Waiting.push_back(*Type);
  for (std::set<size_t> Seen; !Waiting.empty();) {
    const abi::TypeInfo &Type = Contents.Types[Waiting.back()];
    bool IsNew = Seen.insert(Waiting.back()).second;
    Waiting.pop_back();
    if (Type.Kind == TypeClass::Float && Type.Size < sizeof(double))
      return true;
    if (IsNew && (Type.isSequence() || Type.Kind == TypeClass::Pointer))
      Waiting.push_back(Type.Element);
    for (size_t I = 0; IsNew && I < Type.Fields.size(); ++I)
      Waiting.push_back(Type.Fields[I].Type);
  }
  return false;
}

std::vector<std::string> sortedLines(const std::string &Text) {
  std::vector<std::string> Lines;
  std::istringstream Stream(Text);
  for (std::string Line; std::getline(Stream, Line);) {
    // A NaN's sign means nothing.
    for (size_t At; (At = Line.find("-nan")) != std::string::npos;)
      Line.erase(At, 1);
    Lines.push_back(Line);
  }
  std::sort(Lines.begin(), Lines.end());
  return Lines;
}

/// What the last digit of a printed number counts. 0 for an integer.
double lastDigitOf(std::string_view Number) {
  size_t Point = Number.find('.'), End = std::min(Number.find_first_of("eE"), Number.size());
  if (Point == std::string_view::npos || Number.find_first_of("xX") != std::string_view::npos)
    return 0;
  long Exponent = End < Number.size() ? std::strtol(&Number[End + 1], nullptr, 10) : 0;
  return std::pow(10.0, Exponent - static_cast<long>(End - Point - 1));
}

} // namespace

long double valueOf(uint64_t Bits, const Leaf &Type) {
  if (Type.isFloat())
    return floatValue(Bits, Type);
  unsigned Unused = 64 - 8 * Type.Size;
  if (Type.Kind == TypeClass::Int)
    return static_cast<int64_t>(Bits << Unused) >> Unused;
  return Bits;
}

std::string spell(uint64_t Bits, const Leaf &Type) {
  char Text[48];
  if (Type.isFloat())
    std::snprintf(Text, sizeof Text, "%.*g",
                  Type.Size == 8   ? 17
                  : Type.Size == 4 ? 9
                                   : 5,
                  floatValue(Bits, Type));
  else if (Type.Kind == TypeClass::Pointer || Type.Kind == TypeClass::Void)
    std::snprintf(Text, sizeof Text, "0x%" PRIx64, Bits);
  else
    std::snprintf(Text, sizeof Text, "%.0Lf", valueOf(Bits, Type));
  return Text;
}

Closeness::Closeness(const Job &Work, const abi::Manifest &Contents, const abi::KernelInfo &Kernel)
    : Allowed(Work.Allowed), ForFloat(Contents.FastMath ? 1e-3 : 2e-5),
      // A double that sums floats is no more exact than they are.
      ForDouble(Work.DemotedFp64                ? ForFloat
                : takesFloats(Contents, Kernel) ? ForFloat / 20
                                                : 1e-11) {}

double Closeness::relative(const Leaf &Float) const {
  if (Allowed.Relative >= 0)
    return Allowed.Relative;
  // Two steps of the narrow formats.
  if (Float.Size < sizeof(float))
    return Float.Kind == TypeClass::Bfloat ? 1.0 / 64 : 1.0 / 512;
  return Float.Size == sizeof(float) ? ForFloat : ForDouble;
}

bool Closeness::areClose(uint64_t A, uint64_t B, const Leaf &Type, double Typical) const {
  if (A == B || !Type.isFloat())
    return A == B || (Type.Kind == TypeClass::Void && areCloseUntyped(A, B, Type.Size));
  double X = floatValue(A, Type), Y = floatValue(B, Type);
  if (!std::isfinite(X) || !std::isfinite(Y))
    return std::isnan(X) && std::isnan(Y);
  // Floats that were widened keep their errors.
  bool AreFloats = X == static_cast<float>(X) && Y == static_cast<float>(Y);
  double Relative = relative(Type.Size == sizeof(double) && AreFloats && X != std::rint(X)
                                 ? floatType(sizeof(float))
                                 : Type);
  return std::abs(X - Y) <= Relative * std::max(std::abs(X), std::abs(Y)) +
                                (Allowed.Absolute >= 0 ? Allowed.Absolute : Relative * Typical);
}

/// Bytes of no known type count as floats where both sides look like everyday ones.
bool Closeness::areCloseUntyped(uint64_t A, uint64_t B, size_t Size) const {
  auto AreClose = [&](uint64_t X, uint64_t Y, const Leaf &Type) {
    double Size = std::abs(floatValue(X, Type));
    return X == Y || (Size > 1e-20 && Size < 1e20 && areClose(X, Y, Type, 0));
  };
  Leaf Float = floatType(sizeof(float));
  return Size >= sizeof(float) &&
         ((AreClose(A & UINT32_MAX, B & UINT32_MAX, Float) && AreClose(A >> 32, B >> 32, Float)) ||
          (Size == sizeof(double) && AreClose(A, B, floatType(Size))));
}

bool Closeness::areAlike(const char *A, const char *B) const {
  auto IsAddress = [](const char *Text, long double Value) {
    return Text[1] == 'x' && Value >= 0x1p40 && Value < 0x1p48;
  };
  while (*A && *B) {
    if (!std::isdigit(static_cast<unsigned char>(*A)) ||
        !std::isdigit(static_cast<unsigned char>(*B))) {
      if (*A++ != *B++)
        return false;
      continue;
    }
    char *EndOfA, *EndOfB;
    long double X = std::strtold(A, &EndOfA), Y = std::strtold(B, &EndOfB);
    std::string_view TextOfA(A, EndOfA - A), TextOfB(B, EndOfB - B);
    double Digit = lastDigitOf(TextOfA), Relative = relative(floatType(sizeof(float)));
    // Values that are all but equal can round to different digits.
    bool IsRounding = Digit && Relative && Digit == lastDigitOf(TextOfB) &&
                      std::abs(X - Y) <= 1.5 * Digit + Relative * X;
    if (TextOfA != TextOfB && !IsRounding && !(IsAddress(A, X) && IsAddress(B, Y)))
      return false;
    A = EndOfA, B = EndOfB;
  }
  return *A == *B;
}

std::optional<std::pair<std::string, std::string>>
Closeness::firstUnlikeLines(const std::string &A, const std::string &B) const {
  std::vector<std::string> Left = sortedLines(A), Right = sortedLines(B);
  for (size_t I = 0; I < std::max(Left.size(), Right.size()); ++I) {
    auto Quoted = [&](const std::vector<std::string> &Lines) {
      return I < Lines.size() ? '"' + Lines[I] + '"' : "no further line";
    };
    if (I >= std::min(Left.size(), Right.size()) || !areAlike(Left[I].c_str(), Right[I].c_str()))
      return std::pair(Quoted(Left), Quoted(Right));
  }
  return std::nullopt;
}

} // namespace cu2cl::replay

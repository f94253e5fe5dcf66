#include "Encoding.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

#include <iconv.h>

using namespace llvm;

namespace cu2cl {
namespace {

std::optional<std::string> convert(StringRef Bytes, const char *From) {
  iconv_t Converter = iconv_open("UTF-8", From);
  if (reinterpret_cast<intptr_t>(Converter) == -1)
    return std::nullopt;
  std::string Result(Bytes.size() * 3, '\0');
  char *In = const_cast<char *>(Bytes.data()), *Out = Result.data();
  size_t InLeft = Bytes.size(), OutLeft = Result.size();
  iconv(Converter, &In, &InLeft, &Out, &OutLeft);
  iconv_close(Converter);
  if (InLeft)
    return std::nullopt;
  Result.resize(Result.size() - OutLeft);
  return Result;
}

/// Source is mostly ASCII, so UTF-16 without a mark has a NUL in most units, always on one side.
const char *wideEncodingOf(StringRef Bytes) {
  if (Bytes.starts_with({"\xFF\xFE\0\0", 4}))
    return "UTF-32LE";
  if (Bytes.starts_with({"\0\0\xFE\xFF", 4}))
    return "UTF-32BE";
  StringRef Sample = Bytes.take_front(4096);
  size_t Nuls[2] = {0, 0};
  for (size_t I = 0; I < Sample.size(); ++I)
    Nuls[I % 2] += Sample[I] == '\0';
  if (Bytes.starts_with("\xFF\xFE") || Nuls[1] > Sample.size() / 4 + Nuls[0])
    return "UTF-16LE";
  if (Bytes.starts_with("\xFE\xFF") || Nuls[0] > Sample.size() / 4 + Nuls[1])
    return "UTF-16BE";
  return nullptr;
}

std::string withPlainLineEnds(StringRef Text) {
  // A lone `\r` ends a line for Clang and GCC too.
  std::string Result;
  Result.reserve(Text.size());
  for (size_t I = 0; I < Text.size(); ++I)
    if (Text[I] != '\r')
      Result += Text[I];
    else if (!Text.substr(I + 1).starts_with("\n"))
      Result += '\n';
  return Result;
}

bool startsWithDoubleByte(StringRef Text) {
  if (Text.size() < 2)
    return false;
  unsigned char Lead = Text[0], Trail = Text[1];
  return Lead >= 0x81 && Lead != 0xFF && Trail >= 0x40 && Trail != 0x7F && Trail != 0xFF;
}

struct Votes {
  unsigned Western = 0, DoubleByte = 0, Kana = 0;

  /// Accented letters stand inside words of ASCII letters; ideographs stand next to each other.
  void count(StringRef Line) {
    size_t LastPairEnd = StringRef::npos;
    for (size_t I = 0; I < Line.size(); ++I) {
      if (isASCII(Line[I]))
        continue;
      bool InWord = I != LastPairEnd && ((I > 0 && isAlpha(Line[I - 1])) ||
                                         (I + 1 < Line.size() && isAlpha(Line[I + 1])));
      if (InWord || !startsWithDoubleByte(Line.substr(I)) ||
          Line.substr(I).starts_with("\xA0\xA0")) {
        ++Western;
        continue;
      }
      ++DoubleByte;
      Kana += Line[I] == '\x82' || Line[I] == '\x83';
      LastPairEnd = ++I + 1;
    }
  }
};

} // namespace

std::optional<std::string> decodeText(StringRef Bytes) {
  std::optional<std::string> Converted;
  if (const char *Wide = wideEncodingOf(Bytes)) {
    if (Bytes.size() % 2)
      Bytes.consume_back("\x1A");
    if (!(Converted = convert(Bytes, Wide)))
      return std::nullopt;
    Bytes = *Converted;
  }
  Bytes.consume_front("\xEF\xBB\xBF");
  if (size_t End = Bytes.rtrim(" \r\n").size(); Bytes.take_front(End).ends_with("\x1A"))
    Bytes = Bytes.take_front(End).rtrim('\x1A');
  // Some editors leave a C string's terminator behind.
  Bytes.consume_back({"\0", 1});
  if (Bytes.contains('\0'))
    return std::nullopt;
  return withPlainLineEnds(Bytes);
}

bool isUtf8(StringRef Text) {
  const UTF8 *Begin = Text.bytes_begin();
  return isLegalUTF8String(&Begin, Text.bytes_end());
}

LegacyEncoding::LegacyEncoding(StringRef Text) {
  Votes Total;
  for (StringRef Line : split(Text, '\n'))
    if (!isUtf8(Line))
      Total.count(Line);
  if (Total.DoubleByte > Total.Western)
    Kind = Total.Kana * 4 > Total.DoubleByte ? Japanese : Chinese;
}

StringRef LegacyEncoding::firstCharacter(StringRef Text) const {
  unsigned char Lead = Text.front();
  bool HalfWidthKana = Kind == Japanese && Lead >= 0xA1 && Lead <= 0xDF;
  return Text.take_front(Kind != Western && !HalfWidthKana && startsWithDoubleByte(Text) ? 2 : 1);
}

std::string LegacyEncoding::toUtf8(StringRef Character) const {
  if (Character == "\xA0")
    return "\u00A0";
  const char *Name = Kind == Western ? "CP1252" : Kind == Chinese ? "GBK" : "CP932";
  return convert(Character, Name).value_or("\uFFFD");
}

} // namespace cu2cl

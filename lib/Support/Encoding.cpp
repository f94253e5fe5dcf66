#include "Encoding.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/ConvertUTF.h"

#include <uchardet.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>

using namespace llvm;

namespace cu2cl {
namespace {

constexpr size_t SampleBytes = 4096;

/// UTF-16 or UTF-32 as UTF-8. ICU knows these even without a byte order mark, as uchardet does not.
std::optional<std::string> decodeWideText(StringRef Bytes) {
  // ICU gives any bytes this much.
  constexpr int Chance = 20;
  UErrorCode Status = U_ZERO_ERROR;
  icu::LocalUCharsetDetectorPointer Detector(ucsdet_open(&Status));
  StringRef Sample = Bytes.take_front(SampleBytes);
  ucsdet_setText(Detector.getAlias(), Sample.begin(), Sample.size(), &Status);
  int Count = 0;
  const UCharsetMatch **Matches = ucsdet_detectAll(Detector.getAlias(), &Count, &Status);
  for (const UCharsetMatch *Match : ArrayRef(Matches, Count)) {
    StringRef Name = ucsdet_getName(Match, &Status);
    if (!Name.starts_with("UTF-") || Name == "UTF-8" ||
        ucsdet_getConfidence(Match, &Status) <= Chance)
      continue;
    UErrorCode Converted = U_ZERO_ERROR;
    icu::LocalUConverterPointer Converter(ucnv_open(Name.str().c_str(), &Converted));
    ucnv_setToUCallBack(Converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                        &Converted);
    icu::UnicodeString Text(Bytes.data(), Bytes.size(), Converter.getAlias(), Converted);
    if (std::string Result; U_SUCCESS(Converted))
      return Text.toUTF8String(Result);
  }
  return std::nullopt;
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

/// A few words cannot tell the single-byte encodings apart, so all are read as the commonest.
const char *legacyEncodingOf(StringRef Sample) {
  std::unique_ptr<uchardet, void (*)(uchardet_t)> Detector(uchardet_new(), uchardet_delete);
  // It gives no answer for a short text, and a source file may have one such comment.
  for (size_t Fed = 0; Fed < SampleBytes; Fed += Sample.size())
    uchardet_handle_data(Detector.get(), Sample.data(), Sample.size());
  uchardet_data_end(Detector.get());
  return StringSwitch<const char *>(uchardet_get_charset(Detector.get()))
      .Case("GB18030", "GBK")
      .Case("SHIFT_JIS", "windows-31j")
      .Case("BIG5", "windows-950")
      .Case("EUC-JP", "EUC-JP")
      .Cases({"UHC", "EUC-KR"}, "windows-949")
      .Default("windows-1252");
}

} // namespace

std::optional<std::string> decodeText(StringRef Bytes) {
  std::optional<std::string> Converted;
  if (Bytes.starts_with("\xFF\xFE") || Bytes.starts_with("\xFE\xFF") ||
      Bytes.drop_back(!Bytes.empty()).contains('\0')) {
    if (Bytes.size() % 2)
      Bytes.consume_back("\x1A");
    if (!(Converted = decodeWideText(Bytes)))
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

LegacyEncoding::LegacyEncoding(StringRef Text) : Converter(nullptr, ucnv_close) {
  std::string Sample;
  for (StringRef Line : split(Text, '\n'))
    if (!isUtf8(Line))
      Sample += Line.str() + '\n';
  UErrorCode Status = U_ZERO_ERROR;
  if (!Sample.empty())
    Converter.reset(ucnv_open(legacyEncodingOf(Sample), &Status));
}

std::pair<StringRef, std::string> LegacyEncoding::firstCharacter(StringRef Text) const {
  UErrorCode Status = U_ZERO_ERROR;
  const char *Next = Text.begin();
  ucnv_resetToUnicode(Converter.get());
  UChar32 Code = ucnv_getNextUChar(Converter.get(), &Next, Text.end(), &Status);
  std::string Decoded;
  // ICU puts a control character in the place of some bad bytes.
  icu::UnicodeString(U_SUCCESS(Status) && Code >= 0xA0 ? Code : 0xFFFD).toUTF8String(Decoded);
  return {Text.take_front(std::max<size_t>(Next - Text.begin(), 1)), Decoded};
}

} // namespace cu2cl

#include "cu2cl/Support/CText.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace cu2cl {
namespace {

std::string escaped(StringRef Bytes) {
  std::string Text;
  raw_string_ostream(Text).write_escaped(Bytes);
  return Text;
}

std::string stringInitializer(StringRef Contents) {
  constexpr size_t MaxPiece = 1000;
  std::string Text;
  do {
    StringRef Piece = Contents.take_front(std::min(Contents.find('\n'), MaxPiece) + 1);
    Contents = Contents.substr(Piece.size());
    Text += "\n    " + stringLiteralInC(Piece);
  } while (!Contents.empty());
  return Text;
}

std::string characterInitializer(StringRef Contents) {
  constexpr size_t PerLine = 20;
  std::string Text = " {";
  for (size_t I = 0; I < Contents.size(); ++I) {
    Text += I % PerLine ? " " : "\n    ";
    Text += isASCII(Contents[I]) ? utostr(Contents[I]) : "'" + escaped(Contents.substr(I, 1)) + "'";
    Text += ',';
  }
  return Text + " 0}";
}

} // namespace

std::string stringLiteralInC(StringRef Bytes) {
  std::string Text = "\"";
  for (char C : escaped(Bytes))
    Text += C == '?' && Text.back() == '?' ? "\\?" : std::string(1, C); // No trigraphs.
  return Text + '"';
}

std::string characterArrayInC(StringRef Bytes) {
  // Microsoft's compiler takes no longer string.
  constexpr size_t MaxStringLiteral = 65000;
  return Bytes.size() <= MaxStringLiteral ? stringInitializer(Bytes) : characterInitializer(Bytes);
}

std::string identifierFromStem(StringRef Stem) {
  std::string Name = Stem.empty() || !isAlpha(Stem.front()) ? "kernels_" : "";
  for (char C : Stem)
    Name += isAlnum(C) ? C : '_';
  return Name;
}

} // namespace cu2cl

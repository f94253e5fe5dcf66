#include "Formats.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cu2cl {
namespace {

std::string identifierFrom(StringRef Stem) {
  std::string Name = Stem.empty() || !isAlpha(Stem.front()) ? "kernels_" : "";
  for (char C : Stem)
    Name += isAlnum(C) ? C : '_';
  return Name + "_cl";
}

std::string escaped(StringRef Bytes) {
  std::string Text;
  raw_string_ostream(Text).write_escaped(Bytes);
  return Text;
}

/// One literal a line, so that the source can be read in the header.
std::string stringInitializer(StringRef Contents) {
  constexpr size_t MaxPiece = 1000;
  std::string Text;
  do {
    StringRef Piece = Contents.take_front(std::min(Contents.find('\n'), MaxPiece) + 1);
    Contents = Contents.substr(Piece.size());
    Text += "\n    \"";
    for (char C : escaped(Piece))
      Text += C == '?' && Text.back() == '?' ? "\\?" : std::string(1, C); // No trigraphs.
    Text += '"';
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

std::string escapedForMake(StringRef Path) {
  std::string Text;
  for (char C : Path) {
    if (C == ' ' || C == '\t' || C == '#' || C == ':')
      Text += '\\';
    else if (C == '$')
      Text += '$';
    Text += C;
  }
  return Text;
}

} // namespace

std::string embeddingHeader(StringRef Stem, StringRef Contents) {
  // Microsoft's compiler takes no longer string.
  constexpr size_t MaxStringLiteral = 65000;
  std::string Name = identifierFrom(Stem);
  return formatv(R"(/* OpenCL C source for clCreateProgramWithSource, written by cu2cl. */

#ifndef CU2CL_EMBEDDED_{0}
#define CU2CL_EMBEDDED_{0}

#include <stddef.h>

#ifdef __GNUC__
__extension__ /* The string may be longer than ISO C asks compilers to take. */
#endif
static const char {0}[] ={1};

/* Without the final NUL. */
static const size_t {0}_size = sizeof {0} - 1;

#endif
)",
                 Name,
                 Contents.size() <= MaxStringLiteral ? stringInitializer(Contents)
                                                     : characterInitializer(Contents));
}

std::string makeRule(StringRef Target, ArrayRef<std::string> Files, bool Phony) {
  std::string Text = escapedForMake(Target) + ":";
  for (const std::string &File : Files)
    Text += " \\\n  " + escapedForMake(File);
  Text += '\n';
  if (Phony)
    for (const std::string &File : Files.drop_front(!Files.empty()))
      Text += escapedForMake(File) + ":\n";
  return Text;
}

} // namespace cu2cl

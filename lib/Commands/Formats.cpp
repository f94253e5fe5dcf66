#include "Formats.h"

#include "cu2cl/Support/CText.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cu2cl {
namespace {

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
                 identifierFromStem(Stem) + "_cl", characterArrayInC(Contents));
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

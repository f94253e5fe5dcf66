#include "cu2cl/Support/MakeRule.h"

using namespace llvm;

namespace cu2cl {

static std::string escapedForMake(StringRef Path) {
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

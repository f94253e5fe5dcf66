// Translates the kernels of one folder of lib/Libraries, for the build.

#include "cu2cl/Support/Files.h"
#include "cu2cl/Translate/Libraries.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace cu2cl;

int main(int Count, char **Arguments) {
  if (Count != 3) {
    errs() << "usage: cu2cl-library-images FOLDER OUT.cpp\n";
    return 2;
  }
  Diagnostics Diags;
  std::optional<std::string> Text = translateLibrary(Arguments[1], Diags);
  Diags.print(errs());
  if (!Text)
    return 1;
  if (Error Failure = writeFileAtomically(Arguments[2], *Text)) {
    errs() << Arguments[2] << ": error: " << toString(std::move(Failure)) << "\n";
    return 1;
  }
  return 0;
}

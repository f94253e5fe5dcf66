// cu2cl-library-images OUT.cpp LIBRARY/Kernels/FILE.cu...
//
// Translates each file as many times as its line `// variants: N` says, with CU2CL_VARIANT from 0
// on, and writes the images as the C++ array LIBRARYFILEImages.

#include "cu2cl/Support/Files.h"
#include "cu2cl/Translate/Translate.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace cu2cl;

static bool complain(StringRef Path, const Twine &Problem) {
  errs() << Path << ": error: " << Problem << "\n";
  return false;
}

static bool writeImages(StringRef Path, raw_ostream &Out) {
  ErrorOr<std::string> Text = readFile(Path);
  unsigned Variants = 0;
  if (!Text || StringRef(*Text).split("// variants: ").second.consumeInteger(10, Variants))
    return complain(Path, "cannot read a line '// variants: N'");
  StringRef Library = sys::path::parent_path(sys::path::parent_path(Path));
  Out << "\nextern const char *const " << sys::path::filename(Library) << sys::path::stem(Path)
      << "Images[] = {\n";
  for (unsigned Variant = 0; Variant < Variants; ++Variant) {
    TranslationOptions Options;
    Options.Input = {Path.str(),
                     {"-DCU2CL_VARIANT=" + std::to_string(Variant),
                      "-I" + sys::path::parent_path(Library).str()}};
    Diagnostics Diags;
    Translation Result = translate(Options, Diags);
    Diags.print(errs());
    if (!Result.Succeeded)
      return false;
    // PoCL must be told of masks before its first build, and these images are loaded later.
    if (Result.Manifest.find("\"flattened\": false") == std::string::npos)
      return complain(Path, "a library's barriers must stand outside all branches");
    Out << "R\"image(" << Result.Manifest << ")image\" \"\\0\" R\"image(" << Result.OpenCL
        << ")image\",\n";
  }
  Out << "};\n";
  return true;
}

int main(int Count, char **Arguments) {
  if (Count < 3) {
    errs() << "usage: cu2cl-library-images OUT.cpp LIBRARY/Kernels/FILE.cu...\n";
    return 2;
  }
  std::string Text;
  raw_string_ostream Out(Text);
  Out << "// The library's kernels, as cu2cl translated them from the folder Kernels.\n\n"
         "namespace cu2cl::libraries {\n";
  for (StringRef Path : ArrayRef(Arguments + 2, Count - 2))
    if (!writeImages(Path, Out))
      return 1;
  Out << "\n} // namespace cu2cl::libraries\n";
  if (Error Failure = writeFileAtomically(Arguments[1], Text))
    return !complain(Arguments[1], toString(std::move(Failure)));
  return 0;
}

#include "cu2cl/Translate/Libraries.h"
#include "cu2cl/Abi/Manifest.h"
#include "cu2cl/Support/Files.h"
#include "cu2cl/Support/SourceText.h"
#include "cu2cl/Support/TranslationDiagnostics.h"
#include "cu2cl/Translate/Translate.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

#include <set>

using namespace llvm;

namespace cu2cl {

static bool writeImages(StringRef Folder, const std::string &Path, raw_ostream &Out,
                        Diagnostics &Diags) {
  auto Refuse = [&](const char *Problem) {
    Diags.error(diag::InternalError, {Path}, Problem);
    return false;
  };
  ErrorOr<std::string> Text = readFile(Path);
  unsigned Variants = 0;
  if (!Text || StringRef(*Text).split("// variants: ").second.consumeInteger(10, Variants))
    return Refuse("cannot read a line '// variants: N'");
  Out << "\nextern const char *const " << sys::path::filename(Folder) << sys::path::stem(Path)
      << "Images[] = {\n";
  for (unsigned Variant = 0; Variant < Variants; ++Variant) {
    TranslationOptions Options;
    Options.Input = {Path,
                     {"-DCU2CL_VARIANT=" + std::to_string(Variant),
                      "-I" + sys::path::parent_path(Folder).str()}};
    Translation Result = translate(Options, Diags);
    if (!Result.Succeeded)
      return false;
    // PoCL must be told of masks before its first build, and these images are loaded later.
    std::string Problem;
    if (auto Contents = abi::readManifest(Result.Manifest, Problem);
        !Contents || Contents->Flattened)
      return Refuse("a library's barriers must stand under control that is provably uniform");
    Out << "R\"image(" << Result.Manifest << ")image\" \"\\0\" R\"image(" << Result.OpenCL
        << ")image\",\n";
  }
  Out << "};\n";
  return true;
}

std::optional<std::string> translateLibrary(StringRef Folder, Diagnostics &Diags) {
  std::set<std::string> Sources;
  std::error_code Failure;
  for (sys::fs::directory_iterator It(Folder + "/Kernels", Failure), End; It != End && !Failure;
       It.increment(Failure))
    if (sys::path::extension(It->path()) == ".cu")
      Sources.insert(It->path());
  if (Failure) {
    reportUnreadable(Folder.str() + "/Kernels", Failure, Diags);
    return std::nullopt;
  }
  std::string Text;
  raw_string_ostream Out(Text);
  Out << "// The library's kernels, as cu2cl translated them from its own CUDA.\n\n"
         "namespace cu2cl::libraries {\n";
  for (const std::string &Path : Sources)
    if (!writeImages(Folder, Path, Out, Diags))
      return std::nullopt;
  Out << "\n} // namespace cu2cl::libraries\n";
  return Text;
}

} // namespace cu2cl

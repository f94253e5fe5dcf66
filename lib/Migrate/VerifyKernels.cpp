// Ties a migrated tree to `cu2cl verify`.

#include "Paths.h"
#include "Steps.h"
#include "cu2cl/Support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace cu2cl::migrate {
namespace {

std::string uneditedFile(const std::string &OpenCLFile) {
  return StateFolder.str() + "/unedited/" + OpenCLFile + ".stored";
}

verify::Subject asTranslated(const Unit &U) {
  const Translation &Result = U.Port.Result;
  verify::Subject Made{{Result.Manifest, Result.OpenCL, U.openCLFile()}};
  for (const KernelSummary &Kernel : Result.Kernels) {
    Position &Where = Made.Places[Kernel.Symbol] = Kernel.Where;
    Where.File = absolutePath(Where.File, U.Command.Input.Directory);
  }
  Made.DemotedFp64 = U.Command.DemoteFp64;
  return Made;
}

/// The files in the output folder, which keep their owner's edits.
std::optional<verify::Subject> asWritten(const Unit &U, CodeBase &Code) {
  std::string Root = Code.Options.Output + "/";
  std::optional<std::string> Source = verify::readOpenCL(Root + U.openCLFile(), Code.VerifyDiags),
                             Manifest =
                                 verify::readOpenCL(Root + U.manifestFile(), Code.VerifyDiags);
  if (!Source || !Manifest)
    return std::nullopt;
  verify::Subject Made = asTranslated(U);
  Made.Unedited = Made.Code;
  Made.Code = {*Manifest, *Source, Root + U.openCLFile(), {}, {Code.Options.Output}};
  return Made;
}

} // namespace

void addUneditedCode(CodeBase &Code) {
  for (const Unit &U : Code.Units)
    if (U.hasImage())
      Code.Outputs[uneditedFile(U.openCLFile())].Bytes = verify::storeUnedited(asTranslated(U));
}

void verifyKernels(CodeBase &Code) {
  const MigrationOptions &Options = Code.Options;
  if (!Options.Recorded)
    return;
  std::vector<verify::Subject> Subjects;
  for (Unit &U : Code.Units) {
    if (!U.hasImage())
      continue;
    if (auto Made = Options.DryRun ? std::optional(asTranslated(U)) : asWritten(U, Code)) {
      U.Subject = Subjects.size();
      Subjects.push_back(std::move(*Made));
    }
  }
  errs() << "replaying " << printable(Options.Recorded->Folder) << '\n';
  Code.Verified = verify::verify(*Options.Recorded, Subjects, Options.Verify, Code.VerifyDiags);
}

} // namespace cu2cl::migrate

namespace cu2cl {

std::optional<MigratedFile> findMigratedFile(const std::string &Path) {
  using namespace migrate;
  std::string Real = realPath(Path);
  for (StringRef Root = sys::path::parent_path(Real); !Root.empty();
       Root = sys::path::parent_path(Root)) {
    if (!sys::fs::exists(Root + "/" + RuntimeFolder + "/cu2cl.cmake"))
      continue;
    ErrorOr<std::string> Stored =
        readFile(Root.str() + "/" + uneditedFile(relativePath(Real, Root)));
    return MigratedFile{Root.str(), Stored ? verify::loadUnedited(*Stored) : std::nullopt};
  }
  return std::nullopt;
}

} // namespace cu2cl

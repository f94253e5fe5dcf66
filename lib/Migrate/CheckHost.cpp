// Parses the new host code from memory, so that a dry run can do it too.

#include "Jobs.h"
#include "Paths.h"
#include "Steps.h"
#include "cu2cl/Support/Resources.h"

using namespace llvm;

namespace cu2cl::migrate {
namespace {

/// Where the outputs seem to be. Nothing on the disk can show through there.
constexpr StringLiteral Stage = "/cu2cl-stage/";

std::vector<std::string> compilerFlags(const BuildFlags &Flags) {
  std::vector<std::string> Words = Flags.Macros;
  for (const std::string &Folder : Flags.IncludeFolders)
    Words.push_back("-I" + Stage.str() + Folder);
  Words.push_back("-isystem" + headersDirectory());
  for (const std::string &Folder : Flags.SystemFolders)
    Words.push_back("-isystem" + Folder);
  for (StringRef File : Flags.PreIncludes)
    Words.push_back(("-include" + (File.starts_with("./") ? Stage.str() : "") + File).str());
  if (!Flags.Standard.empty())
    Words.push_back("-std=" + Flags.Standard);
  return Words;
}

void unstage(Position &Where, const CodeBase &Code) {
  std::string Output = Code.OutputRoot.empty() ? "" : Code.OutputRoot + "/";
  if (StringRef Path = Where.File; Path.consume_front(Stage))
    Where.File = Output + Path.str();
  else if (Path.consume_front(headersDirectory()))
    Where.File = Output + (RuntimeHeaders + Path).str();
}

void accept(Unit &U, host::HostCheck Check, const CodeBase &Code) {
  U.HostCompiles = Check.Errors.empty();
  U.Object = std::move(Check.Symbols);
  if (U.Object)
    for (Position &Where : make_second_range(U.Object->Undefined))
      unstage(Where, Code);
  // The translator has already pointed at the original's errors.
  if (U.Host.HadErrors && U.Diags.hasErrors() && !U.Port.Result.Succeeded)
    return;
  for (Note &Error : Check.Errors) {
    unstage(Error.Where, Code);
    Diagnostic &D = U.Diags.error(diag::HostCodeError, Error.Where, Error.Message);
    if (Code.Options.Translate.SkipHostErrors && U.Host.HadErrors)
      D.Level = Severity::Warning;
  }
}

} // namespace

void checkHostFiles(CodeBase &Code, JobRunner &Jobs) {
  std::map<std::string, StringRef> Staged;
  for (const auto &[Path, File] : Code.Outputs)
    if (StringRef Header = Path; Header.consume_front(RuntimeHeaders))
      Staged[headersDirectory() + Header.str()] = File.Bytes;
    else if (!File.IsCopy && !File.IsLink)
      Staged[Stage.str() + Path] = File.Bytes;

  std::vector<Job> Work;
  for (Unit &U : Code.Units) {
    if (U.Crashed && U.Host.Files.empty())
      continue;
    std::vector<std::string> Flags = compilerFlags(U.Flags), Read = {U.HostFile, U.tableFile()};
    for (const std::string &Real : U.Host.Files)
      Read.push_back(Code.Files.at(Real).Output);
    std::string Key = toBytes(Flags, U.Command.Kind, U.Host.Includes);
    for (const std::string &Path : Read)
      if (auto File = Code.Outputs.find(Path); File != Code.Outputs.end())
        Key += toBytes(Path, digest(File->second.Bytes));
    auto Check = [&, Flags]() -> JobResult {
      return {toBytes(host::checkHostCode(Stage.str() + U.HostFile, U.Command.Kind, Flags, Staged)),
              std::vector<std::string>()};
    };
    Work.push_back({&U, Key, Check,
                    [&](StringRef Bytes) { accept(U, *fromBytes<host::HostCheck>(Bytes), Code); }});
  }
  Jobs.run("checking", Work);
}

} // namespace cu2cl::migrate

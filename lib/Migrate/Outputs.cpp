// Writes the output folder. A ledger holds the digest of what cu2cl last made of each file, so a
// file with any other contents is the user's. New digests go in before the files are written, and
// old ones come out afterwards, so a run that is killed in between misjudges nothing.

#include "Paths.h"
#include "Steps.h"
#include "cu2cl/Support/Archive.h"
#include "cu2cl/Support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <filesystem>

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace cu2cl::migrate {
namespace {

constexpr StringLiteral LedgerHeader = "cu2cl-outputs 1\n", NewSuffix = ".cu2cl-new";

/// Paths and digests.
using Ledger = std::set<std::pair<std::string, std::string>>;

ErrorOr<std::unique_ptr<MemoryBuffer>> mapFile(const Twine &Path) {
  return MemoryBuffer::getFile(Path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
}

std::string linkDigest(StringRef Target) { return "link " + Target.str(); }

/// Nothing if there is no such entry.
std::optional<std::string> digestOnDisk(const std::string &Path) {
  std::error_code Failure;
  if (fs::is_symlink_file(Path))
    return linkDigest(std::filesystem::read_symlink(Path, Failure).string());
  if (!fs::exists(Path))
    return std::nullopt;
  if (!fs::is_regular_file(Path))
    return "not a file";
  auto Contents = mapFile(Path);
  return Contents ? digest((*Contents)->getBuffer()) : "unreadable";
}

class OutputWriter {
public:
  explicit OutputWriter(CodeBase &Code)
      : Code(Code), LedgerPath(pathOf(StateFolder.str() + "/outputs")) {}

  void run() {
    if (!readLedger())
      return;
    Ledger Both = Before;
    for (const auto &[Path, File] : Code.Outputs) {
      if (File.IsCopy && !mapFile(File.Original)) {
        Code.Diags.error(diag::UnreadableFile, {File.Original}, "cannot read the file, to copy it");
        continue;
      }
      Digests[Path] = File.IsCopy   ? digestOnDisk(realPath(File.Original)).value_or("")
                      : File.IsLink ? linkDigest(File.Bytes)
                                    : digest(File.Bytes);
      if (isOurs(Path))
        Both.emplace(Path, Digests[Path]);
    }
    if (!writeLedger(Both))
      return;
    removeStaleFiles();
    for (const auto &[Path, Digest] : Digests)
      update(Path, Digest);
    writeLedger(After);
  }

private:
  std::string pathOf(const std::string &Path) const { return Code.OutputRoot + "/" + Path; }

  /// Whether the file is absent, or as cu2cl left it.
  bool isOurs(const std::string &Path) const {
    std::optional<std::string> Digest = digestOnDisk(pathOf(Path));
    return !Digest || Before.count({Path, *Digest});
  }

  /// A link in the output folder could lead anywhere, the input included.
  bool staysInside(const std::string &Path) const {
    std::string Folder = sys::path::parent_path(pathOf(Path)).str();
    return realPath(Folder) == Folder;
  }

  bool readLedger() {
    ErrorOr<std::string> Stored = readFile(LedgerPath, SIZE_MAX / 2);
    StringRef Bytes = Stored ? StringRef(*Stored) : "";
    if (Bytes.consume_front(LedgerHeader))
      Before = fromBytes<Ledger>(Bytes).value_or(Ledger());
    else if (Bytes.starts_with("cu2cl-outputs "))
      return fail(LedgerPath, "another version of cu2cl wrote this folder");
    return true;
  }

  bool writeLedger(const Ledger &Entries) {
    if (Error Failure = writeFileAtomically(LedgerPath, LedgerHeader.str() + toBytes(Entries)))
      return fail(LedgerPath, toString(std::move(Failure)));
    return true;
  }

  bool fail(const std::string &Path, const std::string &Reason) {
    Code.Diags.error(diag::UnwritableOutput, {Path}, "cannot write the file: " + Reason);
    return false;
  }

  void removeStaleFiles() {
    for (const auto &[Path, Digest] : Before) {
      if (Code.Outputs.count(Path) || !staysInside(Path))
        continue;
      if (!isOurs(Path))
        keepStale(Path, Digest);
      if (digestOnDisk(pathOf(Path)) != Digest)
        continue;
      // Folders go too, until one is not empty.
      for (StringRef Entry = Path; !Entry.empty() && !fs::remove(pathOf(Entry.str()));)
        Entry = sys::path::parent_path(Entry);
    }
  }

  /// The build takes every source of the runtime, so there it is an error until the file is gone.
  void keepStale(const std::string &Path, const std::string &Digest) {
    Diagnostic &D = Code.Diags.warning(
        diag::EditedOutput, {pathOf(Path)},
        "kept this file, which has your changes, but cu2cl no longer writes it; move them, and "
        "delete it");
    if (!isWithin(Path, RuntimeFolder.str() + "/src"))
      return;
    D.Level = Severity::Error;
    After.emplace(Path, Digest);
  }

  /// Whether the user has changed the file, and has yet to merge its new text.
  bool awaitsMerge(const std::string &Path) const {
    const std::string &Digest = Digests.at(Path);
    return !isOurs(Path) && digestOnDisk(pathOf(Path)) != Digest &&
           (!Before.count({Path, Digest}) || digestOnDisk(pathOf(Path + NewSuffix.str())));
  }

  void update(const std::string &Path, const std::string &Digest) {
    const OutputFile &File = Code.Outputs.at(Path);
    std::optional<std::string> OnDisk = digestOnDisk(pathOf(Path));
    bool IsInPlace = true;
    if (!staysInside(Path))
      IsInPlace = fail(pathOf(Path), "a link leads away from its folder");
    else if (OnDisk != Digest && !isOurs(Path))
      IsInPlace = keepEdited(Path, Digest, "has your changes");
    else if (OnDisk != Digest && OnDisk && !File.Describes.empty() && awaitsMerge(File.Describes))
      IsInPlace = keepEdited(Path, Digest, "describes OpenCL C that has your changes");
    else if (OnDisk != Digest)
      IsInPlace = write(Path, File);
    if (IsInPlace)
      After.emplace(Path, Digest);
    else
      for (auto Old = Before.lower_bound({Path, ""}); Old != Before.end() && Old->first == Path;
           ++Old)
        After.insert(*Old);
  }

  /// The user merges the new text and deletes it; until then, each run reports the conflict.
  bool keepEdited(const std::string &Path, const std::string &Digest, const std::string &Why) {
    std::string Beside = Path + NewSuffix.str();
    bool IsKnown = Before.count({Path, Digest}) != 0;
    if (IsKnown && !digestOnDisk(pathOf(Beside))) {
      Code.Diags.warning(diag::EditedOutput, {pathOf(Path)}, "kept this file, which " + Why);
      return true;
    }
    Code.Diags.error(diag::EditedOutput, {pathOf(Path)},
                     "kept this file, which " + Why + "; merge '" +
                         sys::path::filename(Beside).str() + "' into it, and delete that");
    bool WasOurs = IsKnown || !digestOnDisk(pathOf(Beside)) ||
                   Before.count({Path, *digestOnDisk(pathOf(Beside))});
    return IsKnown || (WasOurs && write(Beside, Code.Outputs.at(Path)));
  }

  bool write(const std::string &Path, const OutputFile &File) {
    std::string Full = pathOf(Path);
    std::error_code Failure = fs::create_directories(sys::path::parent_path(Full));
    if (!Failure && (File.IsLink || fs::is_symlink_file(Full)))
      Failure = fs::remove(Full);
    if (!Failure)
      Failure = File.IsLink ? fs::create_link(File.Bytes, Full) : writeContents(Full, File);
    return !Failure || fail(Full, Failure.message());
  }

  static std::error_code writeContents(const std::string &Full, const OutputFile &File) {
    auto Contents = File.IsCopy ? mapFile(File.Original) : MemoryBuffer::getMemBuffer(File.Bytes);
    if (!Contents)
      return Contents.getError();
    if (Error Failure = writeFileAtomically(Full, (*Contents)->getBuffer()))
      return errorToErrorCode(std::move(Failure));
    if (File.Original.empty() || !fs::can_execute(File.Original))
      return {};
    ErrorOr<fs::perms> Permissions = fs::getPermissions(Full);
    return Permissions ? fs::setPermissions(Full, *Permissions | fs::all_exe)
                       : Permissions.getError();
  }

  CodeBase &Code;
  std::string LedgerPath;
  /// Of the new contents, by path.
  std::map<std::string, std::string> Digests;
  Ledger Before, After;
};

} // namespace

void writeOutputs(CodeBase &Code) { OutputWriter(Code).run(); }

} // namespace cu2cl::migrate

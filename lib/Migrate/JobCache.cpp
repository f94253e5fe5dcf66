#include "JobCache.h"
#include "Archive.h"
#include "cu2cl/Support/Files.h"
#include "cu2cl/Support/Resources.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace cu2cl::migrate {

namespace {
constexpr StringLiteral Header = "cu2cl-cache 1\n";

/// Each dependency with its fingerprint, and the result.
using Entry = std::pair<std::vector<std::pair<std::string, std::string>>, std::string>;

/// Changes when the program or its data do.
std::string toolVersion() {
  std::set<std::string> Files = {fs::getMainExecutable(nullptr, nullptr)};
  std::error_code Failure;
  for (const std::string &Folder : {headersDirectory(), builtinsDirectory()})
    for (fs::recursive_directory_iterator It(Folder + "/", Failure), End; It != End && !Failure;
         It.increment(Failure))
      Files.insert(It->path());
  std::string Stamps;
  for (const std::string &File : Files)
    if (fs::file_status Status; !fs::status(File, Status))
      Stamps += toBytes(File, Status.getSize(),
                        Status.getLastModificationTime().time_since_epoch().count());
  return digest(Stamps);
}
} // namespace

JobCache::JobCache(std::string Folder, bool ReadOnly)
    : Folder(std::move(Folder)), ReadOnly(ReadOnly), ToolVersion(toolVersion()) {}

std::string JobCache::entryPath(StringRef Key) {
  return Used.insert(Folder + "/" + digest(ToolVersion + Key.str())).first->getKey().str();
}

const std::string &JobCache::fingerprint(StringRef File) {
  auto [Known, IsNew] = Fingerprints.try_emplace(File);
  if (IsNew && fs::is_regular_file(File))
    if (ErrorOr<std::string> Bytes = readFile(File))
      Known->second = digest(*Bytes);
  return Known->second;
}

std::optional<std::string> JobCache::lookUp(StringRef Key) {
  if (Folder.empty())
    return std::nullopt;
  ErrorOr<std::string> Stored = readFile(entryPath(Key), SIZE_MAX / 2);
  if (!Stored || !StringRef(*Stored).starts_with(Header))
    return std::nullopt;
  auto [Checksum, Body] = StringRef(*Stored).substr(Header.size()).split('\n');
  std::optional<Entry> Found = Checksum == digest(Body) ? fromBytes<Entry>(Body) : std::nullopt;
  if (!Found || any_of(Found->first, [&](const auto &Dependency) {
        return fingerprint(Dependency.first) != Dependency.second;
      }))
    return std::nullopt;
  return std::move(Found->second);
}

void JobCache::store(StringRef Key, const std::string &Result,
                     const std::vector<std::string> &Dependencies) {
  if (Folder.empty() || ReadOnly || fs::create_directories(Folder))
    return;
  Entry New{{}, Result};
  for (const std::string &File : Dependencies)
    New.first.emplace_back(File, fingerprint(File));
  std::string Body = toBytes(New);
  consumeError(writeFileAtomically(entryPath(Key), Header.str() + digest(Body) + "\n" + Body));
}

void JobCache::prune() {
  if (Folder.empty() || ReadOnly)
    return;
  std::error_code Failure;
  for (fs::directory_iterator It(Folder, Failure), End; It != End && !Failure;
       It.increment(Failure))
    if (!Used.contains(It->path()))
      (void)!fs::remove(It->path());
}

} // namespace cu2cl::migrate

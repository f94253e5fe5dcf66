// An entry is its contents, the states of its sources, and a trailer that vouches for both.

#include "cu2cl/Support/Cache.h"
#include "cu2cl/Support/Archive.h"
#include "cu2cl/Support/Files.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

#include <cstring>

using namespace llvm;

namespace cu2cl {
namespace {

constexpr uint64_t FormatVersion = 2;
constexpr uint64_t MostCacheBytes = 256 << 20;

struct Trailer {
  uint64_t Version, ContentsSize, Hash;
};

/// Paths and their states.
using Sources = std::vector<std::pair<std::string, std::string>>;

/// Owns a mapped file, and shows only its first part.
class FirstPart : public MemoryBuffer {
public:
  FirstPart(std::unique_ptr<MemoryBuffer> File, size_t Size) : File(std::move(File)) {
    init(this->File->getBufferStart(), this->File->getBufferStart() + Size, false);
  }
  BufferKind getBufferKind() const override { return File->getBufferKind(); }

private:
  std::unique_ptr<MemoryBuffer> File;
};

std::string userCacheFolder() {
  if (std::optional<std::string> Chosen = sys::Process::GetEnv("CU2CL_CACHE_DIR"))
    return *Chosen;
  SmallString<128> Folder;
  return sys::path::cache_directory(Folder) ? (Folder + "/cu2cl").str() : "";
}

} // namespace

std::string fileStamp(StringRef Path) {
  sys::fs::file_status Status;
  if (sys::fs::status(Path, Status))
    return "";
  return toBytes(Status.getSize(), Status.getLastModificationTime().time_since_epoch().count());
}

DiskCache DiskCache::ofUser() {
  std::string Folder = userCacheFolder();
  DiskCache Cache = inFolder(Folder.empty() ? "" : Folder + "/headers", /*ReadOnly=*/false);
  Cache.IsUsers = true;
  return Cache;
}

DiskCache DiskCache::inFolder(std::string Folder, bool ReadOnly) {
  DiskCache Cache;
  Cache.ReadOnly = ReadOnly || Folder.empty();
  Cache.Folder = std::move(Folder);
  return Cache;
}

std::string DiskCache::entryPath(StringRef Key) {
  // LLVM prunes only files with this prefix.
  std::string Path = Folder + (IsUsers ? "/llvmcache-" : "/") + digest(Key);
  Used.insert(Path);
  return Path;
}

const std::string &DiskCache::stateOf(StringRef File) {
  auto [Known, IsNew] = States.try_emplace(File);
  if (IsNew && IsUsers)
    Known->second = fileStamp(File);
  else if (IsNew && sys::fs::is_regular_file(File))
    if (ErrorOr<std::string> Bytes = readFile(File))
      Known->second = digest(*Bytes);
  return Known->second;
}

std::unique_ptr<MemoryBuffer> DiskCache::load(StringRef Key) {
  if (Folder.empty())
    return nullptr;
  auto Whole =
      MemoryBuffer::getFile(entryPath(Key), /*IsText=*/false, /*RequiresNullTerminator=*/false);
  Trailer End;
  if (!Whole || (*Whole)->getBufferSize() < sizeof End)
    return nullptr;
  StringRef Body = (*Whole)->getBuffer().drop_back(sizeof End);
  std::memcpy(&End, Body.end(), sizeof End);
  if (End.Version != FormatVersion || End.ContentsSize > Body.size() ||
      End.Hash != xxh3_64bits(Body))
    return nullptr;
  std::optional<Sources> MadeFrom = fromBytes<Sources>(Body.drop_front(End.ContentsSize));
  if (!MadeFrom ||
      any_of(*MadeFrom, [&](const auto &File) { return stateOf(File.first) != File.second; }))
    return nullptr;
  return std::make_unique<FirstPart>(std::move(*Whole), End.ContentsSize);
}

void DiskCache::store(StringRef Key, StringRef Contents, ArrayRef<std::string> MadeFrom) {
  if (ReadOnly || sys::fs::create_directories(Folder))
    return;
  if (IsUsers) {
    CachePruningPolicy Policy;
    Policy.MaxSizeBytes = MostCacheBytes;
    pruneCache(Folder, Policy);
  }
  Sources Now;
  for (const std::string &File : MadeFrom)
    Now.emplace_back(File, stateOf(File));
  std::string Entry = Contents.str() + toBytes(Now);
  Trailer End = {FormatVersion, Contents.size(), xxh3_64bits(Entry)};
  Entry.append(reinterpret_cast<const char *>(&End), sizeof End);
  consumeError(writeFileAtomically(entryPath(Key), Entry));
}

void DiskCache::removeUnused() {
  if (ReadOnly)
    return;
  std::error_code Failure;
  for (sys::fs::directory_iterator It(Folder, Failure), End; It != End && !Failure;
       It.increment(Failure))
    if (!Used.contains(It->path()))
      (void)!sys::fs::remove(It->path());
}

} // namespace cu2cl

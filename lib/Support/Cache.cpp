// An entry is its contents, the paths of its sources, and a trailer that vouches for both.

#include "cu2cl/Support/Cache.h"
#include "cu2cl/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/xxhash.h"

#include <cstring>

using namespace llvm;

namespace cu2cl {
namespace {

constexpr uint64_t FormatVersion = 1;
constexpr uint64_t MostCacheBytes = 256 << 20;

struct Trailer {
  uint64_t Version, ContentsSize, ContentsHash, SourcesHash;
};

std::string cacheFolder() {
  if (std::optional<std::string> Chosen = sys::Process::GetEnv("CU2CL_CACHE_DIR"))
    return *Chosen;
  SmallString<128> Folder;
  return sys::path::cache_directory(Folder) ? (Folder + "/cu2cl").str() : "";
}

/// Of the sizes and times of the files in `Paths`, which end in null bytes.
uint64_t stateOf(StringRef Paths) {
  std::string State = Paths.str();
  for (StringRef Path : split(Paths, '\0')) {
    sys::fs::file_status Status;
    if (!Path.empty() && !sys::fs::status(Path, Status))
      State += utostr(Status.getSize()) + "," +
               itostr(Status.getLastModificationTime().time_since_epoch().count());
    State += ';';
  }
  return xxh3_64bits(State);
}

} // namespace

CacheEntry::CacheEntry(StringRef Key) {
  // LLVM prunes only files with this prefix.
  if (std::string Folder = cacheFolder(); !Folder.empty())
    Path = Folder + "/headers/llvmcache-" + utohexstr(xxh3_64bits(Key));
}

std::unique_ptr<MemoryBuffer> CacheEntry::load() const {
  auto Whole = MemoryBuffer::getFile(Path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  Trailer End;
  if (!Whole || (*Whole)->getBufferSize() < sizeof End)
    return nullptr;
  StringRef Rest = (*Whole)->getBuffer().drop_back(sizeof End);
  std::memcpy(&End, Rest.end(), sizeof End);
  if (End.Version != FormatVersion || End.ContentsSize > Rest.size() ||
      End.SourcesHash != stateOf(Rest.drop_front(End.ContentsSize)) ||
      End.ContentsHash != xxh3_64bits(Rest.take_front(End.ContentsSize)))
    return nullptr;

  // Owns the mapped file, and shows only its first part.
  class Contents : public MemoryBuffer {
  public:
    Contents(std::unique_ptr<MemoryBuffer> File, size_t Size) : File(std::move(File)) {
      init(this->File->getBufferStart(), this->File->getBufferStart() + Size, false);
    }
    BufferKind getBufferKind() const override { return File->getBufferKind(); }

  private:
    std::unique_ptr<MemoryBuffer> File;
  };
  return std::make_unique<Contents>(std::move(*Whole), End.ContentsSize);
}

void CacheEntry::store(StringRef Contents, ArrayRef<std::string> MadeFrom) const {
  StringRef Folder = sys::path::parent_path(Path);
  if (Path.empty() || sys::fs::create_directories(Folder))
    return;
  std::string Paths;
  for (const std::string &Source : MadeFrom)
    Paths += Source + '\0';
  Trailer End = {FormatVersion, Contents.size(), xxh3_64bits(Contents), stateOf(Paths)};
  CachePruningPolicy Policy;
  Policy.MaxSizeBytes = MostCacheBytes;
  pruneCache(Folder, Policy);
  consumeError(writeFileAtomically(
      Path, (Contents + Paths + StringRef(reinterpret_cast<char *>(&End), sizeof End)).str()));
}

} // namespace cu2cl

#include "ProgramCache.h"

#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <vector>

#include <unistd.h>

namespace fs = std::filesystem;

namespace cu2cl::runtime {
namespace {

constexpr std::string_view CacheFormat = "cu2cl-program 1\n";
constexpr const char *CacheExtension = ".cu2cl-program";
constexpr size_t HashDigits = 16;
constexpr uintmax_t MaxCacheBytes = 256 << 20;

fs::path entryPath(const std::string &Folder, const std::string &Key) {
  return fs::path(Folder) / (hashOf(Key) + CacheExtension);
}

std::string entryContents(const std::string &Key, const std::string &Binary) {
  return std::string(CacheFormat) + hashOf(Binary) + Key + Binary;
}

void evictOldestEntries(const std::string &Folder) {
  std::error_code Error;
  std::vector<std::pair<fs::file_time_type, fs::path>> Entries;
  for (fs::directory_iterator Next(Folder, Error), End; Next != End; Next.increment(Error))
    if (Next->path().extension() == CacheExtension)
      Entries.emplace_back(Next->last_write_time(Error), Next->path());
  std::sort(Entries.rbegin(), Entries.rend());
  uintmax_t Total = 0;
  for (const auto &[Time, Path] : Entries) {
    uintmax_t Size = fs::file_size(Path, Error);
    Total += Error ? 0 : Size;
    if (Total > MaxCacheBytes)
      fs::remove(Path, Error);
  }
}

} // namespace

std::string hashOf(std::string_view Bytes) {
  uint64_t Hash = 0xcbf29ce484222325;
  for (unsigned char Byte : Bytes)
    Hash = (Hash ^ Byte) * 0x100000001b3;
  char Digits[HashDigits + 1];
  std::snprintf(Digits, sizeof Digits, "%016" PRIx64, Hash);
  return Digits;
}

std::string cacheFolder() {
  if (const char *Chosen = std::getenv("CU2CL_CACHE_DIR"))
    return Chosen;
  if (const char *Caches = std::getenv("XDG_CACHE_HOME"); Caches && *Caches)
    return Caches + std::string("/cu2cl");
  const char *Home = std::getenv("HOME");
  return Home && *Home ? Home + std::string("/.cache/cu2cl") : "";
}

std::string loadCachedProgram(const std::string &Folder, const std::string &Key) {
  std::ostringstream Read;
  Read << std::ifstream(entryPath(Folder, Key), std::ios::binary).rdbuf();
  std::string Contents = Read.str();
  std::string Binary =
      Contents.substr(std::min(CacheFormat.size() + HashDigits + Key.size(), Contents.size()));
  return Contents == entryContents(Key, Binary) ? Binary : std::string();
}

void storeCachedProgram(const std::string &Folder, const std::string &Key,
                        const std::string &Binary) {
  std::error_code Ignored;
  fs::create_directories(Folder, Ignored);
  fs::path Final = entryPath(Folder, Key);
  fs::path Temporary = Final.string() + "." + std::to_string(getpid());
  std::ofstream File(Temporary, std::ios::binary);
  File << entryContents(Key, Binary);
  File.close();
  if (File)
    fs::rename(Temporary, Final, Ignored);
  fs::remove(Temporary, Ignored);
  evictOldestEntries(Folder);
}

} // namespace cu2cl::runtime

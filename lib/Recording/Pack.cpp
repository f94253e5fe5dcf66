#include "cu2cl/Recording/Pack.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <cerrno>
#include <cstring>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utility>

namespace cu2cl::recording {
namespace {

constexpr std::string_view Magic = "cu2cl-recording\n";
constexpr uint32_t FormatVersion = 1;

/// It is rewritten by one system call, which a kill does not split.
struct FileHeader {
  char Magic[16];
  uint32_t Version, Finished;
  uint64_t Length, Checksum;

  uint64_t checksum() const { return XXH3_64bits(this, offsetof(FileHeader, Checksum)); }
};

struct EntryHeader {
  Pack::Entry Shape;
  uint64_t Checksum;
};

uint64_t checksumOf(EntryKind Kind, std::string_view Bytes) {
  return XXH3_64bits_withSeed(Bytes.data(), Bytes.size(), static_cast<uint64_t>(Kind));
}

} // namespace

Pack::Pack(Pack &&Other) noexcept
    : Path(std::move(Other.Path)), File(std::exchange(Other.File, -1)), Finished(Other.Finished),
      End(Other.End), Committed(Other.Committed), MaxBytes(Other.MaxBytes),
      Entries(std::move(Other.Entries)), PlacesByHash(std::move(Other.PlacesByHash)) {}

Pack::~Pack() {
  if (File >= 0)
    close(File);
}

Pack Pack::create(const std::string &Path, uint64_t MaxBytes) {
  Pack Result(Path);
  std::string Unready = Path + ".new";
  Result.File = ::open(Unready.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (Result.File < 0)
    Result.reportSystemError("create");
  Result.MaxBytes = MaxBytes;
  Result.End = sizeof(FileHeader);
  Result.commit();
  if (rename(Unready.c_str(), Path.c_str()) != 0)
    Result.reportSystemError("create");
  return Result;
}

Pack Pack::open(const std::string &Path) {
  Pack Result(Path);
  Result.File = ::open(Path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (Result.File < 0)
    Result.reportSystemError("read");
  FileHeader Header{};
  Result.readAt(0, &Header, sizeof Header);
  if (std::string_view(Header.Magic, sizeof Header.Magic) != Magic)
    Result.reportDamage("it does not start as a recording does");
  if (Header.Version != FormatVersion)
    throw Problem("'" + Path + "' is a recording of format version " +
                  std::to_string(Header.Version) + ", and this cu2cl reads version " +
                  std::to_string(FormatVersion));
  if (Header.Checksum != Header.checksum())
    Result.reportDamage("its header has the wrong checksum");
  if (auto Size = static_cast<uint64_t>(lseek(Result.File, 0, SEEK_END)); Size < Header.Length)
    throw Problem("'" + Path + "' is truncated: it has " + std::to_string(Size) + " of " +
                  std::to_string(Header.Length) + " bytes");
  Result.Finished = Header.Finished;
  for (Result.End = sizeof Header; Result.End < Header.Length;) {
    EntryHeader Next;
    Result.readAt(Result.End, &Next, sizeof Next);
    uint64_t After = Result.End + sizeof Next + Next.Shape.Size;
    if (After > Header.Length)
      Result.reportDamage("the entry at byte " + std::to_string(Result.End) + " is too long");
    Result.Entries.emplace(std::exchange(Result.End, After), Next.Shape);
  }
  return Result;
}

void Pack::read(uint64_t Place, std::string &Into) const {
  EntryHeader Header;
  readAt(Place, &Header, sizeof Header);
  Into.resize(Header.Shape.Size);
  readAt(Place + sizeof Header, Into.data(), Into.size());
  if (Header.Checksum != checksumOf(Header.Shape.Kind, Into))
    reportDamage("the entry at byte " + std::to_string(Place) + " has the wrong checksum");
}

std::string Pack::read(const Data &Whole) const {
  std::string Bytes, Block;
  for (uint64_t Place : Whole.Blocks) {
    read(Place, Block);
    Bytes += Block;
  }
  return Bytes;
}

uint64_t Pack::add(EntryKind Kind, std::string_view Bytes) {
  EntryHeader Header{{Kind, static_cast<uint32_t>(Bytes.size())}, checksumOf(Kind, Bytes)};
  uint64_t After = End + sizeof Header + Bytes.size();
  // What says that the file is full must still fit.
  if (After > MaxBytes && Kind != EntryKind::Process)
    throw PackIsFull();
  writeAt(End, &Header, sizeof Header);
  writeAt(End + sizeof Header, Bytes.data(), Bytes.size());
  return std::exchange(End, After);
}

uint64_t Pack::addBlock(std::string_view Bytes) {
  XXH128_hash_t Hash = XXH3_128bits(Bytes.data(), Bytes.size());
  uint64_t &Place = PlacesByHash[{Hash.high64, Hash.low64}];
  if (!Place)
    Place = add(EntryKind::Block, Bytes);
  return Place;
}

void Pack::append(Data &To, std::string_view Bytes) {
  for (size_t Start = 0; Start < Bytes.size(); Start += BlockBytes)
    To.Blocks.push_back(addBlock(Bytes.substr(Start, BlockBytes)));
  To.Size += Bytes.size();
}

void Pack::commit(bool Finish) {
  Finished |= Finish;
  FileHeader Header{{}, FormatVersion, Finished, End, 0};
  Magic.copy(Header.Magic, sizeof Header.Magic);
  Header.Checksum = Header.checksum();
  writeAt(0, &Header, sizeof Header);
  Committed = End;
}

void Pack::rollBack() {
  End = Committed;
  for (auto Next = PlacesByHash.begin(); Next != PlacesByHash.end();)
    Next = Next->second >= End ? PlacesByHash.erase(Next) : std::next(Next);
  if (ftruncate(File, static_cast<off_t>(End)) != 0)
    reportSystemError("shorten");
}

void Pack::readAt(uint64_t Place, void *To, size_t Size) const {
  ssize_t Count = pread(File, To, Size, static_cast<off_t>(Place));
  if (Count < 0)
    reportSystemError("read");
  if (static_cast<size_t>(Count) != Size)
    throw Problem("'" + Path + "' is truncated");
}

void Pack::writeAt(uint64_t Place, const void *From, size_t Size) {
  // After a short write, the next one gives the reason.
  for (size_t Done = 0; Done < Size;) {
    ssize_t Count = pwrite(File, static_cast<const char *>(From) + Done, Size - Done,
                           static_cast<off_t>(Place + Done));
    if (Count < 0)
      reportSystemError("write");
    Done += Count;
  }
}

void Pack::reportDamage(const std::string &Detail) const {
  throw Problem("'" + Path + "' is damaged: " + Detail);
}

void Pack::reportSystemError(const char *Verb) const {
  const char *Reason = std::strerror(errno);
  throw Problem(std::string("cannot ") + Verb + " '" + Path + "': " + Reason);
}

} // namespace cu2cl::recording

// A file that only grows: checksummed entries, of which the header vouches for a first part.

#ifndef CU2CL_RECORDING_PACK_H
#define CU2CL_RECORDING_PACK_H

#include <cstdint>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace cu2cl::recording {

/// All that goes wrong with a recording. Its text can follow "error: ".
struct Problem : std::runtime_error {
  using runtime_error::runtime_error;
};

struct PackIsFull : Problem {
  PackIsFull() : Problem("the recording has reached its largest size") {}
};

constexpr size_t BlockBytes = 64 << 10;

/// Bytes of any length, as the places in the file of their blocks. Only the last can be short.
struct Data {
  uint64_t Size = 0;
  std::vector<uint64_t> Blocks;

  bool operator==(const Data &Other) const { return Size == Other.Size && Blocks == Other.Blocks; }
};

enum class EntryKind : uint32_t { Block = 1, Process, Launch };

class Pack {
public:
  struct Entry {
    EntryKind Kind;
    uint32_t Size;
  };

  /// Makes a new file, which appears with its header or not at all.
  static Pack create(const std::string &Path, uint64_t MaxBytes = UINT64_MAX);
  static Pack open(const std::string &Path);

  Pack(Pack &&Other) noexcept;
  ~Pack();

  const std::string &path() const { return Path; }
  /// Whether its writer came to an end, and was not killed.
  bool isFinished() const { return Finished; }
  /// By their places. Empty for a new file.
  const std::map<uint64_t, Entry> &entries() const { return Entries; }

  /// Checks the entry against its checksum.
  void read(uint64_t Place, std::string &Into) const;
  std::string read(const Data &Whole) const;

  /// These give the place. A block that is there already is not stored again.
  uint64_t add(EntryKind Kind, std::string_view Bytes);
  uint64_t addBlock(std::string_view Bytes);
  /// `To` must end with a whole block.
  void append(Data &To, std::string_view Bytes);

  /// Readers see what was added only after this.
  void commit(bool Finish = false);
  /// Drops what was added since.
  void rollBack();

  [[noreturn]] void reportDamage(const std::string &Detail) const;

private:
  explicit Pack(std::string Path) : Path(std::move(Path)) {}

  void readAt(uint64_t Place, void *To, size_t Size) const;
  void writeAt(uint64_t Place, const void *From, size_t Size);
  [[noreturn]] void reportSystemError(const char *Verb) const;

  std::string Path;
  int File = -1;
  bool Finished = false;
  uint64_t End = 0, Committed = 0, MaxBytes = 0;
  std::map<uint64_t, Entry> Entries;
  std::map<std::pair<uint64_t, uint64_t>, uint64_t> PlacesByHash;
};

} // namespace cu2cl::recording

#endif

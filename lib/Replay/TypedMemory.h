// Gives a recorded launch's bytes the types and names that they have in the CUDA source, by
// following the kernel's parameters and variables.

#ifndef CU2CL_LIB_REPLAY_TYPEDMEMORY_H
#define CU2CL_LIB_REPLAY_TYPEDMEMORY_H

#include "cu2cl/Abi/Manifest.h"
#include "cu2cl/Recording/Recording.h"

#include <cstring>

namespace cu2cl::replay {

using abi::TypeClass;
using namespace recording;

constexpr size_t WordBytes = sizeof(uint64_t);

inline uint64_t bitsAt(const void *Bytes, size_t Size = WordBytes) {
  uint64_t Bits = 0;
  std::memcpy(&Bits, Bytes, Size);
  return Bits;
}

/// A scalar of at most 8 bytes, or a byte of padding.
struct Leaf {
  /// From the start of its region or argument.
  uint64_t Start = 0, Size = 1;
  /// `Void` if nothing tells.
  TypeClass Kind = TypeClass::Void;
  bool IsPadding = false, IsVtable = false;
  /// For a pointer.
  size_t Type = 0;
  /// The same for the same field of every element behind one pointer.
  uint64_t Field = 0;

  bool isFloat() const { return Kind == TypeClass::Float || Kind == TypeClass::Bfloat; }
  /// Whether programs keep addresses in such a thing.
  bool canHoldAddress() const { return Size == WordBytes && !isFloat() && !IsPadding; }
};

/// As in `particles`, `particles[].velocity.y` and `particles[17].velocity.y`.
struct Names {
  std::string Parameter, Field, Element;
};

class TypedMemory {
public:
  TypedMemory(const abi::Manifest &Contents, const abi::KernelInfo &Kernel, const Launch &Recorded,
              const Pack &File);

  /// The region that `Address` is in or is the end of, or else that starts within `Slack` after it.
  std::optional<size_t> regionAt(uint64_t Address, uint64_t Slack = 0) const;
  /// The regions that are no arrays, by address.
  const std::map<uint64_t, size_t> &regions() const { return ByAddress; }
  /// The index in the manifest, if a parameter can receive the region.
  std::optional<size_t> variableOf(size_t Region) const { return Variables[Region]; }
  /// Whether the region is a variable that the kernel does not name.
  bool isUnusedVariable(size_t Region) const;

  /// What the memory at `Address` held before the launch, if the recording has it.
  template <class T> std::optional<T> valueAt(uint64_t Address) const {
    T Value{};
    return read(Address, &Value, sizeof Value) ? std::optional(Value) : std::nullopt;
  }

  /// It ends inside the region, and inside the block of `Offset`.
  Leaf leafAt(size_t Region, uint64_t Offset, Names *Called = nullptr) const;
  Leaf leafInArgument(size_t Index, uint64_t Offset, Names *Called = nullptr) const;

  const abi::Manifest &Contents;
  const abi::KernelInfo &Kernel;
  const Launch &Recorded;
  const Pack &File;
  /// The name of a pointer that the kernel may follow to memory that the recording lacks.
  std::string DanglingPointer;

private:
  /// How a pointer or a variable sees a region, from some offset on.
  struct View {
    abi::TypeIndex Type;
    std::string Parameter, Name;
    bool IsIndexed = true, IsConst = false;
  };
  using Views = std::map<int64_t, View>;

  bool read(uint64_t Address, void *To, size_t Size) const;
  Leaf descend(size_t Type, uint64_t Base, uint64_t Offset, uint64_t Field, Names *Called) const;
  Leaf descendUnion(const abi::TypeInfo &Union, uint64_t Base, uint64_t Offset, uint64_t Field,
                    Names *Called) const;
  Views::const_iterator viewAt(size_t Region, int64_t Offset) const;
  bool addView(size_t Region, uint64_t Address, const Leaf &Pointer, const Names &Called,
               bool IsArgument);
  void viewVariables();
  void viewArguments();
  void viewArrays();
  std::vector<size_t> followPointers(size_t Region);

  std::vector<abi::TypeInfo> Types;
  std::vector<bool> HoldsPointer;
  std::map<uint64_t, size_t> ByAddress;
  std::vector<Views> ViewsOf;
  std::vector<std::optional<size_t>> Variables;
};

} // namespace cu2cl::replay

#endif

// CUDA does not tell the types of arguments, so every word that could be an address counts as one.
// A word that only looks like one costs space, and no more.

#include "Snapshot.h"

#include <algorithm>
#include <cstring>

namespace cu2cl::recording {

static uint64_t numberOf(const void *Address) { return reinterpret_cast<uintptr_t>(Address); }

static void check(cudaError_t Status) {
  if (Status != cudaSuccess)
    throw Problem("reading device memory gave CUDA error " + std::to_string(Status));
}

void Snapshot::setKernel(size_t Module, const char *Symbol, const char *Device) {
  Result.Module = Module;
  Result.Symbol = Symbol;
  Result.Device = Device;
}

void Snapshot::setCode(const char *NewManifest, const char *NewSource) {
  Manifest = NewManifest;
  Source = NewSource;
}

void Snapshot::addArgument(const void *Bytes, size_t Size) {
  const auto *First = static_cast<const uint8_t *>(Bytes);
  Result.Arguments.emplace_back(First, First + Size);
}

void Snapshot::addAllocation(const void *Address, size_t Size) {
  if (Size)
    Allocations.emplace(numberOf(Address), Candidate{Size});
}

void Snapshot::addHostCopy(const void *Address, const void *Bytes, size_t Size) {
  Allocations[numberOf(Address)] = {Size, "", std::string(static_cast<const char *>(Bytes), Size)};
}

void Snapshot::addVariable(const char *Symbol, const void *Address, size_t Size) {
  if (Size)
    Allocations[numberOf(Address)] = {Size, Symbol};
}

void Snapshot::addTexture(unsigned long long Handle, const cudaResourceDesc &Resource,
                          const cudaTextureDesc *Sampling) {
  Texture Object{Handle, Sampling == nullptr};
  std::memcpy(Object.Resource.data(), &Resource, sizeof Object.Resource);
  if (Sampling)
    std::memcpy(Object.Sampling.data(), Sampling, sizeof Object.Sampling);
  Textures.emplace(Handle, Object);
}

void Snapshot::reach(Candidates::value_type &Found) {
  if (Found.second.Reached)
    return;
  Found.second.Reached = true;
  Result.Regions.push_back({Found.first, Found.second.Variable});
}

void Snapshot::reachArray(uint64_t Handle) {
  for (const Region &Known : Result.Regions)
    if (Known.isArray() && Known.Address == Handle)
      return;
  cudaChannelFormatDesc Format{};
  cudaExtent Extent{};
  Region Array{Handle};
  check(Calls.ArrayGetInfo(&Format, &Extent, &Array.Flags, reinterpret_cast<cudaArray_t>(Handle)));
  Array.Format = {Format.x, Format.y, Format.z, Format.w, Format.f};
  Array.Extent = {Extent.width, Extent.height, Extent.depth};
  Result.Regions.push_back(Array);
}

void Snapshot::follow(uint64_t Word) {
  while (auto Found = Textures.extract(Word)) {
    Texture Object = Result.Textures.emplace_back(Found.mapped());
    if (static_cast<uint32_t>(Object.Resource[0]) == cudaResourceTypeArray)
      reachArray(Object.address());
    else
      follow(Object.address());
  }
  // Allocations can touch. A pointer may be the end of the one before, or lie before the next.
  auto Next = Allocations.lower_bound(Word);
  if (Next != Allocations.end() && Next->first - Word <= PointerSlack)
    reach(*Next);
  if (Next != Allocations.begin() && Word - std::prev(Next)->first <= std::prev(Next)->second.Size)
    reach(*std::prev(Next));
}

void Snapshot::followWords(std::string_view Bytes, size_t Step) {
  uint64_t Low = 1, High = 0, LastHandle = Textures.empty() ? 0 : Textures.rbegin()->first;
  if (!Allocations.empty()) {
    Low = Allocations.begin()->first - PointerSlack;
    High = Allocations.rbegin()->first + Allocations.rbegin()->second.Size;
  }
  for (size_t Offset = 0; Offset + sizeof(uint64_t) <= Bytes.size(); Offset += Step) {
    uint64_t Word = 0;
    std::memcpy(&Word, Bytes.data() + Offset, sizeof Word);
    if ((Word >= Low && Word <= High) || (Word && Word <= LastHandle))
      follow(Word);
  }
}

std::string Snapshot::readArray(const Region &Array) const {
  const auto &[X, Y, Z, W, Kind] = Array.Format;
  cudaMemcpy3DParms Copy{};
  Copy.extent = {Array.Extent[0], std::max<size_t>(Array.Extent[1], 1),
                 std::max<size_t>(Array.Extent[2], 1)};
  size_t RowBytes = Copy.extent.width * (X + Y + Z + W) / 8;
  std::string Bytes(RowBytes * Copy.extent.height * Copy.extent.depth, '\0');
  Copy.srcArray = reinterpret_cast<cudaArray_t>(Array.Address);
  Copy.dstPtr = {Bytes.data(), RowBytes, Copy.extent.width, Copy.extent.height};
  Copy.kind = cudaMemcpyDeviceToHost;
  check(Calls.Memcpy3D(&Copy));
  return Bytes;
}

Data Snapshot::store(const Region &Memory, Pack &File, bool Follow) {
  constexpr uint64_t PieceBytes = 64 * BlockBytes;
  Data Stored;
  if (Memory.isArray()) {
    File.append(Stored, readArray(Memory));
    return Stored;
  }
  const Candidate &Found = Allocations.at(Memory.Address);
  for (std::string Piece = Found.HostCopy; Stored.Size < Found.Size;) {
    Piece.resize(std::min(PieceBytes, Found.Size - Stored.Size));
    if (Found.HostCopy.empty())
      check(Calls.Memcpy(Piece.data(), reinterpret_cast<const void *>(Memory.Address + Stored.Size),
                         Piece.size(), cudaMemcpyDefault));
    File.append(Stored, Piece);
    if (Follow)
      followWords(Piece, sizeof(uint64_t));
  }
  return Stored;
}

void Snapshot::storeBefore(Pack &File) {
  File.append(Result.Manifest, Manifest);
  File.append(Result.Source, Source);
  // A packed struct can have a pointer at any offset.
  for (const std::vector<uint8_t> &Bytes : Result.Arguments)
    followWords({reinterpret_cast<const char *>(Bytes.data()), Bytes.size()}, 1);
  for (auto &Each : Allocations)
    if (!Each.second.Variable.empty())
      reach(Each);
  // The list grows as pointers are followed, and may move.
  for (size_t I = 0; I < Result.Regions.size(); ++I) {
    Data Stored = store(Region(Result.Regions[I]), File, /*Follow=*/true);
    Result.Regions[I].Before = std::move(Stored);
  }
}

void Snapshot::storeAfter(Pack &File) {
  for (Region &Memory : Result.Regions)
    Memory.After = store(Memory, File, /*Follow=*/false);
}

} // namespace cu2cl::recording

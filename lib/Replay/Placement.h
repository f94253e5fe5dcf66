// A recorded launch's memory on the device, and the translation of addresses to and from it.

#ifndef CU2CL_LIB_REPLAY_PLACEMENT_H
#define CU2CL_LIB_REPLAY_PLACEMENT_H

#include "Runtime.h"
#include "TypedMemory.h"
#include "cu2cl/Recording/Job.h"

#include <set>

namespace cu2cl::replay {

class Placement {
public:
  Placement(runtime::Context &Owner, runtime::Module &Code, const TypedMemory &Typed,
            const Job &Work);
  Placement(const Placement &) = delete;
  Placement &operator=(const Placement &) = delete;
  ~Placement();

  /// Makes the device hold what it did before the launch.
  void upload();
  /// What each region holds, with the addresses of the recording. A block that is as recorded has
  /// the place 0, and the others are in `Scratch`.
  std::vector<Data> download(Pack &Scratch) const;

  void *const *arguments() const { return ArgumentAddresses.data(); }

  /// Whether `Word` is the address of something that has no place in the recording.
  bool isUnrecordedAddress(uint64_t Word) const;

  /// See `Outcome`. They are complete after the first upload.
  std::string Excuse;
  bool HasDoubtfulWords = false;

private:
  void placeVariables();
  void placeAllocations();
  void placeTogether(const std::vector<size_t> &Group);
  void createTextures();
  void bindImages();
  void copyArrays(bool ToArrays) const;
  void resetUnrecorded();

  uint64_t relocated(uint64_t Word, const Leaf &Where, const std::function<std::string()> &Name);
  void relocateArguments();
  void relocateBlock(size_t Region, uint64_t First, std::string &Block);
  uint64_t recordedFormOf(uint64_t Word) const;

  runtime::Context &Owner;
  runtime::Module &Code;
  const TypedMemory &Typed;
  const Launch &Recorded;
  const Job &Work;
  std::set<uint64_t> FunctionNumbers;

  /// For each region. An array is copied to and from its place.
  std::vector<runtime::DevicePointer> Places;
  std::map<uint64_t, size_t> ByPlace;
  std::vector<runtime::Storage> Memory;
  std::vector<runtime::AllocationPtr> Allocations;
  std::map<size_t, cudaArray_t> Arrays;
  /// From the recorded handle to the new one.
  std::map<uint64_t, cudaTextureObject_t> Handles;
  /// From a new handle, or a function's number, to what the recording has for it.
  std::map<uint64_t, uint64_t> Originals;
  std::vector<size_t> UnrecordedVariables;
  runtime::DevicePointer Heap;
  uint64_t HeapBytes = 0;

  std::vector<std::vector<uint8_t>> Arguments;
  std::vector<void *> ArgumentAddresses;
};

} // namespace cu2cl::replay

#endif

// Stores one launch: what it is given, and the memory that it can reach, before and after.

#ifndef CU2CL_LIB_RECORD_SNAPSHOT_H
#define CU2CL_LIB_RECORD_SNAPSHOT_H

#include "cu2cl/Abi/Recorder.h"
#include "cu2cl/Recording/Recording.h"

namespace cu2cl::recording {

class Snapshot final : public abi::Inventory {
public:
  Snapshot(Process &Whole, const abi::CudaCalls &Calls) : Whole(Whole), Calls(Calls) {}

  size_t knownModules() const override { return Whole.Modules.size(); }
  void addModule(const char *Name) override { Whole.Modules.push_back({Name, {}}); }
  void addKernel(const char *Symbol) override { Whole.Modules.back().Kernels.emplace_back(Symbol); }
  void setKernel(size_t Module, const char *Symbol, const char *Device) override;
  void setCode(const char *NewManifest, const char *NewSource) override;
  void addArgument(const void *Bytes, size_t Size) override;
  void addAllocation(const void *Address, size_t Size) override;
  void addHostCopy(const void *Address, const void *Bytes, size_t Size) override;
  void addTexture(unsigned long long Handle, const cudaResourceDesc &Resource,
                  const cudaTextureDesc *Sampling) override;
  void addVariable(const char *Symbol, const void *Address, size_t Size) override;

  /// For these two the device must be idle.
  void storeBefore(Pack &File);
  void storeAfter(Pack &File);

  Launch Result;

private:
  struct Candidate {
    uint64_t Size;
    std::string Variable, HostCopy;
    bool Reached = false;
  };
  using Candidates = std::map<uint64_t, Candidate>;

  void reach(Candidates::value_type &Found);
  void reachArray(uint64_t Handle);
  void follow(uint64_t Word);
  void followWords(std::string_view Bytes, size_t Step);
  Data store(const Region &Memory, Pack &File, bool Follow);
  std::string readArray(const Region &Array) const;

  Process &Whole;
  const abi::CudaCalls &Calls;
  std::string Manifest, Source;
  Candidates Allocations;
  /// Those that have not been reached.
  std::multimap<uint64_t, Texture> Textures;
};

} // namespace cu2cl::recording

#endif

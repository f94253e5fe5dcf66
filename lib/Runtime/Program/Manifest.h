// What the runtime needs from a manifest. docs/manifest.md describes each field.

#ifndef CU2CL_RUNTIME_PROGRAM_MANIFEST_H
#define CU2CL_RUNTIME_PROGRAM_MANIFEST_H

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cu2cl::runtime {

enum class ParameterKind { Value, Pointer, DynamicShared, Variable, Heap, Status, Texture };

struct ParameterInfo {
  std::string Name;
  ParameterKind Kind;
  size_t Size;
  size_t Variable;
  /// For a texture: the index of the parameter that holds its handle.
  size_t Handle = 0;

  /// Whether the CUDA launch supplies it.
  bool isArgument() const { return Kind == ParameterKind::Value || Kind == ParameterKind::Pointer; }
};

struct KernelInfo {
  std::string Name, CudaName, Symbol;
  size_t MaxThreads, StaticSharedBytes;
  bool UsesPrintf, StoredPointers;
  std::vector<ParameterInfo> Parameters;
};

struct Relocation {
  size_t Offset, Variable;
  int64_t Addend;
};

struct VariableInfo {
  std::string Name, Symbol, LinkName;
  size_t Size, Alignment;
  bool Constant, Managed, Baked, Defined;
  /// The first bytes. The rest are zero.
  std::string Initial;
  std::vector<Relocation> Relocations;
};

struct Manifest {
  std::string Source;
  bool UsesFp64, FastMath, Flattened;
  std::vector<KernelInfo> Kernels;
  std::vector<VariableInfo> Variables;
};

/// Fails with cudaErrorInvalidKernelImage unless every index and offset is in range.
Manifest parseManifest(std::string_view Text);

} // namespace cu2cl::runtime

#endif

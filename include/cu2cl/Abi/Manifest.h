// How to call the kernels of one OpenCL C file. docs/manifest.md describes each field.

#ifndef CU2CL_ABI_MANIFEST_H
#define CU2CL_ABI_MANIFEST_H

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cu2cl::abi {

/// The macro that gives a kernel the attributes that its warp operations need.
constexpr std::string_view WarpsAttribute = "CU2CL_WARPS";

enum class ParameterKind { Value, Pointer, DynamicShared, Variable, Heap, Status, Texture };

struct ParameterInfo {
  std::string Name, Type;
  ParameterKind Kind = ParameterKind::Value;
  size_t Size = 0;
  /// For a variable: its index in the manifest.
  size_t Variable = 0;
  /// For a texture: the index of the parameter that holds its handle.
  size_t Handle = 0;

  /// Whether the CUDA launch supplies it.
  bool isArgument() const { return Kind == ParameterKind::Value || Kind == ParameterKind::Pointer; }
};

struct KernelInfo {
  std::string Name, CudaName, Symbol;
  size_t Line = 0, MaxThreads = 0, StaticSharedBytes = 0;
  bool UsesPrintf = false, StoredPointers = false, UsesWarps = false;
  /// A manifest that does not say may have them.
  bool HasBarriers = true;
  std::vector<ParameterInfo> Parameters;
};

struct Relocation {
  size_t Offset = 0, Variable = 0;
  int64_t Addend = 0;
};

struct VariableInfo {
  std::string Name, Symbol, LinkName;
  size_t Size = 0, Alignment = 1;
  bool Constant = false, Managed = false, Baked = false, Defined = false;
  /// The first bytes. The rest are zero.
  std::string Initial;
  std::vector<Relocation> Relocations;
};

struct Manifest {
  std::string Source;
  /// Empty if the file is for any driver.
  std::vector<std::string> Targets;
  bool UsesFp64 = false, Flattened = false, HasNativeCode = false;
  /// `file:line` of the first use, or empty.
  std::string NeedsInt64Atomics;
  /// The last three concern `float` alone.
  bool FastMath = false, FlushSubnormals = false, PreciseDivision = true, PreciseSquareRoot = true;
  std::vector<KernelInfo> Kernels;
  std::vector<VariableInfo> Variables;
};

/// JSON. Bytes that are not UTF-8 are replaced.
std::string writeManifest(const Manifest &Contents);

/// In the result, every index and offset is in range. If there is none, `Problem` says why.
std::optional<Manifest> readManifest(std::string_view Text, std::string &Problem);

} // namespace cu2cl::abi

#endif

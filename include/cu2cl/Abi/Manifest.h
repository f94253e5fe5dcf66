// How to call the kernels of one OpenCL C file. docs/manifest.md describes each field.

#ifndef CU2CL_ABI_MANIFEST_H
#define CU2CL_ABI_MANIFEST_H

#include "cu2cl/Abi/ImageUse.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cu2cl::abi {

/// The macro that gives a kernel the attributes that its warp operations need.
constexpr std::string_view WarpsAttribute = "CU2CL_WARPS";

/// An index in `Manifest::Types`. Older manifests have none.
using TypeIndex = std::optional<size_t>;

enum class TypeClass {
  Void,
  Bool,
  Int,
  Uint,
  Float,
  Bfloat,
  Pointer,
  Array,
  Vector,
  Struct,
  Union
};

struct FieldInfo {
  std::string Name;
  size_t Offset = 0, Type = 0;
  /// The source gives it no name, and writes its members as those of the record around it.
  bool Anonymous = false;
};

/// A type as CUDA lays it out. Only a pointer can name a type that comes later.
struct TypeInfo {
  TypeClass Kind = TypeClass::Void;
  /// For a struct or a union: an identifier, which no other type has.
  std::string Name;
  size_t Size = 0, Alignment = 1;
  /// For a pointer, an array or a vector.
  size_t Element = 0, Count = 0;
  /// For a pointer: what it points to is const.
  bool Const = false;
  std::vector<FieldInfo> Fields;

  bool isRecord() const { return Kind == TypeClass::Struct || Kind == TypeClass::Union; }
  bool isSequence() const { return Kind == TypeClass::Array || Kind == TypeClass::Vector; }
};

enum class ParameterKind {
  Value,
  Pointer,
  DynamicShared,
  Variable,
  Heap,
  Status,
  Texture,
  Image,
  BoundImage,
  ImageCopy,
  Sampler,
  LaunchQueue,
  Parking,
  Spill,
  SpillWindow,
};

struct ParameterInfo {
  std::string Name, Type;
  ParameterKind Kind = ParameterKind::Value;
  size_t Size = 0;
  /// For a variable or a bound image: the variable's index in the manifest.
  size_t Variable = 0;
  /// For a texture, a copy of an image or a sampler: the index of the parameter that it goes with.
  size_t Handle = 0;
  /// For an argument: its name and its type in the CUDA source.
  std::string CudaName;
  TypeIndex CudaType;
  ImageUse Image;

  /// Whether the CUDA launch supplies it.
  bool isArgument() const {
    return Kind == ParameterKind::Value || Kind == ParameterKind::Pointer ||
           Kind == ParameterKind::Image;
  }
  bool takesVariable() const {
    return Kind == ParameterKind::Variable || Kind == ParameterKind::BoundImage;
  }
  bool isImage() const {
    return Kind == ParameterKind::Image || Kind == ParameterKind::BoundImage ||
           Kind == ParameterKind::ImageCopy;
  }
};

/// The values of `Requirement::Needs`. A reader may meet others.
namespace needs {
constexpr std::string_view Fp64 = "fp64", Svm = "svm", Int64Atomics = "int64_atomics",
                           Images = "images", VolumeWrites = "3d_image_writes",
                           LocalMemory = "local_memory", ConstantMemory = "constant_memory",
                           WorkGroupSize = "work_group_size";
} // namespace needs

/// Something that a device must have, and the CUDA line that asks for it.
struct Requirement {
  std::string Needs;
  /// Bytes or work-items, or 0 for what has no size.
  size_t Amount = 0;
  /// Relative to the folder of the source.
  std::string File;
  size_t Line = 0;
};

struct KernelInfo {
  std::string Name, CudaName, Symbol;
  size_t Line = 0, MaxThreads = 0, StaticSharedBytes = 0;
  bool UsesPrintf = false, StoredPointers = false, UsesWarps = false;
  /// A manifest that does not say may have them.
  bool HasBarriers = true, UsesAtomics = true;
  bool SyncsGrid = false, WaitsForBlocks = false;
  /// What kernels call it in a launch, or 0.
  size_t LaunchId = 0;
  std::vector<ParameterInfo> Parameters;
  std::vector<Requirement> Requirements;
  /// At most one: the same kernel, with its dynamic shared memory in global memory.
  std::vector<KernelInfo> StandIns;

  bool takes(ParameterKind Kind) const {
    for (const ParameterInfo &Parameter : Parameters)
      if (Parameter.Kind == Kind)
        return true;
    return false;
  }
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
  TypeIndex CudaType;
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
  std::vector<TypeInfo> Types;

  /// Whether it starts as the `textureReference` and `surfaceReference` of our headers do.
  bool isReference(const VariableInfo &Variable) const {
    for (TypeIndex Part = Variable.CudaType; Part && !Types[*Part].Fields.empty();
         Part = Types[*Part].Fields[0].Type)
      if (Types[*Part].Fields[0].Name == "cu2cl_object")
        return true;
    return false;
  }
};

/// As the manifest spells it.
std::string_view nameOf(ParameterKind Kind);

/// JSON. Bytes that are not UTF-8 are replaced.
std::string writeManifest(const Manifest &Contents);

/// In the result, every index and offset is in range, and no type holds itself. If there is none,
/// `Problem` says why.
std::optional<Manifest> readManifest(std::string_view Text, std::string &Problem);

} // namespace cu2cl::abi

#endif

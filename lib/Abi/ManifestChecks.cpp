#include "ManifestChecks.h"

#include <algorithm>
#include <stdexcept>

namespace cu2cl::abi {
namespace {

constexpr size_t MaxParameterBytes = 1 << 20;

void checkType(const std::vector<TypeInfo> &Types, size_t Index) {
  const TypeInfo &Type = Types[Index];
  ensure(Type.Alignment > 0, "a type has no alignment");
  if (Type.Kind == TypeClass::Pointer)
    ensure(Type.Element < Types.size(), "a type's index is out of range");
  if (Type.isSequence()) {
    ensure(Type.Element < Index, "a type comes before its parts");
    size_t Bytes = 0;
    ensure(!__builtin_mul_overflow(Type.Count, Types[Type.Element].Size, &Bytes) &&
               Bytes == Type.Size,
           "an array has a bad size");
  }
  for (const FieldInfo &Field : Type.Fields) {
    ensure(Field.Type < Index, "a type comes before its parts");
    ensure(Field.Offset <= Type.Size, "a field is outside its struct");
  }
}

void checkTypeIndex(TypeIndex Index, size_t Size, const Manifest &Contents) {
  ensure(!Index || *Index < Contents.Types.size(), "a type's index is out of range");
  ensure(!Index || Contents.Types[*Index].Size <= Size, "a type is larger than its object");
}

void checkImage(const ImageUse &Image) {
  ensure((Image.Channels == 1 || Image.Channels == 2 || Image.Channels == 4) &&
             (Image.Bits == 8 || Image.Bits == 16 || Image.Bits == 32),
         "an image has a bad format");
}

void completeKernel(KernelInfo &Kernel, const Manifest &Contents) {
  if (Kernel.CudaName.empty())
    Kernel.CudaName = Kernel.Name;
  std::vector<ParameterInfo> &All = Kernel.Parameters;
  for (ParameterInfo &Parameter : All) {
    if (Parameter.Kind == ParameterKind::Value)
      ensure(Parameter.Size > 0 && Parameter.Size <= MaxParameterBytes,
             "a parameter has a bad size");
    if (Parameter.Kind == ParameterKind::Pointer || Parameter.Kind == ParameterKind::Image)
      Parameter.Size = sizeof(uint64_t);
    checkTypeIndex(Parameter.CudaType, Parameter.Size, Contents);
    checkImage(Parameter.Image);
    if (Parameter.takesVariable())
      ensure(Parameter.Variable < Contents.Variables.size(), "a variable's index is out of range");
    if (size_t Index = Parameter.Handle;
        Parameter.Kind == ParameterKind::ImageCopy || Parameter.Kind == ParameterKind::Sampler)
      ensure(Index < All.size() && All[Index].isImage() &&
                 All[Index].Kind != ParameterKind::ImageCopy,
             "a sampler or a copy goes with no image");
    if (size_t Index = Parameter.Handle; Parameter.Kind == ParameterKind::Texture)
      ensure(Index < All.size() && All[Index].Kind == ParameterKind::Value &&
                 All[Index].Size == sizeof(uint64_t),
             "a texture's handle is no argument of 8 bytes");
  }
  ensure(std::is_partitioned(All.begin(), All.end(),
                             [](const ParameterInfo &P) { return P.isArgument(); }),
         "an added parameter comes before a CUDA parameter");
  ensure(!Kernel.SyncsGrid || Kernel.takes(ParameterKind::Parking),
         "a kernel syncs its grid, and has no parking");
  for (KernelInfo &Other : Kernel.StandIns) {
    completeKernel(Other, Contents);
    auto Differ = std::mismatch(All.begin(), All.end(), Other.Parameters.begin(),
                                Other.Parameters.end(), [](const auto &A, const auto &B) {
                                  return A.isArgument() && A.Kind == B.Kind && A.Size == B.Size;
                                });
    ensure(Differ.second != Other.Parameters.end() && !Differ.second->isArgument() &&
               (Differ.first == All.end() || !Differ.first->isArgument()),
           "a stand-in has other arguments than its kernel");
  }
}

void completeVariable(VariableInfo &Variable, const Manifest &Contents) {
  checkTypeIndex(Variable.CudaType, Variable.Size, Contents);
  Variable.Alignment = std::max<size_t>(Variable.Alignment, 1);
  ensure(Variable.Initial.size() <= Variable.Size, "an initial value is larger than its variable");
  for (const Relocation &Entry : Variable.Relocations) {
    ensure(Entry.Variable < Contents.Variables.size(), "a variable's index is out of range");
    ensure(Entry.Offset + sizeof(uint64_t) <= Variable.Size,
           "a relocation is outside its variable");
  }
}

} // namespace

void ensure(bool Condition, const std::string &Otherwise) {
  if (!Condition)
    throw std::invalid_argument(Otherwise);
}

void checkAndComplete(Manifest &Contents) {
  for (size_t Index = 0; Index < Contents.Types.size(); ++Index)
    checkType(Contents.Types, Index);
  for (VariableInfo &Variable : Contents.Variables)
    completeVariable(Variable, Contents);
  for (KernelInfo &Kernel : Contents.Kernels)
    completeKernel(Kernel, Contents);
}

} // namespace cu2cl::abi

#include "Plan.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace cu2cl::launchers {
namespace {

using abi::ParameterKind;
using abi::TypeClass;

std::string placeOf(const abi::Requirement &Entry) { return Entry.File + ":" + utostr(Entry.Line); }

/// The name of the extension or the feature, if no kernel of the file builds without it.
StringRef featureToBuild(std::string_view Needs) {
  return Needs == abi::needs::Fp64           ? "cl_khr_fp64"
         : Needs == abi::needs::Int64Atomics ? "cl_khr_int64_base_atomics"
         : Needs == abi::needs::VolumeWrites ? "cl_khr_3d_image_writes"
         : Needs == abi::needs::Images       ? "images"
                                             : "";
}

} // namespace

Plan::Plan(const abi::Manifest &Contents, StringRef OpenCL)
    : Contents(Contents), OpenCL(OpenCL), Settings(target::settingsFor(Contents.Flattened)),
      // Several drivers would flush doubles too.
      FlushesSubnormals(Contents.FlushSubnormals && !Contents.UsesFp64),
      RoundsCorrectly(Contents.PreciseDivision || Contents.PreciseSquareRoot) {
  for (const abi::KernelInfo &Kernel : Contents.Kernels) {
    for (const abi::Requirement &Entry : Kernel.Requirements)
      if (StringRef Feature = featureToBuild(Entry.Needs); !Feature.empty())
        Needs.try_emplace(Feature.str(), placeOf(Entry));
    if (obstacleTo(Kernel).empty())
      addKernel(Kernel);
  }
  for (auto [Index, Variable] : enumerate(Contents.Variables))
    if (!Variable.Baked && Variable.Defined && !Contents.isReference(Variable))
      addVariable(Index);
  if (has("variables") || has("heap") || has("status"))
    Features.insert("memory");
  if (OpenCL.contains("CU2CL_SM"))
    Features.insert("ptx");
}

void Plan::addKernel(const abi::KernelInfo &Kernel) {
  if (Kernel.StoredPointers)
    Features.insert("svm");
  for (const abi::ParameterInfo &Parameter : Kernel.Parameters) {
    addType(Parameter.CudaType);
    if (Parameter.isImage())
      Features.insert("images");
    if (Parameter.Kind == ParameterKind::BoundImage) {
      Features.insert("references");
      References.insert(Parameter.Variable);
    }
    Features.emplace(abi::nameOf(Parameter.Kind));
  }
}

void Plan::addVariable(size_t Index) {
  const abi::VariableInfo &Variable = Contents.Variables[Index];
  if (!Variables.insert(Index).second)
    return;
  Features.insert("variables");
  addType(Variable.CudaType);
  for (const abi::Relocation &Entry : Variable.Relocations) {
    Features.insert("svm");
    addVariable(Entry.Variable);
  }
}

void Plan::addType(abi::TypeIndex Index) {
  if (!Index || !Types.insert(*Index).second)
    return;
  const abi::TypeInfo &Type = type(*Index);
  if (Type.isRecord() || Type.Kind == TypeClass::Vector)
    Features.insert("structs");
  if (Type.isSequence() || Type.Kind == TypeClass::Pointer)
    addType(Type.Element);
  for (const abi::FieldInfo &Field : Type.Fields) {
    addType(Field.Type);
    if (Field.Anonymous)
      Anonymous.insert(Field.Type);
  }
}

std::string Plan::obstacleTo(const abi::KernelInfo &Kernel) const {
  auto NoImage = [](const std::string &Name) {
    return "the texture or surface '" + Name + "' is not an image; translate with --images";
  };
  for (const abi::ParameterInfo &Parameter : Kernel.Parameters) {
    switch (Parameter.Kind) {
    case ParameterKind::Value:
    case ParameterKind::Pointer:
      if (!Parameter.CudaType)
        return "the manifest has no type for '" + Parameter.Name + "'";
      continue;
    case ParameterKind::Variable:
      if (const abi::VariableInfo &Variable = Contents.Variables[Parameter.Variable];
          Contents.isReference(Variable))
        return NoImage(Variable.Name);
      else if (!Variable.Defined)
        return "another file defines the variable '" + Variable.Name + "'";
      continue;
    case ParameterKind::Texture:
      return NoImage(Kernel.Parameters[Parameter.Handle].CudaName);
    case ParameterKind::DynamicShared:
    case ParameterKind::Heap:
    case ParameterKind::Status:
    case ParameterKind::Image:
    case ParameterKind::BoundImage:
    case ParameterKind::ImageCopy:
    case ParameterKind::Sampler:
      continue;
    default:
      return "only cu2cl's runtime supplies '" + Parameter.Name + "', a parameter of the kind '" +
             std::string(abi::nameOf(Parameter.Kind)) + "'";
    }
  }
  return "";
}

std::string Plan::declarationOf(size_t Index, const std::string &Name) const {
  const abi::TypeInfo &Type = type(Index);
  if (Type.Kind == TypeClass::Array)
    return declarationOf(Type.Element, Name + "[" + utostr(Type.Count) + "]");
  if (Type.Kind == TypeClass::Pointer) {
    bool ToArray = type(Type.Element).Kind == TypeClass::Array;
    return (Type.Const ? "const " : "") +
           declarationOf(Type.Element, ToArray ? "(*" + Name + ")" : "*" + Name);
  }
  if (Type.Kind == TypeClass::Vector)
    return numberName(type(Type.Element)) + utostr(Type.Count) + " " + Name;
  return (Type.isRecord() ? recordName(Type) : numberName(Type)) + " " + Name;
}

std::string Plan::signatureOf(const abi::KernelInfo &Kernel) const {
  std::vector<std::string> Parameters;
  for (const abi::ParameterInfo &Parameter : Kernel.Parameters)
    if (Parameter.Kind == ParameterKind::Image)
      Parameters.push_back(
          (Parameter.Image.Access == abi::ImageAccess::Texture ? "texture " : "surface ") +
          Parameter.CudaName);
    else if (Parameter.CudaType)
      Parameters.push_back(declarationOf(*Parameter.CudaType, Parameter.CudaName));
  return Kernel.CudaName + "(" + join(Parameters, ", ") + ")";
}

std::string Plan::svmLineOf(const abi::KernelInfo &Kernel) const {
  for (const abi::Requirement &Entry : Kernel.Requirements)
    if (Entry.Needs == abi::needs::Svm)
      return placeOf(Entry);
  return Contents.Source;
}

std::string numberName(const abi::TypeInfo &Type) {
  switch (Type.Kind) {
  case TypeClass::Bool:
    return "bool";
  case TypeClass::Bfloat:
    return "bfloat16";
  case TypeClass::Float:
    return Type.Size == 2 ? "half" : Type.Size == 4 ? "float" : "double";
  case TypeClass::Int:
  case TypeClass::Uint:
    return std::string(Type.Kind == TypeClass::Uint ? "u" : "") + (Type.Size == 1   ? "char"
                                                                   : Type.Size == 2 ? "short"
                                                                   : Type.Size == 4 ? "int"
                                                                                    : "long");
  default:
    return "void";
  }
}

StringRef launcherName(const abi::KernelInfo &Kernel) {
  StringRef Name = Kernel.Name, Plain = Name.drop_back();
  bool WasReserved =
      Name.ends_with("_") && StringRef("::" + Kernel.CudaName).ends_with("::" + Plain.str());
  return WasReserved ? Plain : Name;
}

std::string recordName(const abi::TypeInfo &Type) {
  // Only in OpenCL C do CUDA's vectors need another name.
  static const Regex Vector("^cuda_(u?(char|short|int|long|longlong)|float|double)[1-4]$");
  return Type.Name.substr(Vector.match(Type.Name) ? strlen("cuda_") : 0);
}

std::string shapeName(const abi::ImageUse &Use) {
  return "IMAGE" + StringRef(abi::ImageShapeNames[size_t(Use.Shape)]).upper();
}

} // namespace cu2cl::launchers

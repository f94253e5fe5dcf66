#include "cu2cl/Emit/SourceTypes.h"
#include "cu2cl/IR/Module.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace cu2cl {
namespace {

using abi::TypeClass;

/// The headers have the 16-bit floats as structs around their bits.
std::optional<TypeClass> narrowFloatClass(const ir::Record *Rec) {
  if (Rec->Size != 2 || Rec->Fields.size() != 1 || Rec->Fields[0].Name != "__x")
    return std::nullopt;
  llvm::StringRef Name = llvm::StringRef(Rec->Name).ltrim('_');
  if (Name == "half")
    return TypeClass::Float;
  return Name == "nv_bfloat16" ? std::optional(TypeClass::Bfloat) : std::nullopt;
}

TypeClass classOf(const ir::Type *Ty) {
  switch (Ty->Kind) {
  case ir::TypeKind::Bool:
    return TypeClass::Bool;
  case ir::TypeKind::Integer:
    return Ty->Signed ? TypeClass::Int : TypeClass::Uint;
  case ir::TypeKind::Float:
    return TypeClass::Float;
  case ir::TypeKind::Vector:
    return TypeClass::Vector;
  case ir::TypeKind::Pointer:
    return TypeClass::Pointer;
  case ir::TypeKind::Array:
    return TypeClass::Array;
  case ir::TypeKind::Record:
    return narrowFloatClass(Ty->Rec).value_or(Ty->Rec->IsUnion ? TypeClass::Union
                                                               : TypeClass::Struct);
  default:
    return TypeClass::Void;
  }
}

/// The same for types that differ only in what the table leaves out.
std::string keyOf(const ir::Type *Ty) {
  if (Ty->isRecord())
    return "{" + std::to_string(reinterpret_cast<uintptr_t>(Ty->Rec));
  if (Ty->isPointer())
    return (Ty->Element->leaf()->Const ? "*c" : "*") + keyOf(Ty->Element);
  return Ty->isArray() ? "[" + std::to_string(Ty->Count) + keyOf(Ty->Element)
                       : ir::builtinTypeName(Ty);
}

class TypeTable {
public:
  size_t add(const ir::Type *Ty) {
    size_t Index = place(Ty);
    while (!Pointers.empty()) {
      auto [Pointer, Pointee] = Pointers.pop_back_val();
      size_t Element = place(Pointee);
      Types[Pointer].Element = Element;
    }
    return Index;
  }

  std::vector<abi::TypeInfo> finish() {
    extendSharedNames(&ir::Entity::Scope, /*InFront=*/true);
    extendSharedNames(&ir::Entity::TemplateSuffix, /*InFront=*/false);
    llvm::StringSet<> Taken;
    for (auto [Index, Rec] : Records) {
      std::string &Name = Types[Index].Name, Stem = Name;
      for (unsigned Number = 2; !Taken.insert(Name).second; ++Number)
        Name = Stem + "_" + std::to_string(Number);
    }
    return std::move(Types);
  }

private:
  /// Leaves what pointers point to for later, which breaks cycles.
  size_t place(const ir::Type *Ty) {
    std::string Key = keyOf(Ty);
    if (auto Found = Indices.find(Key); Found != Indices.end())
      return Found->second;
    abi::TypeInfo Info;
    Info.Kind = classOf(Ty);
    Info.Size = Ty->isVoid() ? 0 : Ty->size();
    Info.Alignment = Ty->alignment();
    if (Info.isSequence()) {
      Info.Element = place(Ty->Element);
      Info.Count = Ty->Count;
      Info.Size = Info.Count * Types[Info.Element].Size;
    } else if (Info.isRecord()) {
      Info.Name = Ty->Rec->Name;
      for (const ir::Field &F : Ty->Rec->Fields)
        Info.Fields.push_back(
            {F.Name, F.Offset, place(F.Ty), F.Ty->isRecord() && F.Ty->Rec->Anonymous});
      Records.emplace_back(Types.size(), Ty->Rec);
    } else if (Ty->isPointer()) {
      Info.Const = Ty->Element->leaf()->Const;
      Pointers.emplace_back(Types.size(), Ty->Element);
    }
    Types.push_back(std::move(Info));
    return Indices[Key] = Types.size() - 1;
  }

  void extendSharedNames(std::string ir::Entity::*Part, bool InFront) {
    llvm::StringMap<llvm::StringSet<>> Variants;
    for (auto [Index, Rec] : Records)
      Variants[Types[Index].Name].insert(Rec->*Part);
    for (auto [Index, Rec] : Records)
      if (std::string &Name = Types[Index].Name; Variants[Name].size() > 1 && !(Rec->*Part).empty())
        Name = InFront ? Rec->*Part + "_" + Name : Name + "_" + Rec->*Part;
  }

  std::vector<abi::TypeInfo> Types;
  llvm::StringMap<size_t> Indices;
  std::vector<std::pair<size_t, const ir::Record *>> Records;
  llvm::SmallVector<std::pair<size_t, const ir::Type *>> Pointers;
};

} // namespace

SourceTypes::SourceTypes(const ir::Module &M) {
  TypeTable Table;
  for (const ir::Function *Kernel : M.Kernels)
    for (const ir::Variable *Each : Kernel->Parameters)
      Kernels[Kernel->Symbol].push_back({Each->Name, Table.add(Each->Ty)});
  for (const ir::Variable *Var : M.DeviceVariables)
    Variables[{Var->Symbol, Var->LinkName}] = Table.add(Var->Ty);
  Types = Table.finish();
}

void SourceTypes::addTo(abi::Manifest &Contents) const {
  Contents.Types = Types;
  for (abi::KernelInfo &Kernel : Contents.Kernels)
    if (auto Found = Kernels.find(Kernel.Symbol); Found != Kernels.end())
      for (auto [Info, Written] : llvm::zip(Kernel.Parameters, Found->second)) {
        Info.CudaName = Written.Name;
        Info.CudaType = Written.Type;
      }
  for (abi::VariableInfo &Variable : Contents.Variables)
    if (auto Found = Variables.find({Variable.Symbol, Variable.LinkName}); Found != Variables.end())
      Variable.CudaType = Found->second;
}

} // namespace cu2cl

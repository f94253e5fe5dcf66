#include "cu2cl/Abi/Manifest.h"
#include "Requirements.h"
#include "Spelling.h"
#include "cu2cl/Emit/Emit.h"
#include "cu2cl/IR/FloatBits.h"
#include "llvm/Support/Path.h"

namespace cu2cl {
namespace {

using ir::Op;
using VariableIndices = llvm::DenseMap<const ir::Variable *, size_t>;

/// The bytes that a variable starts with.
class InitialValue {
public:
  struct Relocation {
    uint64_t Offset;
    const ir::Variable *Target;
    int64_t Addend;
  };

  explicit InitialValue(const ir::Expr *Value) {
    if (Value)
      store(Value, 0);
    while (!Bytes.empty() && Bytes.back() == 0)
      Bytes.pop_back();
  }

  std::vector<uint8_t> Bytes;
  std::vector<Relocation> Relocations;

private:
  void storeBits(uint64_t Bits, uint64_t Size, uint64_t Offset) {
    Bytes.resize(std::max<size_t>(Bytes.size(), Offset + Size));
    for (uint64_t I = 0; I < Size; ++I)
      Bytes[Offset + I] = uint8_t(Bits >> 8 * I);
  }

  void store(const ir::Expr *E, uint64_t Offset) {
    if (E->is(Op::List)) {
      for (auto [Index, Element] : llvm::enumerate(E->Operands))
        store(Element, Offset + (E->Ty->Rec ? E->Ty->Rec->Fields[E->Index + Index].Offset
                                            : Index * E->Ty->Element->size()));
    } else if (E->is(Op::String)) {
      for (auto [Index, Byte] : llvm::enumerate(E->Text))
        storeBits(uint8_t(Byte), 1, Offset + Index);
    } else if (E->is(Op::Float)) {
      storeBits(ir::bitsOf(E), E->Ty->size(), Offset);
    } else if (E->Ty->isPointer()) {
      storeAddress(E, Offset);
    } else {
      storeBits(ir::integerValue(E).value(), E->Ty->size(), Offset);
    }
  }

  void storeAddress(const ir::Expr *E, uint64_t Offset) {
    int64_t Addend = 0;
    for (; !E->Operands.empty(); E = E->operand())
      if (E->is(Op::Add))
        Addend += E->operand(1)->IntegerValue;
    if (E->Var)
      Relocations.push_back({Offset, E->Var, Addend});
    else
      storeBits(E->IntegerValue, 8, Offset);
  }
};

abi::ParameterKind kindOf(const ir::Variable *Parameter) {
  if (Parameter->Ty->isOpaque())
    return !Parameter->Image                                   ? abi::ParameterKind::Sampler
           : !Parameter->Delivers                              ? abi::ParameterKind::Image
           : Parameter->Delivers->Kind == ir::Storage::Texture ? abi::ParameterKind::ImageCopy
                                                               : abi::ParameterKind::BoundImage;
  if (!Parameter->Delivers)
    return Parameter->Ty->isPointer() ? abi::ParameterKind::Pointer : abi::ParameterKind::Value;
  switch (Parameter->Delivers->Kind) {
  case ir::Storage::DynamicShared:
    return abi::ParameterKind::DynamicShared;
  case ir::Storage::Heap:
    return abi::ParameterKind::Heap;
  case ir::Storage::Status:
    return abi::ParameterKind::Status;
  case ir::Storage::Texture:
    return abi::ParameterKind::Texture;
  case ir::Storage::LaunchQueue:
    return abi::ParameterKind::LaunchQueue;
  case ir::Storage::Parking:
    return abi::ParameterKind::Parking;
  case ir::Storage::Spill:
    return abi::ParameterKind::Spill;
  case ir::Storage::SpillWindow:
    return abi::ParameterKind::SpillWindow;
  default:
    return abi::ParameterKind::Variable;
  }
}

abi::ParameterInfo describeParameter(const ir::Variable *Parameter,
                                     const VariableIndices &Indices) {
  abi::ParameterInfo Info;
  Info.Name = Parameter->Name;
  Info.Type = emit::typeName(Parameter->Ty);
  Info.Size = Parameter->Ty->size();
  Info.Kind = kindOf(Parameter);
  Info.Variable = Indices.lookup(Parameter->Delivers);
  Info.Handle = Parameter->Delivers ? Parameter->Delivers->Handle : 0;
  Info.Image = Parameter->Image.value_or(abi::ImageUse());
  return Info;
}

abi::KernelInfo describeKernel(ir::Function *Kernel, const VariableIndices &Indices) {
  abi::KernelInfo Info;
  Info.Name = Kernel->Name;
  Info.CudaName = Kernel->CudaName;
  Info.Symbol = Kernel->Symbol;
  Info.Line = Kernel->Loc.Line;
  Info.MaxThreads = Kernel->MaxThreads;
  ir::forEachVariable(Kernel, [&](const ir::Variable *Var) {
    Info.StaticSharedBytes += Var->Kind == ir::Storage::Shared ? Var->Ty->size() : 0;
  });
  Info.HasBarriers = Info.UsesAtomics = false;
  for (const ir::Function *F : ir::reachableVersions(Kernel))
    ir::forEachExpr(F->Body, [&](ir::Expr *&E) {
      Info.UsesPrintf |= E->is(Op::Printf);
      Info.UsesWarps |= E->has(ir::AwaitsWarp);
      Info.HasBarriers |= E->has(ir::AwaitsBlock);
      Info.UsesAtomics |= E->Row && E->Row->isAtomic();
    });
  Info.StoredPointers = Kernel->UsesStoredPointers;
  Info.SyncsGrid = Kernel->SyncsGrid;
  Info.WaitsForBlocks = Kernel->WaitsForBlocks;
  Info.LaunchId = Kernel->LaunchId;
  for (const ir::Variable *Parameter : Kernel->Parameters)
    Info.Parameters.push_back(describeParameter(Parameter, Indices));
  return Info;
}

abi::VariableInfo describeVariable(const ir::Variable *Var, const VariableIndices &Indices) {
  abi::VariableInfo Info;
  Info.Name = Var->CudaName;
  Info.Symbol = Var->Symbol;
  Info.Constant = llvm::StringRef(ir::spaceName(Var->space())) == "constant";
  Info.Size = Var->Ty->size();
  Info.Alignment = std::max(Var->Alignment, Var->Ty->alignment());
  Info.Managed = Var->Managed;
  Info.Baked = Var->Kind == ir::Storage::Baked;
  Info.LinkName = Var->LinkName;
  Info.Defined = Var->Defined;
  InitialValue Initial(Var->Initializer);
  Info.Initial.assign(Initial.Bytes.begin(), Initial.Bytes.end());
  for (const InitialValue::Relocation &R : Initial.Relocations)
    Info.Relocations.push_back({R.Offset, Indices.lookup(R.Target), R.Addend});
  return Info;
}

} // namespace

std::string printManifest(const ir::Module &M, const PrintedProgram &Program,
                          const SourceTypes &Types, const SourceInput &Input) {
  VariableIndices Indices;
  for (auto [Index, Var] : llvm::enumerate(M.DeviceVariables))
    Indices[Var] = Index;
  abi::Manifest Contents;
  Contents.Source = M.SourceName;
  Contents.Targets = target::optionsOf(M.Targets);
  Contents.HasNativeCode = Program.HasNativeCode;
  Contents.UsesFp64 = Program.FirstDoubleUse.has_value();
  if (const std::optional<Position> &At = Program.FirstWideAtomic)
    Contents.NeedsInt64Atomics =
        llvm::sys::path::filename(At->File).str() + ":" + std::to_string(At->Line);
  Contents.FastMath = M.Options.FastMath;
  Contents.FlushSubnormals = M.Options.flushesSubnormals();
  Contents.PreciseDivision = M.Options.dividesPrecisely();
  Contents.PreciseSquareRoot = M.Options.takesRootsPrecisely();
  Contents.Flattened = M.Flattened;
  for (ir::Function *Kernel : M.Kernels)
    Contents.Kernels.push_back(describeKernel(Kernel, Indices));
  for (const ir::Variable *Var : M.DeviceVariables)
    Contents.Variables.push_back(describeVariable(Var, Indices));
  Types.addTo(Contents);
  emit::addRequirements(M, Program, Input, Contents);
  // A stand-in follows its kernel.
  std::vector<abi::KernelInfo> All = std::exchange(Contents.Kernels, {});
  for (auto [Kernel, Info] : llvm::zip(M.Kernels, All))
    (Kernel->IsStandIn ? Contents.Kernels.back().StandIns : Contents.Kernels)
        .push_back(std::move(Info));
  return abi::writeManifest(Contents);
}

} // namespace cu2cl

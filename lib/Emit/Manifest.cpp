#include "Spelling.h"
#include "cu2cl/Emit/Emit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/JSON.h"

namespace cu2cl {
namespace {

using ir::Op;
using VariableIndices = llvm::DenseMap<const ir::Variable *, size_t>;

std::string text(llvm::StringRef Bytes) {
  return llvm::json::isUTF8(Bytes) ? Bytes.str() : llvm::json::fixUTF8(Bytes);
}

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
      storeBits(E->Ty->isDouble() ? llvm::bit_cast<uint64_t>(E->FloatValue)
                                  : llvm::bit_cast<uint32_t>(float(E->FloatValue)),
                E->Ty->size(), Offset);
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

const char *kindOf(const ir::Variable *Parameter) {
  if (!Parameter->Delivers)
    return Parameter->Ty->isPointer() ? "pointer" : "value";
  switch (Parameter->Delivers->Kind) {
  case ir::Storage::DynamicShared:
    return "dynamic_shared";
  case ir::Storage::Heap:
    return "heap";
  case ir::Storage::Status:
    return "status";
  case ir::Storage::Texture:
    return "texture";
  default:
    return "variable";
  }
}

void printParameter(llvm::json::OStream &J, const ir::Variable *Parameter,
                    const VariableIndices &Indices) {
  J.attribute("name", Parameter->Name);
  J.attribute("type", emit::typeName(Parameter->Ty));
  J.attribute("size", Parameter->Ty->size());
  J.attribute("kind", kindOf(Parameter));
  if (auto Found = Indices.find(Parameter->Delivers); Found != Indices.end())
    J.attribute("variable", Found->second);
  if (Parameter->Delivers && Parameter->Delivers->Kind == ir::Storage::Texture)
    J.attribute("handle", Parameter->Delivers->Handle);
}

void printKernel(llvm::json::OStream &J, ir::Function *Kernel, const VariableIndices &Indices) {
  uint64_t SharedBytes = 0;
  ir::forEachVariable(Kernel, [&](const ir::Variable *Var) {
    SharedBytes += Var->Kind == ir::Storage::Shared ? Var->Ty->size() : 0;
  });
  J.attribute("name", Kernel->Name);
  J.attribute("cuda_name", text(Kernel->CudaName));
  J.attribute("symbol", text(Kernel->Symbol));
  J.attribute("line", Kernel->Loc.Line);
  J.attribute("max_threads", Kernel->MaxThreads);
  J.attribute("static_shared_bytes", SharedBytes);
  J.attribute("uses_printf",
              llvm::any_of(ir::reachableFunctions(Kernel), [](const ir::Function *F) {
                return ir::contains(F->Body, [](const ir::Expr *E) { return E->is(Op::Printf); });
              }));
  J.attribute("stored_pointers", Kernel->UsesStoredPointers);
  J.attributeArray("parameters", [&] {
    for (const ir::Variable *Parameter : Kernel->Parameters)
      J.object([&] { printParameter(J, Parameter, Indices); });
  });
}

void printVariable(llvm::json::OStream &J, const ir::Variable *Var,
                   const VariableIndices &Indices) {
  InitialValue Initial(Var->Initializer);
  J.attribute("name", text(Var->CudaName));
  J.attribute("symbol", text(Var->Symbol));
  J.attribute("space", ir::spaceName(Var->space()));
  J.attribute("size", Var->Ty->size());
  J.attribute("alignment", std::max(Var->Alignment, Var->Ty->alignment()));
  J.attribute("managed", Var->Managed);
  J.attribute("baked", Var->Kind == ir::Storage::Baked);
  J.attribute("link_name", text(Var->LinkName));
  J.attribute("defined", Var->Defined);
  J.attribute("initial", llvm::toHex(Initial.Bytes, /*LowerCase=*/true));
  J.attributeArray("relocations", [&] {
    for (const InitialValue::Relocation &R : Initial.Relocations)
      J.object([&] {
        J.attribute("offset", R.Offset);
        J.attribute("variable", Indices.lookup(R.Target));
        J.attribute("addend", R.Addend);
      });
  });
}

} // namespace

std::string printManifest(const ir::Module &M, bool UsesFp64) {
  VariableIndices Indices;
  for (auto [Index, Var] : llvm::enumerate(M.DeviceVariables))
    Indices[Var] = Index;
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  llvm::json::OStream J(Out, 2);
  J.object([&] {
    J.attribute("format", "cu2cl-manifest");
    J.attribute("version", 1);
    J.attribute("source", text(M.SourceName));
    J.attribute("uses_fp64", UsesFp64);
    J.attribute("fast_math", M.FastMath);
    J.attribute("flattened", M.Flattened);
    J.attributeArray("kernels", [&] {
      for (ir::Function *Kernel : M.Kernels)
        J.object([&] { printKernel(J, Kernel, Indices); });
    });
    J.attributeArray("variables", [&] {
      for (const ir::Variable *Var : M.DeviceVariables)
        J.object([&] { printVariable(J, Var, Indices); });
    });
  });
  return Text + "\n";
}

} // namespace cu2cl

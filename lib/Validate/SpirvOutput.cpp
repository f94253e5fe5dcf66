#include "SpirvFixes.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <cstring>
#include <vector>

using namespace llvm;

namespace cu2cl {
namespace {

// The numbers of the SPIR-V specification, and of its OpenCL.std instruction set.
enum Opcode : uint8_t {
  OpExtension = 10,
  OpExtInst = 12,
  OpTypeInt = 21,
  OpTypeArray = 28,
  OpTypeStruct = 30,
  OpTypePointer = 32,
  OpConstant = 43,
  OpConstantComposite = 44,
  OpConstantNull = 46,
  OpSpecConstantComposite = 51,
  OpSpecConstantOp = 52,
  OpFunction = 54,
  OpVariable = 59,
  OpBitcast = 124
};
constexpr uint32_t HeaderWords = 5, BoundWord = 3, UniformConstant = 0, Printf = 184;

class Repairer {
public:
  explicit Repairer(ArrayRef<uint32_t> Header) : Out(Header) {}

  std::vector<uint32_t> Out;

  void add(uint32_t Code, SmallVector<uint32_t> Operands) {
    if (Code == OpExtension && reinterpret_cast<const char *>(Operands.data()) == PrintfExtension)
      return;
    if (Code == OpTypeInt) {
      Widths[Operands[0]] = Operands[1];
      Byte = Operands[1] == 8 ? Operands[0] : Byte;
    } else if (Code == OpTypePointer && Operands[1] == UniformConstant && Operands[2] == Byte) {
      Text = Operands[0];
    } else if (Code == OpTypeArray || Code == OpTypeStruct) {
      Members[Operands[0]].assign(Operands.begin() + 1, Operands.end() - (Code == OpTypeArray));
    } else if (Code == OpVariable || Code == OpSpecConstantOp) {
      AddressTypes[Operands[1]] = Operands[0];
    } else if (Code == OpConstantComposite || Code == OpSpecConstantComposite) {
      if (castAddresses(Operands))
        Code = OpSpecConstantComposite;
    } else if (Code == OpFunction && Byte && !Text) {
      Text = newId();
      write(OpTypePointer, {Text, UniformConstant, Byte});
    } else if (Code == OpConstantNull && Widths.contains(Operands[0])) {
      // Only an OpConstant may index a struct.
      Code = OpConstant;
      Operands.append(Widths[Operands[0]] > 32 ? 2 : 1, 0);
    } else if (Code == OpExtInst && Operands[3] == Printf) {
      // A format is a pointer to characters, not to an array of them.
      uint32_t Format = std::exchange(Operands[4], newId());
      write(OpBitcast, {Text, Operands[4], Format});
    }
    write(Code, Operands);
  }

private:
  uint32_t newId() { return Out[BoundWord]++; }

  /// The addresses in a constant, such as a table of strings, must have its members' own types.
  bool castAddresses(MutableArrayRef<uint32_t> Composite) {
    ArrayRef<uint32_t> Types = Members[Composite[0]];
    bool HoldsAddress = false;
    for (auto [Index, Part] : enumerate(Composite.drop_front(2))) {
      uint32_t Has = AddressTypes.lookup(Part);
      if (!Has || Types.empty())
        continue;
      HoldsAddress = true;
      if (uint32_t Wanted = Types[Index % Types.size()]; Has != Wanted) {
        uint32_t Address = std::exchange(Part, newId());
        write(OpSpecConstantOp, {Wanted, Part, OpBitcast, Address});
      }
    }
    if (HoldsAddress)
      AddressTypes[Composite[1]] = Composite[0];
    return HoldsAddress;
  }

  void write(uint32_t Code, ArrayRef<uint32_t> Operands) {
    Out.push_back((Operands.size() + 1) << 16 | Code);
    append_range(Out, Operands);
  }

  /// In bits, for each integer type.
  DenseMap<uint32_t, uint32_t> Widths;
  /// For each struct its members' types, and for each array its elements' type.
  DenseMap<uint32_t, SmallVector<uint32_t>> Members;
  /// The type of each constant that is or holds an address.
  DenseMap<uint32_t, uint32_t> AddressTypes;
  /// The types `char` and `__constant char *`. 0 is no ID.
  uint32_t Byte = 0, Text = 0;
};

} // namespace

std::string repairSpirv(StringRef Module) {
  std::vector<uint32_t> Words(Module.size() / sizeof(uint32_t));
  std::memcpy(Words.data(), Module.data(), Words.size() * sizeof(uint32_t));
  Repairer Result(ArrayRef(Words).take_front(HeaderWords));
  for (ArrayRef Rest = ArrayRef(Words).drop_front(Result.Out.size()); !Rest.empty();) {
    ArrayRef Instruction = Rest.take_front(std::max(Rest[0] >> 16, 1U));
    Result.add(Rest[0] & 0xffff, SmallVector<uint32_t>(Instruction.drop_front()));
    Rest = Rest.drop_front(Instruction.size());
  }
  return {reinterpret_cast<const char *>(Result.Out.data()), Result.Out.size() * sizeof(uint32_t)};
}

} // namespace cu2cl

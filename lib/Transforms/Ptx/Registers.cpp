#include "Registers.h"
#include "Table.h"
#include "cu2cl/Support/Replace.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/bit.h"

namespace cu2cl::ptx {
namespace {

using namespace ir;
using llvm::StringRef;

constexpr uint64_t MostRegistersInRange = 4096;

bool isPrivate(const Variable *Var) { return Var && Var->Kind == Storage::Private; }

} // namespace

const Type *typeNamed(Module &M, StringRef Word) {
  if (Word == "pred")
    return M.boolType();
  if (Word == "f16" || Word == "bf16")
    return M.integerType(16, false);
  if (Word == "f16x2" || Word == "bf16x2" || Word == "tf32")
    return M.uintType();
  unsigned Bits = 0;
  if (Word.empty() || Word.drop_front().getAsInteger(10, Bits) ||
      !llvm::is_contained({8u, 16u, 32u, 64u}, Bits))
    return nullptr;
  if (Word[0] == 'f')
    return Bits >= 32 ? M.floatType(Bits) : nullptr;
  return StringRef("bus").contains(Word[0]) ? M.integerType(Bits, Word[0] == 's') : nullptr;
}

void Registers::beginStatement(const Stmt *Asm, bool WritesOnce, Block &Out) {
  Statement = Asm;
  // nvcc has no constraints that tie an input to an output.
  Failed = llvm::any_of(Asm->Asm->Constraints,
                        [](StringRef C) { return llvm::all_of(C, llvm::isDigit); });
  Bound = Asm->Operands;
  llvm::ArrayRef<Expr *> Outputs = llvm::ArrayRef(Asm->Operands).take_front(Asm->Asm->Outputs);
  for (auto [Index, Place] : llvm::enumerate(Outputs)) {
    if (WritesOnce || isPrivate(rootVariable(Place)))
      continue;
    Variable *Own = M.variable("result", M.valueType(Place->Ty));
    Out.push_back(
        M.declare(Own, Asm->Asm->Constraints[Index][0] == '+' ? copy(M, Place) : nullptr));
    Bound[Index] = M.ref(Own);
  }
  for (Expr *&Input : llvm::drop_begin(Bound, Outputs.size())) {
    auto IsWritten = [&](const Expr *Place) { return Place->Var == Input->Var; };
    if (!WritesOnce && Input->isPlace() &&
        (!isPrivate(Input->Var) || llvm::any_of(Outputs, IsWritten)))
      Input = M.temporary("operand", copy(M, Input), Out);
  }
}

void Registers::endStatement(Block &Out) {
  for (unsigned I = 0; I < Statement->Asm->Outputs; ++I)
    if (Bound[I] != Statement->Operands[I])
      Out.push_back(M.store(copy(M, Statement->Operands[I]), copy(M, Bound[I])));
}

void Registers::closeScope() {
  if (Scopes.size() == 1)
    Failed = true;
  else
    Scopes.pop_back();
}

void Registers::declare(const Operand &Name, const Type *Ty) {
  if (Name.Value > MostRegistersInRange)
    Failed = true;
  else if (!Name.Value)
    Scopes.back().insert_or_assign(Name.Name, Declared{Ty});
  else
    for (uint64_t I = 0; I < Name.Value; ++I)
      Scopes.back().insert_or_assign(Name.Name.str() + llvm::utostr(I), Declared{Ty});
}

Expr *Registers::fail() {
  Failed = true;
  return M.integer(0);
}

Expr *Registers::named(StringRef Name) {
  for (llvm::StringMap<Declared> &Scope : llvm::reverse(Scopes)) {
    auto Found = Scope.find(Name);
    if (Found == Scope.end())
      continue;
    Variable *&Var = Found->second.Var;
    if (!Var) {
      Var = M.variable("ptx_" + replaced(Name.ltrim('%'), "$", "_"), Found->second.Ty);
      Declarations.push_back(M.declare(Var));
    }
    return M.ref(Var);
  }
  const Row *Special = findSpecialRegister(Name);
  return Special ? M.builtin(Special->Kind, Special->Pattern, typeNamed(M, Special->Types), {})
                 : fail();
}

Expr *Registers::valueOf(const Operand &O) {
  if (O.Kind == Operand::Named)
    return named(O.Name);
  return O.Kind == Operand::Bound && O.Value < Bound.size() ? copy(M, Bound[O.Value]) : fail();
}

Expr *Registers::reinterpret(Expr *Value, const Type *Ty) {
  const Type *From = Value->Ty;
  if (!From->isScalar() || !Ty->isScalar())
    return reinterpret(fail(), M.intType());
  if (From->isPointer() || Ty->isPointer())
    return M.cast(From->isPointer() ? Value : reinterpret(Value, M.ulongType()), Ty);
  if (From->isFloat() == Ty->isFloat() && (!Ty->isFloat() || Ty->Bits == From->Bits))
    return M.convert(Value, Ty);
  if (From->Bits != Ty->Bits)
    return M.convert(fail(), Ty);
  return M.builtin(BuiltinKind::Pure, "as_" + builtinTypeName(Ty) + "($0)", Ty, Value);
}

Expr *Registers::literal(const Operand &O, const Type *Ty) {
  if (O.Kind == Operand::SingleBits)
    return reinterpret(M.hexadecimal(O.Value, M.uintType()), Ty);
  if (O.Kind == Operand::Real) {
    double Value = llvm::bit_cast<double>(O.Value);
    if (Ty->Bits == 64)
      return reinterpret(M.hexadecimal(O.Value, M.ulongType()), Ty);
    return reinterpret(M.floating(float(Value), M.floatType(32)), Ty);
  }
  if (Ty->isBool())
    return M.boolean(O.Value);
  if (Ty->isFloat())
    return M.convert(fail(), Ty);
  int64_t Value = Ty->Signed ? llvm::SignExtend64(O.Value, Ty->Bits)
                             : O.Value & llvm::maskTrailingOnes<uint64_t>(Ty->Bits);
  return Ty->Signed || uint64_t(Value) < 256 ? M.integer(Value, Ty) : M.hexadecimal(Value, Ty);
}

Expr *Registers::read(const Operand &O, const Type *Ty) {
  bool IsLiteral = O.Kind >= Operand::Integer && O.Kind <= Operand::SingleBits;
  Expr *Value = IsLiteral ? literal(O, Ty) : reinterpret(valueOf(O), Ty);
  return O.Negated ? M.logicalNot(Value) : Value;
}

void Registers::write(const Operand &O, Expr *Value, Block &Out) {
  if (O.Name == "_")
    return;
  Expr *Place = valueOf(O);
  // What the text writes to an input, later statements may or may not see on NVIDIA's GPUs.
  if (!Place->isPlace() || (O.Kind == Operand::Bound && O.Value >= Statement->Asm->Outputs))
    Failed = true;
  else
    Out.push_back(M.store(Place, reinterpret(Value, M.valueType(Place->Ty))));
}

} // namespace cu2cl::ptx

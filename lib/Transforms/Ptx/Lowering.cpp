#include "Lowering.h"
#include "Table.h"
#include "llvm/ADT/StringExtras.h"

namespace cu2cl::ptx {
namespace {

using namespace ir;
using llvm::StringRef;

/// Each step returns whether it knows the instruction.
class InstructionLowering {
public:
  InstructionLowering(Module &M, Registers &Regs, Variable *Carry, const Instruction &I)
      : M(M), Regs(Regs), Carry(Carry), Operands(I.Operands) {
    for (StringRef Word : I.Words)
      (typeNamed(M, Word) ? Types : Words).push_back(Word);
    if (!Types.empty())
      Ty = typeNamed(M, Types[0]);
  }

  Block Out;

  bool run() {
    StringRef Name = Words.empty() ? "" : Words[0];
    if (Name == "{" || Name == "}" || Name == ".reg")
      return directive(Name);
    if (Name == "prefetch" || Name == "prefetchu")
      return true;
    if (Name == "bar" || Name == "barrier")
      return barrier();
    if (!Ty || Operands.size() < 2)
      return fromTable();
    if (Name == "mov")
      return move();
    if (Name == "ld" || Name == "ldu" || Name == "st")
      return access(/*Stores=*/Name == "st");
    if (Name == "shfl")
      return shuffle();
    if (Name == "setp" || Name == "set")
      return compare();
    return fromTable();
  }

private:
  /// Takes a modifier off the opcode.
  bool has(StringRef Modifier) {
    const auto *Found = llvm::find(llvm::drop_begin(Words), Modifier);
    if (Found == Words.end())
      return false;
    Words.erase(Found);
    return true;
  }

  bool hasAny(std::initializer_list<StringRef> Modifiers) {
    return llvm::count_if(Modifiers, [&](StringRef Modifier) { return has(Modifier); });
  }

  Expr *pure(StringRef Pattern, const Type *Result, llvm::ArrayRef<Expr *> Arguments) {
    return M.builtin(BuiltinKind::Pure, Pattern, Result, Arguments);
  }

  bool directive(StringRef Name) {
    if (Name == "{")
      Regs.openScope();
    else if (Name == "}")
      Regs.closeScope();
    else if (Words.size() != 1 || !Ty)
      return false;
    for (const Operand &Register : Operands)
      Regs.declare(Register, Ty);
    return true;
  }

  const Type *typeFor(char Letter) {
    switch (Letter) {
    case 'T':
      return Ty;
    case 'U':
      return M.integerType(Ty->Bits, false);
    case 'W':
      return M.integerType(std::min(2 * Ty->Bits, 64), Ty->Signed);
    case 'S':
      return typeNamed(M, Types.back());
    case 'p':
      return M.boolType();
    default:
      return M.integerType(32, Letter == 'i');
    }
  }

  std::string withTypes(std::string Pattern) {
    if (!Ty)
      return Pattern;
    for (StringRef Placeholder : {"$T", "$U", "$W"})
      Pattern = replaced(Pattern, Placeholder, builtinTypeName(typeFor(Placeholder[1])));
    return replaced(Pattern, "$P", Ty->Bits == 64 ? "d" : "f");
  }

  /// The value of the row for the opcode, or null.
  Expr *applyRow() {
    bool Flushes = has("ftz");
    bool Clamps = Ty && Ty->isFloat() && has("sat");
    // A conversion from a float to an integer always saturates.
    if (Types.size() == 2 && typeFor('S')->isFloat())
      has("sat");
    auto Found = findRow(llvm::join(Words, "."), Types);
    if (!Found || (Flushes && Types.size() == 1 && Ty->isDouble()))
      return nullptr;
    auto Flushed = [&](Expr *E) {
      bool IsSingle = E->Ty->isFloat() && !E->Ty->isDouble();
      return Flushes && IsSingle ? pure("cu2cl_flush_subnormal($0)", E->Ty, E) : E;
    };
    StringRef Letters = Found->first.Signature;
    const Type *Result = Letters.contains('=') ? typeFor(Letters[0]) : M.voidType();
    size_t Next = !Result->isVoid();
    Letters = Letters.drop_front(2 * Next);
    if (Operands.size() != Next + Letters.rtrim("cC").size())
      return nullptr;
    std::vector<Expr *> Arguments;
    for (char Letter : Letters) {
      if (Letter == 'c' || Letter == 'C')
        Arguments.push_back(Letter == 'c' ? M.ref(Carry) : M.addressOf(M.ref(Carry)));
      else
        Arguments.push_back(Flushed(Regs.read(Operands[Next++], typeFor(Letter))));
    }
    Expr *Value =
        Flushed(M.builtin(Found->first.Kind, withTypes(Found->second), Result, Arguments));
    return Clamps ? pure(withTypes("fmin(fmax($0, ($T)0), ($T)1)"), Ty, Value) : Value;
  }

  bool fromTable() {
    Expr *Value = applyRow();
    if (Value && Value->Ty->isVoid())
      Out.push_back(M.evaluate(Value));
    else if (Value)
      Regs.write(Operands[0], Value, Out);
    return Value;
  }

  /// Only barrier 0 without a count of threads is the block's own.
  bool barrier() {
    if (llvm::is_contained(Words, "warp"))
      return fromTable();
    if (Operands.size() != 1 || integerValue(Regs.read(Operands[0], M.intType())) != 0)
      return false;
    Operands = {};
    return fromTable();
  }

  bool move() {
    const Operand &To = Operands[0], &From = Operands[1];
    const Operand &Packed = To.Kind == Operand::Vector ? To : From;
    if (Words.size() != 1 || Operands.size() != 2)
      return false;
    if (Packed.Kind != Operand::Vector) {
      Regs.write(To, Regs.read(From, Ty), Out);
      return true;
    }
    size_t Count = Packed.Parts.size();
    if ((Count != 2 && Count != 4) || Ty->Bits < 8 * Count)
      return false;
    const Type *Part = M.integerType(Ty->Bits / Count, false);
    const Type *Whole = M.integerType(Ty->Bits, false);
    if (&Packed == &From) {
      auto Parts =
          llvm::map_to_vector(From.Parts, [&](const Operand &O) { return Regs.read(O, Part); });
      StringRef Pattern =
          Count == 2 ? "upsample($1, $0)" : "upsample(upsample($3, $2), upsample($1, $0))";
      Regs.write(To, pure(Pattern, Whole, Parts), Out);
      return true;
    }
    for (auto [Index, Register] : llvm::enumerate(To.Parts)) {
      Expr *Bits = Regs.read(From, Whole);
      if (Index)
        Bits = M.binary(Op::Shr, Bits, M.integer(Index * Part->Bits));
      Regs.write(Register, M.cast(Bits, Part), Out);
    }
    return true;
  }

  /// `setp.lt.and p|q, a, b, c`, and `set`, which gives a number.
  bool compare() {
    const Type *Number = Words[0] == "set" ? Ty : nullptr;
    if (Number) {
      Words[0] = "setp";
      Types.erase(Types.begin());
      Ty = Types.empty() ? nullptr : typeNamed(M, Types[0]);
    }
    std::optional<Op> Joins;
    for (auto [Name, Kind] : {std::pair{"and", Op::And}, {"or", Op::Or}, {"xor", Op::NotEqual}})
      if (has(Name))
        Joins = Kind;
    Expr *Other = Joins ? Regs.read(Operands.consume_back(), M.boolType()) : nullptr;
    Expr *Holds = applyRow();
    if (!Holds || (Number && Number->Bits != 32))
      return false;
    auto Joined = [&](Expr *E) { return Joins ? M.binary(*Joins, E, copy(M, Other)) : E; };
    if (Operands[0].Kind == Operand::Pair) {
      Expr *Second = M.temporary("opposite", Joined(M.logicalNot(copy(M, Holds))), Out);
      Regs.write(Operands[0].Parts[0], Joined(Holds), Out);
      Regs.write(Operands[0].Parts[1], Second, Out);
    } else if (Number) {
      Expr *True = Number->isFloat() ? M.floating(1, Number) : M.convert(M.integer(-1), Number);
      Regs.write(Operands[0], M.conditional(Joined(Holds), True, M.zero(Number)), Out);
    } else {
      Regs.write(Operands[0], Joined(Holds), Out);
    }
    return true;
  }

  /// `shfl.sync.MODE d|p, value, lane, bounds, mask`.
  bool shuffle() {
    if (!has("sync") || Words.size() != 2 || Operands.size() != 5 ||
        !llvm::is_contained({"up", "down", "bfly", "idx"}, Words[1]))
      return false;
    auto Nth = [&](size_t I) { return Regs.read(Operands[I], M.uintType()); };
    Expr *Source = M.temporary("source",
                               M.builtin(BuiltinKind::Lane,
                                         ("cu2cl_source_lane_" + Words[1] + "($0, $1)").str(),
                                         M.intType(), {Nth(2), Nth(3)}),
                               Out);
    Expr *Value = M.builtin(BuiltinKind::Warp, "cu2cl_read_source_lane($lanes, $m0, $1, $2)",
                            M.uintType(), {Nth(4), Nth(1), Source});
    bool Tells = Operands[0].Kind == Operand::Pair;
    Regs.write(Tells ? Operands[0].Parts[0] : Operands[0], Value, Out);
    if (Tells)
      Regs.write(Operands[0].Parts[1], M.binary(Op::GreaterEqual, copy(M, Source), M.integer(0)),
                 Out);
    return true;
  }

  /// Null unless the address is known to be in global memory.
  Expr *pointerAt(const Operand &Address, bool SaysGlobal, bool Volatile) {
    if (Address.Kind != Operand::Address)
      return nullptr;
    Expr *Base = Regs.valueOf(Address.Parts[0]);
    if (!SaysGlobal && !Base->Ty->isPointer())
      return nullptr;
    bool SameType = Base->Ty->isPointer() && sameType(Base->Ty->Element, Ty);
    if (Address.Parts.size() == 2)
      Base = M.binary(Op::Add, M.cast(Base, M.pointerTo(M.charType(), GlobalSpace)),
                      Regs.read(Address.Parts[1], M.intType()));
    const Type *Element = M.withQualifiers(SameType ? Ty : M.mayAlias(Ty), false, Volatile);
    return M.cast(Base, M.pointerTo(Element, GlobalSpace));
  }

  bool access(bool Stores) {
    bool Ordered = hasAny({"acquire", "release"});
    bool Volatile = hasAny({"volatile", "relaxed", "cg", "cv", "wt"}) || Ordered;
    bool SaysGlobal = has("global");
    size_t Count = has("v2") ? 2 : has("v4") ? 4 : 1;
    // Scopes and the other hints to caches change no result.
    hasAny({"weak", "cta", "gpu", "sys", "nc", "ca", "cs", "lu", "wb"});
    llvm::erase_if(Words, [](StringRef W) {
      return W.starts_with("L1::") || (W.starts_with("L2::") && W != "L2::cache_hint");
    });
    const Operand &Data = Operands[Stores];
    llvm::ArrayRef<Operand> Parts =
        Data.Kind == Operand::Vector ? llvm::ArrayRef(Data.Parts) : llvm::ArrayRef(Data);
    Expr *Pointer = pointerAt(Operands[!Stores], SaysGlobal, Volatile);
    if (Words.size() != 1 || Operands.size() != 2 || Parts.size() != Count || !Pointer)
      return false;
    if (Count > 1)
      Pointer = M.temporary("address", Pointer, Out);
    auto Fence = [&] {
      Out.push_back(
          M.evaluate(M.builtin(BuiltinKind::DeviceFence, "cu2cl_threadfence()", M.voidType(), {})));
    };
    if (Ordered && Stores)
      Fence();
    for (auto [Index, Part] : llvm::enumerate(Parts)) {
      Expr *Place = Count > 1 ? M.subscript(copy(M, Pointer), M.integer(Index)) : M.deref(Pointer);
      if (Stores)
        Out.push_back(M.store(Place, Regs.read(Part, Ty)));
      else
        Regs.write(Part, Place, Out);
    }
    if (Ordered && !Stores)
      Fence();
    return true;
  }

  Module &M;
  Registers &Regs;
  Variable *Carry;
  llvm::ArrayRef<Operand> Operands;
  /// The parts of the opcode that are types, and those that are not.
  llvm::SmallVector<StringRef> Types, Words;
  const Type *Ty = nullptr;
};

bool writesOnce(llvm::ArrayRef<Instruction> Text) {
  return Text.size() == 1 && (Text[0].Operands.empty() || Text[0].Operands[0].Parts.empty() ||
                              Text[0].Operands[0].Kind == Operand::Address);
}

} // namespace

PortableForm lower(Module &M, const Stmt *Asm, Registers &Regs, Variable *Carry) {
  PortableForm Form;
  std::vector<Instruction> Text = parse(Asm->Asm->Text);
  Regs.beginStatement(Asm, writesOnce(Text), Form.Code);
  for (const Instruction &I : Text) {
    InstructionLowering Lowering(M, Regs, Carry, I);
    bool Known = Lowering.run();
    if (I.Guard)
      Lowering.Out = {M.ifThen(Regs.read(*I.Guard, M.boolType()), Lowering.Out)};
    if ((!Known || Regs.Failed) && !Form.Obstacle)
      Form.Obstacle = I.Text;
    append(Form.Code, Lowering.Out);
  }
  Regs.endStatement(Form.Code);
  return Form;
}

} // namespace cu2cl::ptx

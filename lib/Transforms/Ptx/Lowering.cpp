#include "Lowering.h"
#include "Branches.h"
#include "Decoded.h"
#include "Table.h"
#include "cu2cl/Support/Replace.h"
#include "llvm/ADT/StringExtras.h"

namespace cu2cl::ptx {
namespace {

using namespace ir;
using llvm::StringRef;

bool isHalves(StringRef Type) { return Type.starts_with("f16") || Type.starts_with("bf16"); }

/// Each step returns whether it knows the instruction.
class InstructionLowering : public Decoded {
public:
  using Decoded::Decoded;

  bool run() {
    StringRef Name = Words.empty() ? "" : Words[0];
    if (Name == "{" || Name == "}" || Name == ".reg")
      return directive(Name);
    if (llvm::is_contained({"prefetch", "prefetchu", "applypriority", "discard"}, Name))
      return true;
    if ((Name == "bar" && !llvm::is_contained(Words, "warp")) || Name == "barrier")
      return lowerBlockBarrier(*this);
    if (Name == "cp")
      return lowerAsyncCopy(*this);
    if (Name == "mma")
      return lowerMatrixProduct(*this);
    if (Name == "ldmatrix" || Name == "stmatrix")
      return lowerMatrixAccess(*this);
    if (Name == "atom" || Name == "red" || Name == "mbarrier")
      return atomic();
    if (Name == "createpolicy" && !Operands.empty()) {
      Regs.write(Operands[0], M.zero(M.ulongType()), Out);
      return true;
    }
    if (!Ty || Operands.size() < 2)
      return fromTable();
    if (Name == "mov")
      return move();
    if (Name == "ld" || Name == "ldu" || Name == "st")
      return lowerLoadOrStore(*this);
    if (llvm::join(Words, ".") == "cvta.to.shared" ||
        llvm::join(Words, ".") == "cvta.to.shared::cta")
      return lowerSharedAddress(*this);
    if (Name == "shfl")
      return shuffle();
    if (Name == "setp" || Name == "set")
      return compare();
    return fromTable();
  }

private:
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
    std::string Format = "cu2cl_" + Types[0].str();
    bool IsPair = Types[0].ends_with("x2");
    Pattern = replaced(Pattern, "$H", Format);
    Pattern = replaced(Pattern, "$F", Format + (IsPair ? "_widen" : "_to_float"));
    Pattern = replaced(Pattern, "$N", Format + (IsPair ? "_narrow" : "_rn"));
    return replaced(Pattern, "$P", Ty->Bits == 64 ? "d" : "f");
  }

  /// The value of the row for the opcode, or null.
  Expr *applyRow() {
    bool Flushes = has("ftz");
    bool OfHalves = Ty && isHalves(Types[0]);
    bool Clamps = Ty && (Ty->isFloat() || OfHalves) && has("sat");
    bool Rectifies = OfHalves && has("relu");
    // A conversion from a float to an integer always saturates.
    if (Types.size() == 2 && typeFor('S')->isFloat())
      has("sat");
    auto Found = findRow(llvm::join(Words, "."), Types, Operands.size());
    if (!Found || (Flushes && Types.size() == 1 && Ty->isDouble()))
      return nullptr;
    auto Flushed = [&](Expr *E) {
      if (Flushes && OfHalves && Types.size() == 1)
        return pure(withTypes("$N(CU2CL_FLUSH($F($0), ") +
                        (Types[0][0] == 'b' ? "FLT_MIN))" : "0x1p-14f))"),
                    Ty, E);
      bool IsSingle = E->Ty->isFloat() && !E->Ty->isDouble();
      return Flushes && IsSingle ? pure("cu2cl_flush_subnormal($0)", E->Ty, E) : E;
    };
    StringRef Letters = Found->first.Signature;
    const Type *Result = Letters.contains('=') ? typeFor(Letters[0]) : M.voidType();
    size_t Next = !Result->isVoid();
    Letters = Letters.drop_front(2 * Next);
    std::vector<Expr *> Arguments;
    for (char Letter : Letters) {
      if (Letter == 'c' || Letter == 'C')
        Arguments.push_back(Letter == 'c' ? M.ref(State.Carry) : M.addressOf(M.ref(State.Carry)));
      else if (Letter == 'A' || Letter == 'B')
        Arguments.push_back(Access->pointerAt(Operands[Next++], Letter == 'A' ? Ty : M.uintType()));
      else
        Arguments.push_back(Flushed(Regs.read(Operands[Next++], typeFor(Letter))));
    }
    Expr *Value =
        Flushed(M.builtin(Found->first.Kind, withTypes(Found->second), Result, Arguments));
    if (OfHalves && (Clamps || Rectifies))
      return pure(
          withTypes(Clamps ? "$N(fmin(fmax($F($0), 0.0f), 1.0f))" : "$N(CU2CL_RELU($F($0)))"), Ty,
          Value);
    return Clamps ? pure(withTypes("fmin(fmax($0, ($T)0), ($T)1)"), Ty, Value) : Value;
  }

  bool fromTable() {
    Expr *Value = applyRow();
    if (Value && (Value->Ty->isVoid() || (Value->has(Ordered) && Operands[0].Name == "_")))
      Out.push_back(M.evaluate(Value));
    else if (Value)
      Regs.write(Operands[0], Value, Out);
    return Value;
  }

  /// `red` is an `atom` whose result goes nowhere.
  bool atomic() {
    Access.emplace(*this);
    std::vector<Operand> WithResult(Words[0] == "red", Operand{Operand::Named, 0, "_"});
    llvm::append_range(WithResult, Operands);
    Operands = WithResult;
    if (Words[0] == "red")
      Words[0] = "atom";
    Access->release();
    bool Known = fromTable();
    Access->acquire();
    return Known;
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
    StringRef NumberName = Number ? Types[0] : "";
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
    auto Joined = [&](Expr *E) { return Joins ? M.binary(*Joins, E, copy(M, Other)) : E; };
    if (Ty && isHalves(Types[0]))
      return compareHalves(NumberName, Joined);
    Expr *Holds = applyRow();
    if (!Holds || (Number && (Number->Bits != 32 || isHalves(NumberName))))
      return false;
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

  /// Each half of a pair has a predicate of its own, or half of the number.
  bool compareHalves(StringRef Number, llvm::function_ref<Expr *(Expr *)> Joined) {
    auto Found = findRow(llvm::join(Words, "."), StringRef("f32"), Operands.size());
    if (!Found || Types.size() != 1)
      return false;
    bool IsPair = Types[0].ends_with("x2");
    llvm::SmallVector<Expr *, 2> Tests;
    for (StringRef Part : {IsPair ? ".x" : "", ".y"}) {
      auto Widened = [&](size_t Index) {
        return pure(withTypes("$F($0)") + Part.str(), M.floatType(32),
                    Regs.read(Operands[Index], Ty));
      };
      Tests.push_back(M.temporary(
          "holds", Joined(pure(Found->second, M.boolType(), {Widened(1), Widened(2)})), Out));
      if (!IsPair)
        break;
    }
    if (Number.empty()) {
      llvm::ArrayRef<Operand> Predicates =
          IsPair ? llvm::ArrayRef(Operands[0].Parts) : Operands.take_front();
      for (auto [Predicate, Test] : llvm::zip(Predicates, Tests))
        Regs.write(Predicate, Test, Out);
      return Predicates.size() == Tests.size();
    }
    const Type *Bits = M.integerType(typeNamed(M, Number)->Bits, false);
    uint64_t True = Number.starts_with("f16")    ? 0x3c00
                    : Number.starts_with("bf16") ? 0x3f80
                    : Number == "f32" ? 0x3f800000
                                      : llvm::maskTrailingOnes<uint64_t>(Bits->Bits / Tests.size());
    Expr *Value = M.conditional(Tests[0], M.hexadecimal(True, Bits), M.zero(Bits));
    if (IsPair)
      Value = M.binary(Op::BitOr, Value,
                       M.conditional(Tests[1], M.hexadecimal(True << 16, Bits), M.zero(Bits)));
    Regs.write(Operands[0], Value, Out);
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

  std::optional<MemoryAccess> Access;
};

bool writesOnce(llvm::ArrayRef<Instruction> Text) {
  return Text.size() == 1 && (Text[0].Operands.empty() || Text[0].Operands[0].Parts.empty() ||
                              Text[0].Operands[0].Kind == Operand::Address || Text[0].is("mma") ||
                              Text[0].is("ldmatrix"));
}

} // namespace

Decoded::Decoded(Module &M, Registers &Regs, const SharedState &State, const Instruction &I)
    : M(M), Regs(Regs), State(State), Whole(I), Operands(I.Operands) {
  for (StringRef Word : I.Words)
    (typeNamed(M, Word) ? Types : Words).push_back(Word);
  if (!Types.empty())
    Ty = typeNamed(M, Types[0]);
}

bool Decoded::has(StringRef Modifier) {
  const auto *Found = Words.empty() ? Words.end() : llvm::find(llvm::drop_begin(Words), Modifier);
  if (Found == Words.end())
    return false;
  Words.erase(Found);
  return true;
}

bool Decoded::hasAny(std::initializer_list<StringRef> Modifiers) {
  return llvm::count_if(Modifiers, [&](StringRef Modifier) { return has(Modifier); });
}

PortableForm lower(Module &M, const Stmt *Asm, Registers &Regs, const SharedState &State) {
  PortableForm Form;
  std::vector<Instruction> Text = parse(Asm->Asm->Text);
  Regs.beginStatement(Asm, writesOnce(Text), Form.Code);
  Labels Targets = findLabels(M, Text);
  for (const Instruction &I : Text) {
    InstructionLowering Lowering(M, Regs, State, I);
    Label *Target = Targets.lookup(&I);
    if (Target)
      Lowering.Out = {M.jump(I.is(":") ? StmtKind::Label : StmtKind::Goto, Target)};
    bool Known = Target || Lowering.run();
    if (I.Guard && !Lowering.Out.empty())
      Lowering.Out = {M.ifThen(Regs.read(*I.Guard, M.boolType()), Lowering.Out)};
    if ((!Known || Regs.Failed) && !Form.Obstacle)
      Form.Obstacle = I.Text;
    append(Form.Code, Lowering.Out);
  }
  structureBranches(M, Form.Code);
  Regs.endStatement(Form.Code);
  return Form;
}

} // namespace cu2cl::ptx

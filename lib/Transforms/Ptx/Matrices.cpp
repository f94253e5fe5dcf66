// mma.sync, ldmatrix and stmatrix, as calls of the helpers in lib/Builtins/Matrices.cl.

#include "Decoded.h"
#include "llvm/ADT/StringExtras.h"

namespace cu2cl::ptx {
namespace {

using namespace ir;
using llvm::StringRef;

/// Factors of one family can be multiplied with each other.
struct Factor {
  StringRef Name, Family;
  unsigned Bits;
  llvm::SmallVector<StringRef, 2> Sums;
};

const Factor *factorNamed(StringRef Name) {
  static const Factor Factors[] = {{"f16", "f16", 16, {"f32", "f16"}},
                                   {"bf16", "bf16", 16, {"f32"}},
                                   {"tf32", "tf32", 32, {"f32"}},
                                   {"f64", "f64", 64, {"f64"}},
                                   {"e4m3", "f8", 8, {"f32", "f16"}},
                                   {"e5m2", "f8", 8, {"f32", "f16"}},
                                   {"s8", "i8", 8, {"s32"}},
                                   {"u8", "i8", 8, {"s32"}},
                                   {"s4", "i4", 4, {"s32"}},
                                   {"u4", "i4", 4, {"s32"}},
                                   {"b1", "b1", 1, {"s32"}}};
  const Factor *Found = llvm::find_if(Factors, [&](const Factor &F) { return F.Name == Name; });
  return Found == std::end(Factors) ? nullptr : Found;
}

/// A vector of `Count` components. Those past the registers are zero.
Expr *gather(Decoded &I, llvm::ArrayRef<Operand> Registers, const Type *Element, unsigned Count) {
  auto Parts =
      llvm::map_to_vector(Registers, [&](const Operand &O) { return I.Regs.read(O, Element); });
  while (Parts.size() < Count)
    Parts.push_back(I.M.zero(Element));
  return I.M.expr(Op::List, I.M.vectorOf(Element, Count), Parts);
}

void scatter(Decoded &I, llvm::ArrayRef<Operand> Registers, const char *Name, Expr *Vector) {
  Module &M = I.M;
  Expr *Held = M.temporary(Name, Vector, I.Out);
  for (auto [Index, Register] : llvm::enumerate(Registers))
    I.Regs.write(Register,
                 Held->Ty->Count <= 4
                     ? M.member(copy(M, Held), Index)
                     : I.pure("$0.s" + llvm::utostr(Index), Held->Ty->Element, copy(M, Held)),
                 I.Out);
}

/// `mma.sync.aligned.SHAPE.LAYOUT.LAYOUT{.satfinite}.D.A.B.C{.OP.popc} d, a, b, c`.
class ProductLowering {
public:
  explicit ProductLowering(Decoded &I) : I(I), M(I.M) {}

  bool run() {
    if (I.Operands.size() != 4 || !readOpcode())
      return false;
    D = I.Operands[0].elements(), A = I.Operands[1].elements();
    B = I.Operands[2].elements(), C = I.Operands[3].elements();
    if (First->Name == "f16" && Rows == 8)
      return inQuadPairs();
    // Each lane has a word, or a double, of every block of 8 rows that is 4 of them deep.
    unsigned BlockDepth = std::max(128 / First->Bits, 4u), Blocks = Depth / BlockDepth;
    if (Layouts[0] != "row" || Layouts[1] != "col" || Depth % BlockDepth || !Blocks ||
        A.size() != Rows / 8 * Blocks || B.size() != Blocks ||
        !holdsSums(D, ResultType, Rows / 4) || !holdsSums(C, SumType, Rows / 4))
      return false;
    return First->Bits == 64 ? ofDoubles() : ofWords();
  }

private:
  bool readOpcode() {
    llvm::SmallVector<StringRef> Types;
    bool Aligned = false;
    for (StringRef Word : llvm::drop_begin(I.Whole.Words)) {
      if (Word == "row" || Word == "col")
        Layouts.push_back(Word);
      else if (factorNamed(Word) || Word == "f32" || Word == "s32")
        Types.push_back(Word);
      else if (Word == "xor" || Word == "and")
        BitOperation = Word;
      else if (Word == "satfinite")
        Saturates = true;
      else if (Word == "aligned")
        Aligned = true;
      else if (Word != "sync" && Word != "popc" && Word != "rn" && !readShape(Word))
        return false;
    }
    if (!Aligned || !Rows || Layouts.size() != 2 || Types.size() != 4)
      return false;
    ResultType = Types[0], First = factorNamed(Types[1]);
    Second = factorNamed(Types[2]), SumType = Types[3];
    return First && Second && First->Family == Second->Family &&
           llvm::is_contained(First->Sums, ResultType) &&
           llvm::is_contained(First->Sums, SumType) && BitOperation.empty() == (First->Bits != 1) &&
           (!Saturates || SumType == "s32");
  }

  bool readShape(StringRef Word) {
    return Word.consume_front("m") && !Word.consumeInteger(10, Rows) && (Rows == 8 || Rows == 16) &&
           Word.consume_front("n8k") && !Word.getAsInteger(10, Depth);
  }

  static bool holdsSums(llvm::ArrayRef<Operand> Registers, StringRef Type, unsigned Count) {
    return Registers.size() == (Type == "f16" ? Count / 2 : Count);
  }

  /// `Count` sums, as floats if they are halves.
  Expr *sums(unsigned Count) {
    if (SumType != "f16")
      return gather(I, C, typeNamed(M, SumType), Count);
    return I.pure("cu2cl_f16x" + llvm::utostr(Count) + "_widen($0)",
                  M.vectorOf(M.floatType(32), Count), gather(I, C, M.uintType(), Count / 2));
  }

  bool deliver(Expr *Sums) {
    unsigned Count = Sums->Ty->Count;
    if (ResultType == "f16")
      Sums = I.pure("cu2cl_f16x" + llvm::utostr(Count) + "_narrow($0)",
                    M.vectorOf(M.uintType(), Count / 2), Sums);
    scatter(I, D, "sums", Sums);
    return true;
  }

  bool ofWords() {
    if (B.size() > (Rows == 16 ? 2 : 1))
      return false;
    std::string Name = First->Name.str();
    if (StringRef More = First == Second ? BitOperation : Second->Name; !More.empty())
      Name += "_" + More.str();
    // The depth decides how many barriers there are, so it is no operand, which could vary.
    std::string Pattern = "$whole cu2cl_multiply_" + Name + "($lanes, " +
                          llvm::utostr(4 * B.size()) + ", $0, $1, $2)";
    Expr *Start = sums(4);
    Expr *Sums = M.builtin(BuiltinKind::Warp, Pattern, Start->Ty,
                           {gather(I, A, M.uintType(), 4), gather(I, B, M.uintType(), 2),
                            Saturates ? M.zero(Start->Ty) : Start});
    if (Saturates)
      Sums = I.pure("add_sat($0, $1)", Start->Ty, {Sums, Start});
    return deliver(Sums);
  }

  bool ofDoubles() {
    Expr *Sums = sums(4);
    size_t Count = Rows / 8;
    for (auto [Index, Register] : llvm::enumerate(B))
      Sums = M.builtin(BuiltinKind::Warp, "$whole cu2cl_multiply_f64($lanes, $0, $1, $2)", Sums->Ty,
                       {gather(I, A.slice(Index * Count, Count), M.floatType(64), 2),
                        I.Regs.read(Register, M.floatType(64)), Sums});
    return deliver(Sums);
  }

  /// m8n8k4 of halves is four products, each in eight lanes.
  bool inQuadPairs() {
    if (Depth != 4 || A.size() != 2 || B.size() != 2 || ResultType != SumType ||
        !holdsSums(D, SumType, 8) || !holdsSums(C, SumType, 8))
      return false;
    return deliver(M.builtin(BuiltinKind::Warp,
                             "$whole cu2cl_multiply_quad_pairs($lanes, $0, $1, $2, $3, $4, $5)",
                             M.vectorOf(M.floatType(32), 8),
                             {M.boolean(Layouts[0] == "row"), M.boolean(Layouts[1] == "col"),
                              M.boolean(SumType == "f16"), gather(I, A, M.uintType(), 2),
                              gather(I, B, M.uintType(), 2), sums(8)}));
  }

  Decoded &I;
  Module &M;
  unsigned Rows = 0, Depth = 0;
  llvm::SmallVector<StringRef, 2> Layouts;
  const Factor *First = nullptr, *Second = nullptr;
  StringRef ResultType, SumType, BitOperation;
  bool Saturates = false;
  llvm::ArrayRef<Operand> D, A, B, C;
};

} // namespace

bool lowerMatrixProduct(Decoded &I) { return ProductLowering(I).run(); }

bool lowerMatrixAccess(Decoded &I) {
  Module &M = I.M;
  bool Stores = I.Words[0] == "stmatrix";
  MemoryAccess Access(I);
  Access.Space = LocalSpace;
  unsigned Count = I.has("x1") ? 1 : I.has("x2") ? 2 : I.has("x4") ? 4 : 0;
  Expr *Transposes = M.boolean(I.has("trans"));
  if (!I.has("sync") || !I.has("aligned") || !I.has("m8n8") || I.Words.size() != 1 ||
      I.Types.size() != 1 || I.Types[0] != "b16" || I.Operands.size() != 2)
    return false;
  llvm::ArrayRef<Operand> Registers = I.Operands[Stores].elements();
  if (Registers.size() != Count)
    return false;
  llvm::SmallVector<Expr *> Arguments = {Access.pointerAt(I.Operands[!Stores], M.voidType()),
                                         M.integer(Count), Transposes};
  if (Stores) {
    Arguments.push_back(gather(I, Registers, M.uintType(), 4));
    I.call(BuiltinKind::Warp, "$whole cu2cl_store_matrices($lanes, $0, $1, $2, $3)", Arguments);
  } else {
    scatter(I, Registers, "words",
            M.builtin(BuiltinKind::Warp, "$whole cu2cl_load_matrices($lanes, $0, $1, $2)",
                      M.vectorOf(M.uintType(), 4), Arguments));
  }
  return true;
}

} // namespace cu2cl::ptx

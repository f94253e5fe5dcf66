#include "PrintfFormat.h"

namespace cu2cl::ir {
namespace {

using llvm::StringRef;

struct Conversion {
  std::string Flags, Width, Precision, Length;
  char Letter = 0;
};

/// Reads what follows a `%`.
Conversion takeConversion(StringRef &Format) {
  auto Take = [&](StringRef Characters) {
    StringRef Part = Format.take_front(Format.find_first_not_of(Characters));
    Format = Format.drop_front(Part.size());
    return Part.str();
  };
  Conversion C;
  C.Flags = Take("-+ #0");
  C.Width = Take("0123456789*");
  C.Precision = Take(".0123456789*");
  C.Length = Take("hlLzjtq");
  if (!Format.empty())
    C.Letter = Format.front();
  Format = Format.substr(1);
  return C;
}

/// A stretch of a format that OpenCL can print as it is.
struct Piece {
  std::string Text;
  std::vector<Expr *> Values;
};

class FormatLowering {
public:
  FormatLowering(Module &M, llvm::ArrayRef<Expr *> Arguments) : M(M), Rest(Arguments) {}

  std::string Problem;

  Block lower(StringRef Format) {
    Format = Format.take_until([](char C) { return C == 0; });
    while (Problem.empty()) {
      size_t Percent = Format.find('%');
      Current.Text += Format.take_front(Percent);
      if (Percent == StringRef::npos)
        break;
      Format = Format.drop_front(Percent + 1);
      add(takeConversion(Format));
    }
    flush();
    return Calls;
  }

private:
  /// The number that a `*` stands for.
  int64_t takeConstant() {
    std::optional<int64_t> Value = Rest.empty() ? std::nullopt : integerValue(Rest.front());
    if (Value && !contains(Rest.consume_front(),
                           [](const Expr *E) { return E->Const && E->Const->Overridable; }))
      return *Value;
    Problem = "OpenCL's printf takes no width or precision from a variable";
    return 0;
  }

  void add(Conversion C) {
    if (C.Width == "*") {
      int64_t Width = takeConstant();
      C.Flags += Width < 0 ? "-" : "";
      C.Width = Width ? std::to_string(std::abs(Width)) : "";
    }
    if (C.Precision == ".*") {
      int64_t Precision = takeConstant();
      C.Precision = Precision < 0 ? "" : "." + std::to_string(Precision);
    }
    if (C.Letter == '%' || !Problem.empty()) {
      Current.Text += "%%";
    } else if (!C.Letter || !StringRef("diouxXcfFeEgGaAsp").contains(C.Letter) ||
               llvm::is_contained(C.Width + C.Precision, '*')) {
      Problem = "the format has an unknown conversion";
    } else if (Rest.empty()) {
      Problem = "the format has more conversions than there are arguments";
    } else if (Expr *Argument = copy(M, Rest.consume_front()); !Argument->Ty->isScalar()) {
      Problem = "an argument is not a number or a pointer";
    } else if (C.Letter == 's' && !asLiteral(Argument)) {
      addText(C, Argument);
    } else {
      addValue(C, Argument);
    }
  }

  void addValue(const Conversion &C, Expr *Argument) {
    std::string Length;
    char Letter = C.Letter;
    StringRef Flags = C.Flags;
    if (Letter == 'p') {
      Argument = M.cast(Argument, M.ulongType());
      Flags = "#", Length = "l", Letter = 'x';
    } else if (StringRef("diouxXc").contains(Letter)) {
      bool Wide = !C.Length.empty() && C.Length[0] != 'h' && Letter != 'c';
      bool Signed = Letter == 'd' || Letter == 'i';
      if (StringRef(C.Length).starts_with("h"))
        Argument = M.cast(M.cast(Argument, M.integerType(C.Length.size() == 1 ? 16 : 8, Signed)),
                          M.intType());
      else if (!Argument->Ty->isInteger() || Wide != (Argument->Ty->Bits == 64))
        Argument = M.cast(Argument, M.integerType(Wide ? 64 : 32, Signed));
      Length = Wide ? "l" : "";
    } else if (Letter != 's') {
      // The driver promotes a float if it has doubles, so the kernel need not ask for them.
      if (Argument->is(Op::Cast) && Argument->Implicit && Argument->operand()->Ty->isFloat())
        Argument = Argument->operand();
      if (!Argument->Ty->isFloat())
        Argument = M.cast(Argument, M.floatType(32));
      if (Argument->Ty->isDouble() && !M.Options.DemoteFp64 &&
          M.anyTargetHas(target::Quirk::NarrowedPrintf))
        Length = "l";
    }
    Current.Text += ("%" + Flags + C.Width + C.Precision + Length).str() + Letter;
    Current.Values.push_back(Argument);
  }

  void addText(const Conversion &C, Expr *Argument) {
    if (!Argument->Ty->isPointer()) {
      Problem = "the argument for %s is not a pointer";
      return;
    }
    int Width = 0, Precision = C.Precision.empty() ? -1 : 0;
    StringRef(C.Width).getAsInteger(10, Width);
    StringRef(C.Precision).substr(1).getAsInteger(10, Precision);
    if (!Waiting.empty())
      flush();
    Before = std::exchange(Current, {});
    Waiting = {Argument, M.integer(llvm::is_contained(C.Flags, '-') ? -Width : Width),
               M.integer(Precision)};
  }

  void flush() {
    if (Waiting.empty())
      print(Current, Calls);
    else
      printAroundText();
    Current = {};
    Waiting.clear();
  }

  void print(const Piece &Whole, Block &Out) {
    std::vector<Expr *> Operands = {M.decay(M.string(Whole.Text))};
    for (const Expr *Value : Whole.Values)
      Operands.push_back(copy(M, Value));
    if (!Whole.Text.empty())
      Out.push_back(M.evaluate(M.expr(Op::Printf, M.intType(), Operands)));
  }

  /// Other threads can print between two calls, so there is one call for each length of a short
  /// text.
  void printAroundText() {
    constexpr int64_t MostValues = 30, MostLetters = 24;
    Function *F = M.helperFunction("print_line", M.voidType(), {});
    std::vector<Expr *> Arguments;
    for (Expr *&Value : llvm::concat<Expr *>(Waiting, Before.Values, Current.Values))
      if (!asLiteral(Value) && !isConstantExpression(Value)) {
        Arguments.push_back(Value);
        Value = M.ref(F->Parameters.emplace_back(
            M.variable(F->Parameters.empty() ? "text" : "value", M.valueType(Value->Ty))));
      }
    auto CallWithText = [&](const char *Name, std::vector<Expr *> More) {
      for (const Expr *Part : llvm::reverse(Waiting))
        More.insert(More.begin(), copy(M, Part));
      return M.call(M.SupportFunctions.at(Name), More);
    };
    int64_t Longest = std::clamp<int64_t>(
        MostValues - int64_t(Before.Values.size() + Current.Values.size()), 1, MostLetters);
    Variable *Letters = M.variable("c", M.arrayOf(M.charType(), Longest));
    Block Cases;
    Piece Start = Before;
    for (int64_t Length = 0; Length <= Longest; ++Length) {
      Piece Whole = {Start.Text + Current.Text, Start.Values};
      llvm::append_range(Whole.Values, Current.Values);
      Cases.push_back(M.stmt(StmtKind::Case, M.integer(Length)));
      print(Whole, Cases);
      Cases.push_back(M.stmt(StmtKind::Return));
      Start.Text += "%c";
      Start.Values.push_back(
          M.convert(M.subscript(M.ref(Letters), M.integer(Length)), M.intType()));
    }
    F->Body = {M.declare(Letters), M.stmt(StmtKind::Switch,
                                          CallWithText("cu2cl_copy_text", {M.decay(M.ref(Letters)),
                                                                           M.integer(Longest)}),
                                          std::move(Cases))};
    print(Before, F->Body);
    F->Body.push_back(M.evaluate(CallWithText("cu2cl_print_text", {})));
    print(Current, F->Body);
    Calls.push_back(M.evaluate(M.call(F, Arguments)));
  }

  Module &M;
  llvm::ArrayRef<Expr *> Rest;
  Piece Before, Current;
  /// The text that comes between those two, with its width and precision. Empty if there is none.
  std::vector<Expr *> Waiting;
  Block Calls;
};

} // namespace

const Expr *asLiteral(const Expr *E) {
  while (E->is(Op::Cast) || E->is(Op::Decay))
    E = E->operand();
  return E->is(Op::String) ? E : nullptr;
}

std::vector<size_t> textArguments(StringRef Format) {
  std::vector<size_t> Positions;
  for (size_t Next = 0; Format.contains('%');) {
    Format = Format.split('%').second;
    Conversion C = takeConversion(Format);
    Next += llvm::count(C.Width + C.Precision, '*');
    if (C.Letter == 's')
      Positions.push_back(Next);
    Next += C.Letter != '%';
  }
  return Positions;
}

Block lowerFormat(Module &M, StringRef Format, llvm::ArrayRef<Expr *> Arguments,
                  std::string &Problem) {
  FormatLowering Lowering(M, Arguments);
  Block Calls = Lowering.lower(Format);
  if (!Lowering.Problem.empty())
    Problem = Lowering.Problem;
  return Calls;
}

} // namespace cu2cl::ir

// OpenCL's printf takes only a literal as its format and for %s, and lacks some length modifiers.
//
//     printf("%lld %s\n", n, name)   ->   printf("%ld ", n), cu2cl_print_text(name), printf("\n")
//
// A format that is not a literal becomes a choice among the literals that can reach it.

#include "Passes.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"

namespace cu2cl::ir {
namespace {

using llvm::StringRef;

const Expr *asLiteral(const Expr *E) {
  while (E->is(Op::Cast) || E->is(Op::Decay))
    E = E->operand();
  return E->is(Op::String) ? E : nullptr;
}

/// Follows a pointer back through variables, parameters and results.
class LiteralTracer {
public:
  explicit LiteralTracer(const Module &M) {
    for (Function *F : functionsOf(M)) {
      if (F->IsKernel)
        Unknown.insert_range(F->Parameters);
      forEachStmt(F->Body, [&](Stmt *S) {
        if (S->Value && (S->Var || S->is(StmtKind::Return)))
          Sources[S->Var ? static_cast<Entity *>(S->Var) : F].push_back(S->Value);
      });
      forEachExpr(F->Body, [&](Expr *&E) {
        if (E->is(Op::Assign))
          Sources[E->operand()->Var].push_back(E->operand(1));
        else if (E->takesPlace() && !E->is(Op::Decay))
          Unknown.insert(E->operand()->Var);
        else if (E->Callee)
          for (auto [Argument, Parameter] : llvm::zip(E->Operands, E->Callee->Parameters))
            Sources[Parameter].push_back(Argument);
      });
    }
  }

  /// False if the text may be something else.
  bool trace(const Expr *E, llvm::SetVector<StringRef> &Found,
             llvm::DenseSet<const Entity *> &Seen) {
    if (const Expr *Literal = asLiteral(E)) {
      Found.insert(Literal->Text);
      return true;
    }
    if (E->is(Op::Conditional))
      return trace(E->operand(1), Found, Seen) && trace(E->operand(2), Found, Seen);
    if (E->is(Op::Cast) || E->is(Op::Decay))
      return trace(E->operand(), Found, Seen);
    if (E->Var && E->Var->Written)
      return trace(E->Var->Written, Found, Seen);
    bool Follows = E->Callee || (E->Var && E->Var->Kind == Storage::Private &&
                                 (E->Ty->isPointer() || E->Ty->leaf()->Const));
    const Entity *From = E->Callee ? static_cast<Entity *>(E->Callee) : E->Var;
    if (!Follows || Unknown.contains(From))
      return false;
    return !Seen.insert(From).second ||
           llvm::all_of(Sources.lookup(From), [&](const Expr *S) { return trace(S, Found, Seen); });
  }

private:
  llvm::DenseMap<const Entity *, std::vector<const Expr *>> Sources;
  llvm::DenseSet<const Entity *> Unknown;
};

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

/// Builds the calls for one literal format.
class FormatLowering {
public:
  FormatLowering(Module &M, llvm::ArrayRef<Expr *> Arguments) : M(M), Rest(Arguments) {}

  std::string Problem;

  Block lower(StringRef Format) {
    Format = Format.take_until([](char C) { return C == 0; });
    while (Problem.empty()) {
      size_t Percent = Format.find('%');
      Text += Format.take_front(Percent);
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
      Text += "%%";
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
    }
    Text += ("%" + Flags + C.Width + C.Precision + Length).str() + Letter;
    Values.push_back(Argument);
  }

  void addText(const Conversion &C, Expr *Argument) {
    if (!Argument->Ty->isPointer()) {
      Problem = "the argument for %s is not a pointer";
      return;
    }
    int Width = 0, Precision = C.Precision.empty() ? -1 : 0;
    StringRef(C.Width).getAsInteger(10, Width);
    StringRef(C.Precision).substr(1).getAsInteger(10, Precision);
    flush();
    Calls.push_back(
        M.evaluate(M.call(M.SupportFunctions.at("cu2cl_print_text"),
                          {Argument, M.integer(llvm::is_contained(C.Flags, '-') ? -Width : Width),
                           M.integer(Precision)})));
  }

  void flush() {
    Values.insert(Values.begin(), M.decay(M.string(Text)));
    if (!Text.empty())
      Calls.push_back(M.evaluate(M.expr(Op::Printf, M.intType(), Values)));
    Text.clear();
    Values.clear();
  }

  Module &M;
  llvm::ArrayRef<Expr *> Rest;
  std::string Text;
  std::vector<Expr *> Values;
  Block Calls;
};

class Rewriter {
public:
  Rewriter(Module &M, Reporter &Report) : M(M), Report(Report) {}

  void run(Function *F) {
    llvm::DenseSet<const Expr *> Discarded;
    forEachStmt(F->Body, [&](Stmt *S) {
      if (S->is(StmtKind::Evaluate))
        Discarded.insert(S->Value);
    });
    forEachExpr(F->Body, [&](Expr *&E) {
      if (!E->is(Op::Printf))
        return;
      // CUDA's printf returns the number of arguments.
      Expr *Result = Discarded.contains(E) ? nullptr : M.integer(int64_t(E->Operands.size()) - 1);
      E = M.sequence(lower(F, E), Result);
    });
  }

private:
  Block lower(Function *F, Expr *Call) {
    llvm::SetVector<StringRef> Formats;
    llvm::DenseSet<const Entity *> Seen;
    if (const Expr *Literal = asLiteral(Call->operand())) {
      Formats.insert(Literal->Text);
    } else if (!tracer().trace(Call->operand(), Formats, Seen) || Formats.empty()) {
      Report.error(diag::PrintfFormat, F, Call->Loc,
                   "the format is not a string literal, nor a choice among some");
      return {};
    }
    Block Out;
    // Arguments are evaluated once, and before anything is printed.
    for (Expr *&Argument : Call->Operands)
      if (!isInert(Argument))
        Argument = M.temporary("argument", Argument, Out);
    Block Choice;
    for (StringRef Format : llvm::reverse(Formats)) {
      FormatLowering Lowering(M, llvm::ArrayRef(Call->Operands).drop_front());
      Block Calls = Lowering.lower(Format);
      if (!Lowering.Problem.empty())
        Report.error(diag::PrintfFormat, F, Call->Loc, Lowering.Problem);
      if (Format != Formats.back()) {
        Expr *Matches = M.call(M.SupportFunctions.at("cu2cl_same_text"),
                               {copy(M, Call->operand()), M.decay(M.string(Format))});
        Calls = {M.ifThen(Matches, std::move(Calls), std::move(Choice))};
      }
      Choice = std::move(Calls);
    }
    append(Out, Choice);
    return Out;
  }

  LiteralTracer &tracer() { return Tracer ? *Tracer : Tracer.emplace(M); }

  Module &M;
  Reporter &Report;
  std::optional<LiteralTracer> Tracer;
};

} // namespace

void lowerPrintf(Module &M, Reporter &Report) {
  Rewriter R(M, Report);
  for (Function *F : functionsOf(M))
    R.run(F);
}

} // namespace cu2cl::ir

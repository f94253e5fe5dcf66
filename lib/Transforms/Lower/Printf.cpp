// OpenCL's printf takes only a literal as its format and for %s, and lacks some length modifiers.
//
//     printf("%lld\n", n)   ->   printf("%ld\n", n)
//
// A format or a text that is not a literal becomes a choice among the literals that can reach it.
// Any other text is printed as characters.

#include "Passes.h"
#include "PrintfFormat.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"

namespace cu2cl::ir {
namespace {

using llvm::StringRef;

/// The most copies of a call that the choices among its texts may make.
constexpr size_t MostChoices = 16;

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
    std::string Problem;
    append(Out, choose(Call->operand(), Formats, [&](StringRef Format) {
             return chooseTexts(Format, llvm::ArrayRef(Call->Operands).drop_front(),
                                textArguments(Format), MostChoices, Problem);
           }));
    if (!Problem.empty())
      Report.error(diag::PrintfFormat, F, Call->Loc, Problem);
    return Out;
  }

  /// Runs the code that `Make` gives for the one of `Literals` that `Text` is.
  Block choose(const Expr *Text, const llvm::SetVector<StringRef> &Literals,
               llvm::function_ref<Block(StringRef)> Make) {
    Block Choice;
    for (StringRef Literal : llvm::reverse(Literals)) {
      Block Calls = Make(Literal);
      if (Literal != Literals.back()) {
        Expr *Matches = M.call(M.SupportFunctions.at("cu2cl_same_text"),
                               {copy(M, Text), M.decay(M.string(Literal))});
        Calls = {M.ifThen(Matches, std::move(Calls), std::move(Choice))};
      }
      Choice = std::move(Calls);
    }
    return Choice;
  }

  Block chooseTexts(StringRef Format, std::vector<Expr *> Arguments, llvm::ArrayRef<size_t> Texts,
                    size_t Choices, std::string &Problem) {
    while (!Texts.empty() && Texts[0] < Arguments.size()) {
      Expr *&Text = Arguments[Texts.consume_front()];
      llvm::SetVector<StringRef> Literals;
      llvm::DenseSet<const Entity *> Seen;
      if (asLiteral(Text) || !tracer().trace(Text, Literals, Seen) || Literals.empty() ||
          Literals.size() > Choices)
        continue;
      return choose(Text, Literals, [&](StringRef Literal) {
        Text = M.decay(M.string(Literal));
        return chooseTexts(Format, Arguments, Texts, Choices / Literals.size(), Problem);
      });
    }
    return lowerFormat(M, Format, Arguments, Problem);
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

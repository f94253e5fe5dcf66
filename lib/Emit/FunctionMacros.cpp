// Writes function-like macros as macros again. A use is printed with its arguments cut out, and the
// text that most uses give becomes the definition. Only those uses stay macros, so the preprocessor
// gives back what the tree says, whatever the passes did to it.

#include "Printers.h"
#include "cu2cl/IR/ReservedNames.h"
#include "cu2cl/Support/Replace.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cu2cl::emit {
namespace {

using ir::Expr;
using ir::MacroMark;
using ir::Statements;
using ir::Stmt;
using ir::StmtKind;
using Text = std::vector<std::string>;

/// A macro is tried once for each way to reach it, which doubles with each that it is inside.
constexpr size_t DeepestNesting = 6;

/// Stands for an argument. No printed code has such bytes.
std::string placeholder(size_t Index) { return "\4" + std::to_string(Index) + "\4"; }

/// The expansions that a node is all of, or for a statement part of. Outer ones come first.
llvm::SmallVector<const MacroMark *, 2> wholeUses(const MacroMark *Marks) {
  llvm::SmallVector<const MacroMark *, 2> Uses;
  for (; Marks; Marks = Marks->Next)
    if (!Marks->Argument)
      Uses.push_back(Marks);
  llvm::sort(Uses, [](const MacroMark *A, const MacroMark *B) { return A->Use < B->Use; });
  return Uses;
}

Statements runOf(Statements Body, const MacroMark &Use) {
  return Body.take_while([&](const Stmt *S) {
    return llvm::any_of(wholeUses(S->Marks), [&](const MacroMark *M) { return M->Use == Use.Use; });
  });
}

/// One expansion: an expression, or statements.
struct Expansion {
  const MacroMark &Use;
  Expr *Root = nullptr;
  Statements Run = {};

  void forEachRoot(llvm::function_ref<void(Expr *)> Visit) const {
    if (Root)
      Visit(Root);
    ir::forEachStmt(Run, [&](Stmt *S) { ir::forEachRoot(S, [&](Expr *&E) { Visit(E); }); });
  }
};

class Restorer {
public:
  explicit Restorer(ir::Module &M) : M(M) {}

  void run() {
    std::vector<ir::Function *> Functions = ir::functionsOf(M);
    for (ir::Function *F : Functions)
      collect(F->Body);
    for (const auto &[Macro, All] : Expansions)
      define(*Macro, All);
    if (!Expansions.empty())
      for (ir::Function *F : Functions)
        shorten(F->Body);
  }

private:
  /// Inner ones first, since a definition can use other macros.
  void collect(Statements Body) {
    llvm::SmallDenseSet<unsigned> Started;
    for (Stmt *S : Body) {
      ir::forEachRoot(S, [&](Expr *&Root) {
        ir::forEachExpr(Root, [&](Expr *&E) {
          auto Uses = wholeUses(E->Marks);
          for (const MacroMark *Use : llvm::reverse(Uses))
            Expansions[Use->Macro].push_back({*Use, E});
        });
      });
      for (const ir::Block *Nested : {&S->Init, &S->Body, &S->Else})
        collect(*Nested);
    }
    for (auto [Index, S] : llvm::enumerate(Body)) {
      auto Uses = wholeUses(S->Marks);
      for (const MacroMark *Use : llvm::reverse(Uses))
        if (Started.insert(Use->Use).second)
          Expansions[Use->Macro].push_back({*Use, nullptr, runOf(Body.drop_front(Index), *Use)});
    }
  }

  void define(ir::Constant &Macro, llvm::ArrayRef<Expansion> All) {
    for (ir::Constant::Parameter &P : *Macro.Parameters)
      if (ir::isReservedWord(P.Name) || !llvm::isASCII(P.Name) ||
          llvm::StringRef(P.Name).contains('$'))
        P.Name = "argument" + std::to_string(&P - Macro.Parameters->data() + 1);
    llvm::MapVector<Text, unsigned, std::map<Text, unsigned>> Votes;
    for (const Expansion &Each : All)
      if (std::optional<Text> Body = bodyOf(Each); Body && argumentsOf(Each))
        ++Votes[*Body];
    if (!Votes.empty())
      Macro.Replacement = llvm::max_element(Votes, llvm::less_second())->first;
  }

  std::vector<std::pair<Expr *, unsigned>> holesOf(const Expansion &Each) const {
    std::vector<std::pair<Expr *, unsigned>> Holes;
    auto Find = [&](Expr *E, auto &Again) -> void {
      for (const MacroMark *Mark = E->Marks; Mark; Mark = Mark->Next)
        if (Mark->Use == Each.Use.Use && Mark->Argument)
          return Holes.push_back({E, *Mark->Argument});
      if (!Cut.contains(E))
        for (Expr *Operand : E->Operands)
          Again(Operand, Again);
    };
    Each.forEachRoot([&](Expr *Root) { Find(Root, Find); });
    return Holes;
  }

  /// The text of an expansion, with its parameters' names for its arguments.
  std::optional<Text> bodyOf(const Expansion &Each) {
    const std::vector<ir::Constant::Parameter> &Parameters = *Each.Use.Macro->Parameters;
    auto Holes = holesOf(Each);
    for (auto [Index, P] : llvm::enumerate(Parameters))
      if (llvm::count(llvm::make_second_range(Holes), Index) < std::max(P.Uses, 1U))
        return std::nullopt;
    // Those of an outer macro are not this one's to keep.
    llvm::SaveAndRestore OuterHoles(Cut);
    for (auto &Entry : Cut)
      Entry.second = M.intern(asParameter("outer", ""));
    for (auto [Hole, Index] : Holes)
      Cut[Hole] = M.intern(placeholder(Index));
    Inside.push_back(Each.Use.Macro);
    std::optional<Text> Body = Each.Root ? printed(Each.Root) : printed(Each.Run);
    Inside.pop_back();
    return Body ? withNames(std::move(*Body), Parameters) : std::nullopt;
  }

  /// None if the rest has the name of a parameter in it, or differs between instantiations.
  static std::optional<Text> withNames(Text Body,
                                       llvm::ArrayRef<ir::Constant::Parameter> Parameters) {
    for (std::string &Line : Body) {
      bool Clashes = llvm::StringRef(Line).contains(ParameterStart);
      forEachWord(Line, [&](llvm::StringRef Word) {
        Clashes |= llvm::any_of(Parameters, [&](const auto &P) { return P.Name == Word; });
      });
      if (Clashes)
        return std::nullopt;
      for (auto [Index, P] : llvm::enumerate(Parameters))
        Line = replaced(Line, placeholder(Index), P.Name);
    }
    return Body;
  }

  std::optional<Text> printed(Expr *Root) {
    shorten(Root);
    llvm::SaveAndRestore Bare(Root->Parenthesized, false);
    return Text{spell(Root, Precedence::Postfix)};
  }

  std::optional<Text> printed(Statements Run) {
    if (Run.size() == 1 && Run[0]->is(StmtKind::Evaluate))
      return printed(Run[0]->Value);
    auto IsUnfit = [](const Stmt *S) {
      return S->is(StmtKind::Label) || S->is(StmtKind::ByTarget) || S->is(StmtKind::Unavailable);
    };
    if (ir::containsStmt(Run, IsUnfit) || Run[0]->JoinsPrevious ||
        llvm::any_of(Run, [](const Stmt *S) { return S->is(StmtKind::Case); }))
      return std::nullopt;
    // A block keeps declarations to itself, and a loop a break.
    bool InBlock = llvm::none_of(Run, [](const Stmt *S) { return S->Var || S->Const; }) &&
                   !ir::hasOwnJump(Run, StmtKind::Break) &&
                   !ir::hasOwnJump(Run, StmtKind::Continue);
    if (InBlock && Run.size() == 1 && Run[0]->is(StmtKind::Scope))
      Run = Run[0]->Body;
    shorten(Run);
    Writer W(M.Targets);
    if (InBlock) {
      W.code("do {");
      W.indent();
    }
    printStatements(W, Run);
    if (InBlock) {
      W.outdent();
      W.code("} while (0)");
    }
    return asDefinition(W.takeLines());
  }

  static std::optional<Text> asDefinition(std::vector<CodeLine> Lines) {
    llvm::erase_if(Lines, [](const CodeLine &L) { return L.Kind == CodeLine::Comment; });
    if (Lines.empty())
      return std::nullopt;
    Text Body;
    for (const CodeLine &L : Lines)
      Body.push_back(
          std::string(2 * L.Depth, ' ') +
          (L.Kind == CodeLine::Code
               ? L.Text
               : "_Pragma(" + stringLiteral(llvm::StringRef(L.Text).split(' ').second) + ")"));
    if (Body.back().back() == ';')
      Body.back().pop_back();
    return Body;
  }

  /// None if the copies of an argument have come to differ.
  std::optional<Text> argumentsOf(const Expansion &Each) {
    Text Arguments(Each.Use.Macro->Parameters->size());
    llvm::SaveAndRestore Outer(Open);
    Open.push_back(Each.Use.Use);
    for (auto [Hole, Index] : holesOf(Each)) {
      shorten(Hole);
      llvm::SaveAndRestore Bare(Hole->Parenthesized, false);
      std::string Own = spell(Hole, Precedence::Assignment);
      // Only parentheses hide a comma from the preprocessor.
      if (Own.find('{') != std::string::npos)
        Own = "(" + Own + ")";
      if (!Arguments[Index].empty() && Arguments[Index] != Own)
        return std::nullopt;
      Arguments[Index] = std::move(Own);
    }
    return Arguments;
  }

  const char *shorthand(const Expansion &Each) {
    const ir::Constant *Macro = Each.Use.Macro;
    if (Macro->Replacement.empty() || Inside.size() >= DeepestNesting ||
        llvm::is_contained(Inside, Macro) || llvm::is_contained(Open, Each.Use.Use) ||
        bodyOf(Each) != Macro->Replacement)
      return nullptr;
    std::optional<Text> Arguments = argumentsOf(Each);
    return Arguments ? M.intern(Macro->Name + "(" + llvm::join(*Arguments, ", ") + ")") : nullptr;
  }

  void shorten(Expr *E) {
    const char *Short = Cut.lookup(E);
    for (const MacroMark *Use : wholeUses(E->Marks))
      if (!Short && !isAnonymous(E->Ty) && !(E->is(ir::Op::List) && !E->Ty->isVector()))
        Short = shorthand({*Use, E});
    E->Shorthand = Short;
    if (!Short)
      for (Expr *Operand : E->Operands)
        shorten(Operand);
  }

  void shorten(Statements Body) {
    while (!Body.empty()) {
      Statements Run = Body.take_front();
      const char *Short = nullptr;
      for (const MacroMark *Use : wholeUses(Body[0]->Marks))
        if (!Short && (Short = shorthand({*Use, nullptr, runOf(Body, *Use)})))
          Run = runOf(Body, *Use);
      for (Stmt *S : Run)
        S->Shorthand = S == Run[0] ? Short : "";
      Body = Body.drop_front(Run.size());
      if (Short)
        continue;
      ir::forEachRoot(Run[0], [&](Expr *&Root) { shorten(Root); });
      for (Stmt *Start : Run[0]->Init)
        ir::forEachRoot(Start, [&](Expr *&Root) { shorten(Root); });
      shorten(Run[0]->Body);
      shorten(Run[0]->Else);
    }
  }

  ir::Module &M;
  llvm::MapVector<ir::Constant *, std::vector<Expansion>> Expansions;
  /// The arguments of the expansions whose text is being printed, and what stands for them.
  llvm::DenseMap<const Expr *, const char *> Cut;
  /// The macros of those expansions, which the preprocessor would not expand again.
  std::vector<const ir::Constant *> Inside;
  /// The expansions whose arguments are being printed.
  std::vector<unsigned> Open;
};

} // namespace

void restoreFunctionMacros(ir::Module &M) { Restorer(M).run(); }

} // namespace cu2cl::emit

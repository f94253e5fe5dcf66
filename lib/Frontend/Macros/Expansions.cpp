#include "Expansions.h"
#include "Unit.h"

using namespace clang;

namespace cu2cl::frontend {
namespace {

/// Bounds the work for macros that pass their arguments through many others.
constexpr size_t MostEdges = 16;

std::optional<unsigned> parameterAt(const SourceManager &Sources, const MacroInfo &Definition,
                                    SourceLocation InReplacement) {
  SourceLocation Written = Sources.getImmediateSpellingLoc(InReplacement);
  for (const Token &Part : Definition.tokens())
    if (Part.getLocation() == Written && Part.getIdentifierInfo())
      if (int Index = Definition.getParameterNum(Part.getIdentifierInfo()); Index >= 0)
        return Index;
  return std::nullopt;
}

} // namespace

const MacroUse *ExpansionMarker::useOf(SourceLocation InReplacement) const {
  const MacroUse *Use = Log.callAt(U.Sources.getImmediateExpansionRange(InReplacement).getBegin());
  return Use && !Use->Definition->isVariadic() &&
                 !U.Sources.isInSystemHeader(Use->Definition->getDefinitionLoc())
             ? Use
             : nullptr;
}

void ExpansionMarker::findEdges(SourceLocation Token, bool AtStart, llvm::hash_code Copy,
                                SmallVectorImpl<Edge> &Found) const {
  const SourceManager &Sources = U.Sources;
  if (!Token.isMacroID() || Found.size() > MostEdges)
    return;
  CharSourceRange Expansion = Sources.getImmediateExpansionRange(Token);
  unsigned Length =
      Lexer::MeasureTokenLength(Sources.getSpellingLoc(Token), Sources, U.Context.getLangOpts());
  bool AtEdge = AtStart ? Sources.isAtStartOfImmediateMacroExpansion(Token)
                        : Sources.isAtEndOfImmediateMacroExpansion(Token.getLocWithOffset(Length));
  SourceLocation Outer = AtStart ? Expansion.getBegin() : Expansion.getEnd();
  if (Sources.isMacroArgExpansion(Token)) {
    llvm::hash_code Pasted = llvm::hash_combine(Copy, Outer.getRawEncoding());
    if (const MacroUse *Use = AtEdge ? useOf(Outer) : nullptr)
      if (std::optional<unsigned> Index = parameterAt(Sources, *Use->Definition, Outer))
        Found.push_back({Use, Index, Pasted});
    findEdges(Sources.getImmediateSpellingLoc(Token), AtStart, Pasted, Found);
  } else if (const MacroUse *Use = AtEdge ? useOf(Token) : nullptr) {
    Found.push_back({Use, std::nullopt, Copy});
  }
  if (AtEdge)
    findEdges(Outer, AtStart, Copy, Found);
}

SmallVector<const MacroUse *, 2> ExpansionMarker::usesAround(SourceLocation Token) const {
  SmallVector<const MacroUse *, 2> Found;
  for (; Token.isMacroID() && Found.size() < MostEdges;
       Token = U.Sources.getImmediateExpansionRange(Token).getBegin())
    if (const MacroUse *Use = U.Sources.isMacroArgExpansion(Token) ? nullptr : useOf(Token))
      Found.push_back(Use);
  return Found;
}

void ExpansionMarker::add(const MacroUse &Use, std::optional<unsigned> Argument,
                          const ir::MacroMark *&Marks) {
  for (const ir::MacroMark *Known = Marks; Known; Known = Known->Next)
    if (Known->Use == Use.Number && Known->Argument == Argument)
      return;
  ir::Constant *&Macro = Macros[Use.Definition];
  if (!Macro) {
    Macro = U.M.create<ir::Constant>();
    Macro->Name = Use.Name->getName().str();
    Macro->IsMacro = true;
    Macro->Notes = U.Parsed->Comments.ofMacro(*Use.Definition);
    U.place(Use.Definition->getDefinitionLoc(), *Macro);
    Macro->Parameters.emplace();
    for (const IdentifierInfo *Name : Use.Definition->params())
      Macro->Parameters->push_back(
          {Name->getName().str(),
           unsigned(llvm::count_if(Use.Definition->tokens(),
                                   [&](auto &Part) { return Part.getIdentifierInfo() == Name; }))});
  }
  Marks = U.M.create(ir::MacroMark{Macro, Use.Number, Argument, Marks});
}

void ExpansionMarker::mark(const clang::Expr *E, ir::Expr *Node) {
  // A conversion belongs to the code around the macro or the argument.
  if (isa<ImplicitCastExpr>(E) || !E->getExprLoc().isMacroID() || !E->getBeginLoc().isMacroID())
    return;
  SmallVector<Edge, 4> Starting, Ending;
  findEdges(E->getBeginLoc(), /*AtStart=*/true, llvm::hash_code(0), Starting);
  if (!Starting.empty())
    findEdges(E->getEndLoc(), /*AtStart=*/false, llvm::hash_code(0), Ending);
  for (const Edge &Each : Starting)
    if (llvm::is_contained(Ending, Each))
      add(*Each.Use, Each.Argument, Node->Marks);
}

void ExpansionMarker::mark(const clang::Stmt *S, ir::Block &Code,
                           llvm::function_ref<void()> Import) {
  size_t Outer = Open.size();
  for (const MacroUse *Use : usesAround(S->getBeginLoc()))
    if (!llvm::is_contained(Open, Use) && llvm::is_contained(usesAround(S->getEndLoc()), Use))
      Open.push_back(Use);
  Import();
  for (const MacroUse *Use : llvm::drop_begin(Open, Outer))
    for (ir::Stmt *Part : Code)
      add(*Use, std::nullopt, Part->Marks);
  Open.truncate(Outer);
}

} // namespace cu2cl::frontend

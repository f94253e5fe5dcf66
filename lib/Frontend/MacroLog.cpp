#include "MacroLog.h"

using namespace clang;

namespace cu2cl::frontend {

void MacroLog::MacroExpands(const Token &Name, const MacroDefinition &Definition, SourceRange,
                            const MacroArgs *) {
  const MacroInfo *Info = Definition.getMacroInfo();
  if (!Info || Info->isFunctionLike() || Info->isBuiltinMacro() || Info->tokens_empty())
    return;
  SourceLocation At = Sources.getFileLoc(Name.getLocation());
  if (Sources.isInSystemHeader(At))
    return;
  MacroUse &Use = Uses.emplace_back(
      MacroUse{Name.getIdentifierInfo(), Info, At, PP.isParsingIfOrElifDirective()});
  ByName[Name.getLocation()] = &Use;
  ByPlace.emplace(Sources.getDecomposedLoc(At), &Use);
}

void MacroLog::Ifndef(SourceLocation, const Token &Name, const MacroDefinition &Definition) {
  Defined(Name, Definition, {});
}

void MacroLog::Defined(const Token &Name, const MacroDefinition &Definition, SourceRange) {
  if (!Definition && !Sources.isInSystemHeader(Name.getLocation()))
    Guarded.insert(Name.getIdentifierInfo());
}

SmallVector<MacroLog::Edge, 2> MacroLog::usesAtEdge(SourceLocation Token, bool AtStart) const {
  SmallVector<Edge, 2> Found;
  llvm::hash_code Copy(0);
  while (Token.isMacroID()) {
    CharSourceRange Expansion = Sources.getImmediateExpansionRange(Token);
    if (Sources.isMacroArgExpansion(Token)) {
      Copy = llvm::hash_combine(Copy, Expansion.getBegin().getRawEncoding());
      Token = Sources.getImmediateSpellingLoc(Token);
      continue;
    }
    unsigned Length =
        Lexer::MeasureTokenLength(Sources.getSpellingLoc(Token), Sources, PP.getLangOpts());
    if (AtStart ? !Sources.isAtStartOfImmediateMacroExpansion(Token)
                : !Sources.isAtEndOfImmediateMacroExpansion(Token.getLocWithOffset(Length)))
      break;
    if (MacroUse *Use = ByName.lookup(Expansion.getBegin()))
      Found.emplace_back(Use, Copy);
    Token = AtStart ? Expansion.getBegin() : Expansion.getEnd();
  }
  return Found;
}

SmallVector<MacroUse *, 2> MacroLog::spanning(SourceRange Range) const {
  SmallVector<MacroUse *, 2> Found;
  if (!Range.getBegin().isMacroID() || !Range.getEnd().isMacroID())
    return Found;
  SmallVector<Edge, 2> Ending = usesAtEdge(Range.getEnd(), /*AtStart=*/false);
  for (const Edge &Starting : usesAtEdge(Range.getBegin(), /*AtStart=*/true))
    if (llvm::is_contained(Ending, Starting))
      Found.push_back(Starting.first);
  return Found;
}

void MacroLog::forEachUseIn(SourceRange Range, llvm::function_ref<void(MacroUse &)> Visit) const {
  if (Range.isInvalid())
    return;
  CharSourceRange Written = Sources.getExpansionRange(Range);
  auto First = Sources.getDecomposedLoc(Written.getBegin());
  auto Last = Sources.getDecomposedLoc(Written.getEnd());
  if (First.first != Last.first)
    Last = {First.first, ~0U};
  for (auto It = ByPlace.lower_bound(First); It != ByPlace.end() && It->first <= Last; ++It)
    Visit(*It->second);
}

bool MacroLog::isOverridable(const MacroUse &Use) const {
  SourceLocation At = Use.Definition->getDefinitionLoc();
  if (Use.Name->getName().starts_with("_") || Sources.isInSystemHeader(At))
    return false;
  return Guarded.contains(Use.Name) || Sources.isWrittenInCommandLineFile(At);
}

std::optional<int64_t> MacroLog::literalValue(const MacroUse &Use) const {
  ArrayRef<Token> Tokens = Use.Definition->tokens();
  while (Tokens.size() > 2 && Tokens.front().is(tok::l_paren) && Tokens.back().is(tok::r_paren))
    Tokens = Tokens.drop_front().drop_back();
  int64_t Value = 0;
  if (Tokens.size() != 1 ||
      StringRef(PP.getSpelling(Tokens[0])).rtrim("uUlL").getAsInteger(0, Value))
    return std::nullopt;
  return Value;
}

} // namespace cu2cl::frontend

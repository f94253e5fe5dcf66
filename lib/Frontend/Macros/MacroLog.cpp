#include "MacroLog.h"
#include "clang/Lex/MacroArgs.h"

using namespace clang;

namespace cu2cl::frontend {

void MacroLog::MacroExpands(const Token &Name, const MacroDefinition &Definition, SourceRange,
                            const MacroArgs *Arguments) {
  const MacroInfo *Info = Definition.getMacroInfo();
  if (!Info || Info->isBuiltinMacro())
    return;
  SourceLocation At = Sources.getFileLoc(Name.getLocation());
  if (Sources.isInSystemHeader(At))
    return;
  MacroUse &Use = Uses.emplace_back(MacroUse{
      Name.getIdentifierInfo(), Info, At, PP.isParsingIfOrElifDirective(), unsigned(Uses.size())});
  if (Info->isObjectLike())
    ByName[Name.getLocation()] = &Use;
  else if (Arguments && llvm::any_of(Info->tokens(), [](const Token &Part) {
             return Part.isOneOf(tok::hash, tok::hashhash);
           }))
    noteSpelled(*Arguments);
  else
    Calls[Name.getLocation()] = &Use;
  ByPlace.emplace(Sources.getDecomposedLoc(At), &Use);
}

void MacroLog::noteSpelled(const MacroArgs &Arguments) {
  for (unsigned I = 0; I < Arguments.getNumMacroArguments(); ++I)
    for (const Token *Part = Arguments.getUnexpArgument(I); Part->isNot(tok::eof); ++Part)
      for (const Edge &Use : usesAtEdge(Part->getLocation(), /*AtStart=*/true))
        Spelled.insert(Use.first->Definition);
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

std::optional<llvm::APSInt> MacroLog::literalValue(const MacroInfo &Definition) const {
  ArrayRef<Token> Tokens = Definition.tokens();
  while (Tokens.size() > 2 && Tokens.front().is(tok::l_paren) && Tokens.back().is(tok::r_paren))
    Tokens = Tokens.drop_front().drop_back();
  if (Tokens.size() != 1 || Definition.isFunctionLike())
    return std::nullopt;
  std::string Text = PP.getSpelling(Tokens[0]);
  StringRef Digits = StringRef(Text).rtrim("uUlL"), Suffix = StringRef(Text).substr(Digits.size());
  int64_t Value = 0;
  if (Digits.getAsInteger(0, Value))
    return std::nullopt;
  bool Long = Suffix.contains_insensitive('l'), Unsigned = Suffix.contains_insensitive('u');
  // A number that is not decimal also takes an unsigned type, if that is narrower.
  Unsigned |=
      Digits.starts_with("0") && !Long && llvm::isUInt<32>(Value) && !llvm::isInt<32>(Value);
  Long |= Unsigned ? !llvm::isUInt<32>(Value) : !llvm::isInt<32>(Value);
  return llvm::APSInt(llvm::APInt(Long ? 64 : 32, Value), Unsigned);
}

} // namespace cu2cl::frontend

#include "Conditionals.h"
#include "clang/Lex/HeaderSearch.h"
#include "llvm/Support/Regex.h"

using namespace clang;

namespace cu2cl::frontend {
namespace {

/// Follows code at namespace scope, to tell whether device code could see what it declares.
class HostCodeReader {
public:
  void add(const Token &Next) {
    bool AtTop = Depth == 0;
    Depth += Next.is(tok::l_brace) - Next.is(tok::r_brace);
    const IdentifierInfo *Word = Next.getIdentifierInfo();
    // A macro can stand for anything, as __device__ does.
    Visible |=
        Depth < 0 ||
        (AtTop &&
         (Next.isOneOf(tok::kw_typedef, tok::kw_using, tok::kw_struct, tok::kw_class, tok::kw_union,
                       tok::kw_enum, tok::kw_namespace, tok::kw_constexpr, tok::kw_consteval,
                       tok::kw_template, tok::kw_static_assert, tok::kw_extern) ||
          (Next.is(tok::kw_const) && Parentheses == 0) || (Word && Word->hadMacroDefinition())));
    Parentheses += Next.is(tok::l_paren) - Next.is(tok::r_paren);
    Complete = Depth == 0 && Next.isOneOf(tok::semi, tok::r_brace);
  }
  bool isOnlyForHost() const { return Complete && !Visible; }

private:
  int Depth = 0, Parentheses = 0;
  bool Complete = true, Visible = false;
};

StringRef wordOf(const Token &Word) {
  return Word.getIdentifierInfo() ? Word.getIdentifierInfo()->getName() : "";
}

} // namespace

void forEachRawToken(const Preprocessor &PP, SourceLocation Start,
                     llvm::function_ref<bool(const Token &)> Visit) {
  const SourceManager &Sources = PP.getSourceManager();
  auto [File, Offset] = Sources.getDecomposedLoc(Start);
  StringRef Text = Sources.getBufferData(File);
  Lexer Reader(Sources.getLocForStartOfFile(File), PP.getLangOpts(), Text.begin(),
               Text.begin() + Offset, Text.end());
  Token Next;
  do {
    Reader.LexFromRawLexer(Next);
    if (Next.is(tok::raw_identifier))
      PP.LookUpIdentifierInfo(Next);
  } while (Next.isNot(tok::eof) && Visit(Next));
}

void ConditionalLog::noteNames(ArrayRef<Token> Tokens, SourceLocation At, bool ByValue,
                               const MacroInfo *Within) {
  Conditional &Group = Open.back();
  for (size_t I = 0; I < Tokens.size(); ++I) {
    const IdentifierInfo *Name = Tokens[I].getIdentifierInfo();
    Group.Computes |= Tokens[I].isOneOf(tok::plus, tok::minus, tok::star, tok::slash, tok::tilde,
                                        tok::lessless, tok::greatergreater);
    if (Tokens[I].isNot(tok::identifier) || Name->isStr("defined") ||
        (Within && llvm::is_contained(Within->params(), Name)))
      continue;
    const MacroInfo *Definition = PP.getMacroInfo(Name);
    bool AfterDefined =
        (I > 0 && wordOf(Tokens[I - 1]) == "defined") ||
        (I > 1 && wordOf(Tokens[I - 2]) == "defined" && Tokens[I - 1].is(tok::l_paren));
    TestedName Test{Name, At, !Definition && !FirstDefinitions.contains(Name),
                    ByValue && !AfterDefined};
    // The operand of __has_include and its kin is no macro.
    if (Definition && Definition->isBuiltinMacro() && I + 1 < Tokens.size() &&
        Tokens[I + 1].is(tok::l_paren))
      while (I + 1 < Tokens.size() && Tokens[I].isNot(tok::r_paren))
        ++I;
    if (llvm::any_of(Group.Tests, [&](const TestedName &Earlier) {
          return Earlier.Name == Name && Earlier.ByValue == Test.ByValue;
        }))
      continue;
    Group.Tests.push_back(Test);
    if (Definition && Test.ByValue && !Sources.isInSystemHeader(Definition->getDefinitionLoc()))
      noteNames(Definition->tokens(), At, ByValue, Definition);
  }
}

void ConditionalLog::noteCondition(SourceLocation At, SourceLocation Start, bool ByValue) {
  if (Sources.isInSystemHeader(At))
    return;
  if (At == Start)
    Open.push_back({At});
  if (Open.empty())
    return;
  SmallVector<Token> Line;
  forEachRawToken(PP, At, [&](const Token &Next) {
    if (!Line.empty() && Next.isAtStartOfLine())
      return false;
    Line.push_back(Next);
    return true;
  });
  Open.back().Conditions.emplace_back(At, Line.back().getLocation());
  noteNames(ArrayRef(Line).drop_front(), At, ByValue, nullptr);
}

void ConditionalLog::noteDefinedTest(SourceLocation At, const Token &Name, bool Opens) {
  Defined(Name, {}, {});
  noteCondition(At, Opens ? At : SourceLocation(), /*ByValue=*/false);
}

void ConditionalLog::Defined(const Token &Name, const MacroDefinition &, SourceRange) {
  if (Sources.isInSystemHeader(Name.getLocation()))
    TestedByLibrary.insert(Name.getIdentifierInfo());
}

void ConditionalLog::Endif(SourceLocation At, SourceLocation Start) {
  if (Open.empty() || Open.back().Range.getBegin() != Start)
    return;
  Open.back().Range.setEnd(At);
  Closed.push_back(std::move(Open.back()));
  Open.pop_back();
}

void ConditionalLog::MacroDefined(const Token &Name, const MacroDirective *Directive) {
  if (!Sources.isWrittenInCommandLineFile(Name.getLocation()))
    FirstDefinitions.try_emplace(Name.getIdentifierInfo(), Directive->getMacroInfo());
}

void ConditionalLog::MacroUndefined(const Token &Name, const MacroDefinition &,
                                    const MacroDirective *) {
  if (!Sources.isWrittenInCommandLineFile(Name.getLocation()))
    FirstDefinitions.try_emplace(Name.getIdentifierInfo(), nullptr);
}

void ConditionalLog::InclusionDirective(SourceLocation At, const Token &, StringRef, bool IsAngled,
                                        CharSourceRange, OptionalFileEntryRef, StringRef, StringRef,
                                        const Module *, bool, SrcMgr::CharacteristicKind) {
  if (IsAngled && !Sources.isInSystemHeader(At))
    AngledIncludes.insert({Sources.getFileID(At), Sources.getSpellingLineNumber(At)});
}

bool ConditionalLog::isInOthersCode(SourceLocation Loc) const {
  auto IsForeign = [&](SourceLocation In) {
    static const llvm::Regex Folders(
        "^/(usr|opt)/|(^|/)(third_?party|3rd_?party|extern|external|vendor|_?deps)/",
        llvm::Regex::IgnoreCase);
    return Folders.match(Sources.getFilename(In));
  };
  if (IsForeign(Loc) && !IsForeign(Sources.getLocForStartOfFile(Sources.getMainFileID())))
    return true;
  while ((Loc = Sources.getIncludeLoc(Sources.getFileID(Loc))).isValid()) {
    Loc = Sources.getExpansionLoc(Loc);
    if (AngledIncludes.contains({Sources.getFileID(Loc), Sources.getSpellingLineNumber(Loc)}))
      return true;
  }
  return false;
}

bool ConditionalLog::isTestedByUser(StringRef Name) const {
  return llvm::any_of(Closed, [&](const Conditional &Group) {
    return llvm::any_of(Group.Tests,
                        [&](const TestedName &Test) { return Test.Name->isStr(Name); });
  });
}

bool ConditionalLog::includesUsersFile(ArrayRef<Token> Operands) const {
  if (Operands.empty() || Operands.front().isNot(tok::less))
    return true;
  std::string Name;
  for (const Token &Part : Operands.drop_front().drop_back())
    Name += PP.getSpelling(Part);
  return llvm::any_of(PP.getHeaderSearchInfo().search_dir_range(), [&](const DirectoryLookup &In) {
    return !In.isSystemHeaderDirectory() &&
           PP.getFileManager().getVirtualFileSystem().exists(In.getName() + "/" + Name);
  });
}

Branches ConditionalLog::read(const Conditional &Group) const {
  Branches Result;
  HostCodeReader Code;
  unsigned Depth = 0;
  auto Directive = [&](StringRef Name, ArrayRef<Token> Operands) {
    StringRef First = Operands.empty() ? "" : wordOf(Operands.front());
    if ((Name == "define" || Name == "undef") && !First.empty())
      Result.Macros.push_back(Operands.front().getIdentifierInfo());
    Result.Undefines |= Name == "undef";
    Result.HasElse |= Depth == 1 && Name.starts_with("el");
    Result.HasOtherEffects |= Name == "error" ||
                              (Name.starts_with("include") && includesUsersFile(Operands)) ||
                              (Name == "pragma" && (First == "pack" || First.ends_with("_macro")));
    Depth += Name.starts_with("if") - (Name == "endif");
  };
  SmallVector<Token> Line;
  bool InDirective = true;
  forEachRawToken(PP, Group.Range.getBegin(), [&](const Token &Next) {
    if (Next.isAtStartOfLine() && Next.getLocation() != Group.Range.getBegin()) {
      if (!Line.empty())
        Directive(wordOf(Line.front()), ArrayRef(Line).drop_front());
      Line.clear();
      if ((InDirective = Next.is(tok::hash)))
        return true;
    }
    if (InDirective) {
      Line.push_back(Next);
    } else {
      Result.HasCode = true;
      Code.add(Next);
    }
    return Next.getLocation() < Group.Range.getEnd();
  });
  Result.OnlyForHost = Code.isOnlyForHost();
  return Result;
}

} // namespace cu2cl::frontend

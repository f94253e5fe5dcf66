#include "Tokens.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace cu2cl::frontend {
namespace {

int nesting(const Token &T) {
  return T.isOneOf(tok::l_paren, tok::l_square, tok::l_brace) -
         T.isOneOf(tok::r_paren, tok::r_square, tok::r_brace);
}

/// The length up to the first token outside brackets that is of this kind.
size_t lengthUntil(ArrayRef<Token> Text, tok::TokenKind End) {
  size_t Length = 0;
  for (int Depth = 0; Length < Text.size() && (Depth || Text[Length].isNot(End)); ++Length)
    Depth += nesting(Text[Length]);
  return Length;
}

} // namespace

TokenPlace placeOf(const SourceManager &Sources, SourceLocation At) {
  SourceLocation Expanded = Sources.getExpansionLoc(At);
  return {Sources.getFilename(Expanded).str(), Sources.getFileOffset(Expanded),
          Sources.getFileOffset(Sources.getSpellingLoc(At))};
}

TokenAdapter::TokenAdapter(CompilerInstance &Compiler, Repairs Wanted)
    : Compiler(Compiler), PP(Compiler.getPreprocessor()), Language(Compiler.getLangOpts()),
      Wanted(std::move(Wanted)), DelaysAllTemplates(Language.DelayedTemplateParsing) {}

TokenAdapter::Tokens TokenAdapter::readUntil(ArrayRef<tok::TokenKind> Ends) {
  ReadingAhead = true;
  Tokens Read;
  int Depth = 0;
  do {
    PP.Lex(Read.emplace_back());
    Depth += nesting(Read.back());
  } while (Depth >= 0 && Read.back().isNot(tok::eof) &&
           (Depth || !llvm::is_contained(Ends, Read.back().getKind())));
  ReadingAhead = false;
  return Read;
}

void TokenAdapter::append(Tokens &Out, const std::string &Text, SourceLocation At) {
  Lexer Words(SourceLocation(), Language, Text.data(), Text.data(), Text.data() + Text.size());
  for (Token Word; Words.LexFromRawLexer(Word), Word.isNot(tok::eof);) {
    if (Word.is(tok::raw_identifier))
      PP.LookUpIdentifierInfo(Word);
    Word.clearFlag(Token::StartOfLine);
    Word.setLocation(At);
    Out.push_back(Word);
  }
}

void TokenAdapter::putBack(ArrayRef<Token> Next, bool Expand) {
  auto Copy = std::make_unique<Token[]>(Next.size());
  llvm::copy(Next, Copy.get());
  PP.EnterTokenStream(std::move(Copy), Next.size(), !Expand, /*IsReinject=*/!Expand);
}

// To GCC, "C"__global__ is a string and a macro, not a user-defined literal.
void TokenAdapter::separateMacroFromString(Token &Literal) {
  StringRef Text(Literal.getLiteralData(), Literal.getLength());
  StringRef Suffix = Text.rsplit('"').second;
  if (!Suffix.starts_with("__") || !PP.isMacroDefined(Suffix))
    return;
  Literal.setLength(Text.size() - Suffix.size());
  Literal.clearFlag(Token::HasUDSuffix);
  Tokens Macro;
  append(Macro, Suffix.str(), Literal.getLocation().getLocWithOffset(Literal.getLength()));
  putBack(Macro, /*Expand=*/true);
}

//     <<<{2, 3}, {4}>>>   ->   <<<::dim3{2, 3}, (4)>>>
void TokenAdapter::nameBracedDimensions() {
  Tokens Written = readUntil({tok::greatergreatergreater, tok::semi}), Adapted;
  // A comma between template arguments counts too, but a wrong type cannot pass unnoticed.
  static const char *const Parameters[] = {"::dim3", "::dim3", "::size_t", "::cudaStream_t"};
  ArrayRef<const char *> Types = Parameters;
  for (MutableArrayRef<Token> Rest = Written; !Rest.empty();) {
    const char *Type = Types.empty() ? Parameters[0] : Types.consume_front();
    MutableArrayRef<Token> Argument = Rest.take_front(lengthUntil(Rest, tok::comma) + 1);
    Rest = Rest.drop_front(Argument.size());
    if (Argument.size() > 2 && Argument.front().is(tok::l_brace) &&
        Argument.drop_back().back().is(tok::r_brace)) {
      ArrayRef<Token> Elements = Argument.drop_front().drop_back(2);
      if (Elements.empty() || lengthUntil(Elements, tok::comma) < Elements.size()) {
        append(Adapted, Elements.empty() ? Type : "::dim3", Argument.front().getLocation());
      } else {
        Argument.front().setKind(tok::l_paren);
        Argument.drop_back().back().setKind(tok::r_paren);
      }
    }
    llvm::append_range(Adapted, Argument);
  }
  putBack(Adapted);
}

// cu2cl/gnu_extensions.h has the operators.
//
//     p + n, p += n   ->   p + Bytes() + n, p += Bytes() = n
void TokenAdapter::countInBytes(const Token &Operator) {
  if (!Operator.isOneOf(tok::plus, tok::minus, tok::plusequal, tok::minusequal))
    return;
  Tokens Added;
  append(Added,
         std::string("::cu2cl::Bytes()") + (Operator.is(tok::plus)    ? "+"
                                            : Operator.is(tok::minus) ? "-"
                                                                      : "="),
         Operator.getLocation());
  putBack(Added);
}

//     p > 0   ->   p > (const volatile void *)0
void TokenAdapter::castToPointer(const Token &Operator) {
  Tokens Added;
  append(Added, "(const volatile void *)", Operator.getLocation());
  putBack(Added);
}

void TokenAdapter::dropEmptyBraces() {
  Tokens Written = readUntil({tok::comma, tok::semi});
  Token End = Written.pop_back_val();
  while (!Written.empty() && Written.back().isOneOf(tok::l_brace, tok::r_brace, tok::equal))
    Written.pop_back();
  Written.push_back(End);
  putBack(Written);
}

// A second declarator runs at the right time, and wherever a declaration can stand.
//
//     a[n] = {1, 2}   ->   a[n], *unused = fillArray(a, sizeof a, {1, 2})
void TokenAdapter::fillVariableArray(const Token &Name) {
  Tokens Written = readUntil({tok::comma, tok::semi});
  ArrayRef<Token> Rest = ArrayRef(Written).drop_back();
  std::string Array = PP.getSpelling(Name);
  unsigned Rank = 0;
  for (; !Rest.empty() && Rest.front().is(tok::l_square); ++Rank)
    Rest =
        Rest.drop_front(std::min(Rest.size(), lengthUntil(Rest.drop_front(), tok::r_square) + 2));
  Tokens Adapted(ArrayRef(Written).drop_back(Rest.size() + 1));
  if (!Rest.empty() && Rest.front().is(tok::equal))
    Rest = Rest.drop_front();
  bool OnlyZeros = llvm::all_of(Rest, [&](const Token &T) {
    return T.isOneOf(tok::l_brace, tok::r_brace, tok::comma) || PP.getSpelling(T) == "0";
  });
  if (Rank == 0 || Rest.empty() || Rest.front().isNot(tok::l_brace) || (Rank > 1 && !OnlyZeros))
    return putBack(Written);
  append(Adapted,
         ", *cu2cl_filled_" + Array + " __attribute__((unused)) = ::cu2cl::fillArray(" +
             std::string(Rank - 1, '*') + Array + ", sizeof " + Array + ",",
         Name.getLocation());
  if (Rank > 1)
    append(Adapted, "{}", Name.getLocation());
  else
    llvm::append_range(Adapted, Rest);
  append(Adapted, ")", Written.back().getLocation());
  Adapted.push_back(Written.back());
  putBack(Adapted);
}

/// NVRTC has no C library, so its sources define such types themselves, and often otherwise. From
/// such a definition on, the user's code gets another name than the library's.
void TokenAdapter::keepOwnInteger(Token &Name) {
  static constexpr StringRef Standard[] = {"int8_t",    "int64_t",   "uint64_t",
                                           "size_t",    "ssize_t",   "intptr_t",
                                           "uintptr_t", "ptrdiff_t", "clock_t"};
  static constexpr tok::TokenKind BeforeDefinition[] = {tok::kw_char, tok::kw_int, tok::kw_long,
                                                        tok::kw_unsigned, tok::kw_using};
  const IdentifierInfo *Written = Name.getIdentifierInfo();
  const SourceManager &Sources = PP.getSourceManager();
  if (!Written->getName().ends_with("_t") || !llvm::is_contained(Standard, Written->getName()) ||
      !PP.isMacroDefined("__CUDACC_RTC__") || Previous == tok::coloncolon ||
      Sources.isInSystemHeader(Sources.getSpellingLoc(Name.getLocation())))
    return;
  if (llvm::is_contained(BeforeDefinition, Previous) && Compiler.hasSema() &&
      Compiler.getSema().CurContext->getRedeclContext()->isTranslationUnit())
    OwnIntegers.insert(Written);
  if (!OwnIntegers.contains(Written))
    return;
  Name.setIdentifierInfo(PP.getIdentifierInfo(("own_" + Written->getName()).str()));
  if (PP.isBacktrackEnabled() && PP.IsPreviousCachedToken(Name))
    PP.ReplacePreviousCachedToken(Name);
}

void TokenAdapter::repair(const Token &Current) {
  // The parser has made its choice before the body's first statement ends.
  if (Current.is(tok::semi))
    Language.DelayedTemplateParsing = DelaysAllTemplates;
  auto Found = Wanted.find(placeOf(PP.getSourceManager(), Current.getLocation()));
  if (Found == Wanted.end())
    return;
  if (Found->second == Repair::TemplateBody) {
    // nvcc checks little of a template until it is instantiated.
    Language.DelayedTemplateParsing = true;
  } else if (ReadingAhead || PP.isBacktrackEnabled()) {
    return;
  } else if (Found->second == Repair::VoidArithmetic) {
    countInBytes(Current);
  } else if (Found->second == Repair::PointerAndZero) {
    castToPointer(Current);
  } else if (Found->second == Repair::LargeArrayBraces) {
    dropEmptyBraces();
  } else if (Found->second == Repair::VariableArrayInitializer) {
    fillVariableArray(Current);
  }
}

void TokenAdapter::adapt(Token &Current) {
  if (!Wanted.empty() && Current.getLocation().isValid())
    repair(Current);
  if (Current.is(tok::identifier))
    keepOwnInteger(Current);
  bool AfterOperator = std::exchange(Previous, Current.getKind()) == tok::kw_operator;
  // While it may backtrack, the parser has already stored the token.
  if (ReadingAhead || PP.isBacktrackEnabled() || AfterOperator)
    return;
  if (Current.is(tok::lesslessless))
    nameBracedDimensions();
  else if (Current.is(tok::string_literal) && Current.hasUDSuffix())
    separateMacroFromString(Current);
}

} // namespace cu2cl::frontend

#include "Places.h"
#include "cu2cl/Support/Resources.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/FileSystem.h"

using namespace clang;

namespace cu2cl::host {

std::string realPath(FileEntryRef File, const SourceManager &Sources) {
  SmallString<256> Path(File.getName()), Real;
  Sources.getFileManager().makeAbsolutePath(Path);
  return std::string(llvm::sys::fs::real_path(Path, Real) ? Path : Real);
}

bool isLibraryHeader(StringRef RealPath) {
  static const std::string Folder = [] {
    SmallString<256> Real;
    return llvm::sys::fs::real_path(headersDirectory(), Real) ? headersDirectory()
                                                              : std::string(Real);
  }();
  static constexpr StringRef Libraries[] = {"/cub/", "/thrust/", "/cooperative_groups",
                                            "/cu2cl/groups/", "/cu2cl/collectives.h"};
  return RealPath.consume_front(Folder) &&
         llvm::any_of(Libraries, [&](StringRef Start) { return RealPath.starts_with(Start); });
}

const std::string &Places::fileOf(SourceLocation Place) const {
  auto [Entry, IsNew] = Paths.try_emplace(Sources.getFileID(Place));
  if (IsNew)
    if (OptionalFileEntryRef File = Sources.getFileEntryRefForID(Entry->first))
      Entry->second = realPath(*File, Sources);
  return Entry->second;
}

TextPoint Places::pointOf(SourceLocation Place) const {
  return {Sources.getSpellingLineNumber(Place), Sources.getSpellingColumnNumber(Place)};
}

bool Places::isInUserCode(SourceLocation Place) const {
  if (Place.isInvalid())
    return false;
  Place = Sources.getExpansionLoc(Place);
  return !Sources.isInSystemHeader(Place) || isLibraryHeader(fileOf(Place));
}

Position Places::position(SourceLocation Place) const {
  Place = Sources.getFileLoc(Place);
  auto [Line, Column] = pointOf(Place);
  return {fileOf(Place), Line, Column};
}

CharSourceRange Places::inFile(SourceRange Tokens) const {
  if (Tokens.isInvalid())
    return {};
  return Lexer::makeFileCharRange(CharSourceRange::getTokenRange(Tokens), Sources, Language);
}

SourceLocation Places::outOfArguments(SourceLocation Place) const {
  while (Sources.isMacroArgExpansion(Place))
    Place = Sources.getImmediateSpellingLoc(Place);
  return Place;
}

/// The token of one expansion of a macro's body that `Place` came from.
SourceLocation Places::inExpansion(SourceLocation Place, FileID Expansion, bool AtEnd) const {
  if (!Place.isMacroID())
    return {};
  if (Sources.getFileID(Place) == Expansion)
    return Place;
  if (Sources.isMacroArgExpansion(Place))
    if (SourceLocation Written =
            inExpansion(Sources.getImmediateSpellingLoc(Place), Expansion, AtEnd);
        Written.isValid())
      return Written;
  CharSourceRange Use = Sources.getImmediateExpansionRange(Place);
  return inExpansion(AtEnd ? Use.getEnd() : Use.getBegin(), Expansion, AtEnd);
}

/// The text of `Tokens` in the body of the macro that holds `Context`.
CharSourceRange Places::inMacro(SourceRange Tokens, SourceLocation Context) const {
  FileID Expansion = Sources.getFileID(outOfArguments(Context));
  SourceLocation Begin = inExpansion(Tokens.getBegin(), Expansion, false);
  SourceLocation End = inExpansion(Tokens.getEnd(), Expansion, true);
  if (Begin.isInvalid() || End.isInvalid())
    return {};
  return inFile({Sources.getSpellingLoc(Begin), Sources.getSpellingLoc(End)});
}

std::optional<DeviceEdit> Places::editOf(SourceRange Tokens) const {
  CharSourceRange Text = inFile(Tokens);
  if (Text.isInvalid() && Tokens.isValid())
    Text = inMacro(Tokens, Tokens.getEnd());
  if (Text.isInvalid() || !isInUserCode(Text.getBegin()) || fileOf(Text.getBegin()).empty())
    return std::nullopt;
  DeviceEdit Edit;
  Edit.File = fileOf(Text.getBegin());
  Edit.Range = {pointOf(Text.getBegin()), pointOf(Text.getEnd())};
  return Edit;
}

std::optional<DeviceEdit> Places::insertionAt(SourceLocation Token, StringRef Text) const {
  // Stay out of the macros that the token merely starts, such as `__device__`.
  SourceLocation Use;
  while (Token.isMacroID() && !Sources.isMacroArgExpansion(Token) &&
         Sources.isAtStartOfImmediateMacroExpansion(Token, &Use) &&
         !isInUserCode(Sources.getSpellingLoc(Token)))
    Token = Use;
  std::optional<DeviceEdit> Edit = editOf(Sources.getSpellingLoc(Token));
  if (Edit) {
    Edit->Range.second = Edit->Range.first;
    Edit->Text = Text.str();
  }
  return Edit;
}

std::optional<TextRange> Places::rangeInFile(SourceRange Tokens, StringRef File) const {
  CharSourceRange Text = inFile(Tokens);
  if (Text.isInvalid() || fileOf(Text.getBegin()) != File)
    return std::nullopt;
  return TextRange(pointOf(Text.getBegin()), pointOf(Text.getEnd()));
}

std::string Places::spellingAt(SourceRange Tokens, SourceLocation Context) const {
  CharSourceRange Text =
      outOfArguments(Context).isMacroID() ? inMacro(Tokens, Context) : inFile(Tokens);
  return Text.isValid() ? Lexer::getSourceText(Text, Sources, Language).str() : "";
}

SourceLocation Places::semicolonAfter(SourceLocation Token) const {
  std::optional<clang::Token> Next = Lexer::findNextToken(Token, Sources, Language);
  return Next && Next->is(tok::semi) ? Next->getLocation() : SourceLocation();
}

} // namespace cu2cl::host

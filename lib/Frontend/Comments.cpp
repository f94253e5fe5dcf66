#include "Comments.h"

using namespace clang;

namespace cu2cl::frontend {
namespace {

/// The comment, with its later lines moved left by the indentation of its first.
std::string dedented(StringRef Text, unsigned Start, unsigned End) {
  size_t Indent = Start - (Text.rfind('\n', Start) + 1);
  SmallVector<StringRef> Lines;
  Text.slice(Start, End).split(Lines, '\n');
  for (StringRef &Line : Lines)
    Line = Line.drop_front(std::min(Indent, Line.size() - Line.ltrim().size())).rtrim();
  return llvm::join(Lines, "\n");
}

/// Whether a comment here trails the statement or directive before it on its line.
bool trailsCode(StringRef Text, unsigned Start) {
  StringRef Line = Text.slice(Text.rfind('\n', Start) + 1, Start).trim();
  return !Line.empty() && (StringRef(";},").contains(Line.back()) || Line.front() == '#');
}

} // namespace

bool CommentIndex::HandleComment(Preprocessor &Source, SourceRange Comment) {
  PP = &Source;
  const SourceManager &Sources = PP->getSourceManager();
  if (Sources.isInSystemHeader(Comment.getBegin()))
    return false;
  auto [Id, Start] = Sources.getDecomposedLoc(Comment.getBegin());
  File &In = Files[Id];
  In.Text = Sources.getBufferData(Id);
  unsigned End = In.Text.take_front(Sources.getFileOffset(Comment.getEnd())).rtrim().size();
  In.EndOf[Start] = End;
  In.StartOf[End] = Start;
  return false;
}

std::vector<std::string> CommentIndex::before(SourceLocation Loc) const {
  const SourceManager &Sources = PP->getSourceManager();
  if (Loc.isMacroID() && !PP->isAtStartOfMacroExpansion(Loc, &Loc))
    return {};
  auto [Id, Offset] = Sources.getDecomposedLoc(Loc);
  auto In = Files.find(Id);
  if (Sources.isInSystemHeader(Loc))
    return {};
  StringRef Text = Sources.getBufferData(Id);
  std::vector<std::string> Found;
  while (true) {
    unsigned End = Text.take_front(Offset).rtrim().size();
    if (Text.slice(End, Offset).count('\n') > 1)
      Found.emplace_back();
    if (In == Files.end() || !In->second.StartOf.contains(End))
      break;
    Offset = In->second.StartOf.lookup(End);
    if (trailsCode(Text, Offset))
      break;
    Found.push_back(dedented(Text, Offset, End));
  }
  std::reverse(Found.begin(), Found.end());
  return Found;
}

std::string CommentIndex::after(SourceLocation LastToken) const {
  const SourceManager &Sources = PP->getSourceManager();
  SourceLocation End = PP->getLocForEndOfToken(LastToken);
  if (End.isInvalid())
    return {};
  auto [Id, Offset] = Sources.getDecomposedLoc(End);
  auto In = Files.find(Id);
  if (In == Files.end())
    return {};
  const File &Source = In->second;
  unsigned Start = Source.Text.find_first_not_of(" \t;", Offset);
  if (Start >= Source.Text.size() || !Source.EndOf.contains(Start) ||
      !trailsCode(Source.Text, Start))
    return {};
  return dedented(Source.Text, Start, Source.EndOf.lookup(Start));
}

ir::Comments CommentIndex::around(SourceRange Range) const {
  if (!PP || Range.isInvalid())
    return {};
  return {before(Range.getBegin()), after(Range.getEnd())};
}

std::vector<std::string> CommentIndex::inside(SourceRange Range) const {
  std::vector<std::string> Found;
  if (!PP || Range.isInvalid() || !Range.getBegin().isFileID() || !Range.getEnd().isFileID())
    return Found;
  auto [Id, First] = PP->getSourceManager().getDecomposedLoc(Range.getBegin());
  auto [LastId, Last] = PP->getSourceManager().getDecomposedLoc(Range.getEnd());
  auto In = Files.find(Id);
  if (In == Files.end() || Id != LastId)
    return Found;
  const File &Source = In->second;
  for (size_t At = First; (At = Source.Text.take_front(Last).find("//", At)) != StringRef::npos;
       ++At)
    if (Source.EndOf.contains(At))
      Found.push_back(dedented(Source.Text, At, Source.EndOf.lookup(At)));
  return Found;
}

ir::Comments CommentIndex::above(SourceRange Range) const {
  ir::Comments Found = around(Range);
  std::vector<std::string> &Lines = Found.Leading;
  // A banner is often set off from its function by one blank line.
  if (!Lines.empty() && Lines.back().empty())
    Lines.pop_back();
  Lines.erase(Lines.begin(), std::find(Lines.rbegin(), Lines.rend(), "").base());
  if (Lines == opening())
    Lines.clear();
  return Found;
}

ir::Comments CommentIndex::ofMacro(const MacroInfo &Definition) const {
  if (!PP)
    return {};
  SourceLocation Name = Definition.getDefinitionLoc();
  int Column = PP->getSourceManager().getSpellingColumnNumber(Name);
  return above({Name.getLocWithOffset(1 - Column), Definition.getDefinitionEndLoc()});
}

std::vector<std::string> CommentIndex::opening() const {
  std::vector<std::string> Found;
  auto In = PP ? Files.find(PP->getSourceManager().getMainFileID()) : Files.end();
  if (In == Files.end())
    return Found;
  StringRef Text = In->second.Text;
  for (unsigned End = 0;;) {
    size_t Start = Text.find_first_not_of(" \t\r\n", End);
    if (Start == StringRef::npos || (End && Text.slice(End, Start).count('\n') > 1))
      return Found;
    if (!In->second.EndOf.contains(Start))
      return Text[Start] == '#' ? Found : std::vector<std::string>();
    End = In->second.EndOf.lookup(Start);
    Found.push_back(dedented(Text, Start, End));
  }
}

} // namespace cu2cl::frontend

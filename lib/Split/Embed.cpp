// Joins split files again. A migrated tree's embed.cmake does the same.

#include "cu2cl/Split/Split.h"
#include "llvm/ADT/StringSet.h"

namespace cu2cl {

using llvm::StringRef;

static void embed(const SplitFiles &Files, const PrintedText &File, llvm::StringSet<> &Seen,
                  PrintedText &Out) {
  StringRef Line, Rest = File.Text;
  for (const Position &Origin : File.LineOrigins) {
    std::tie(Line, Rest) = Rest.split('\n');
    auto Included = Files.find(includedPath(Line).value_or(""));
    if (Included == Files.end()) {
      Out.Text.append(Line).append("\n");
      Out.LineOrigins.push_back(Origin);
    } else if (!StringRef(Included->first).ends_with(".clh") ||
               Seen.insert(Included->first).second) {
      embed(Files, Included->second, Seen, Out);
    }
  }
}

std::optional<std::string> includedPath(StringRef Line) {
  if (!Line.consume_front("#include \""))
    return std::nullopt;
  return Line.split('"').first.str();
}

PrintedText embedIncludes(const SplitFiles &Files, const std::string &Path) {
  PrintedText Whole;
  llvm::StringSet<> Seen;
  embed(Files, Files.at(Path), Seen, Whole);
  return Whole;
}

} // namespace cu2cl

// Finds the helpers that printed code names. lib/Builtins/README.md describes their files.

#include "Printers.h"
#include "cu2cl/Support/Resources.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

namespace cu2cl::emit {
namespace {

using llvm::StringRef;

llvm::StringMap<std::string> readHelpers() {
  llvm::StringMap<std::string> Helpers;
  std::error_code Error;
  for (llvm::sys::fs::directory_iterator File(builtinsDirectory(), Error), End;
       File != End && !Error; File.increment(Error)) {
    if (!StringRef(File->path()).ends_with(".cl"))
      continue;
    auto Buffer = llvm::MemoryBuffer::getFile(File->path());
    if (!Buffer)
      llvm::reportFatalUsageError("cannot read " + llvm::Twine(File->path()));
    for (StringRef Helper : llvm::drop_begin(llvm::split((*Buffer)->getBuffer(), "\n//@ "))) {
      auto [Name, Text] = Helper.split('\n');
      Helpers[Name] = Text.trim().str();
    }
  }
  return Helpers;
}

std::optional<std::string> textOf(StringRef Name) {
  static const llvm::StringMap<std::string> Helpers = readHelpers();
  if (auto Exact = Helpers.find(Name); Exact != Helpers.end())
    return Exact->second;
  auto [Stem, Space] = Name.rsplit('_');
  auto Template = Helpers.find((Stem + "_SPACE").str());
  if (Template == Helpers.end() ||
      !llvm::is_contained({"global", "local", "private", "constant"}, Space))
    return std::nullopt;
  // Some drivers read a plain pointer as generic, which `__private` would not accept.
  std::string Text = Template->second;
  if (Space == "private")
    Text = llvm::join(llvm::split(Text, "__SPACE "), "");
  return llvm::join(llvm::split(Text, "SPACE"), Space);
}

class HelperPrinter {
public:
  explicit HelperPrinter(Writer &W) : W(W) {}

  void printThoseIn(StringRef Line) {
    auto IsWordPart = [](char C) { return llvm::isAlnum(C) || C == '_'; };
    if (Line.ltrim().starts_with("//") || !Line.contains('2'))
      return;
    while (!(Line = Line.drop_until(IsWordPart)).empty()) {
      StringRef Word = Line.take_while(IsWordPart);
      Line = Line.drop_front(Word.size());
      if (Word.starts_with_insensitive("cu2cl_") && Seen.insert(Word).second)
        print(Word);
    }
  }

private:
  void print(StringRef Name) {
    std::optional<std::string> Text = textOf(Name);
    if (!Text)
      return;
    for (StringRef Line : llvm::split(*Text, '\n'))
      printThoseIn(Line);
    W.blankLine();
    W.verbatim(*Text);
  }

  Writer &W;
  llvm::StringSet<> Seen;
};

} // namespace

void printHelpers(Writer &W, const Writer &Code, bool Flattened) {
  HelperPrinter Helpers(W);
  if (Flattened)
    Helpers.printThoseIn("CU2CL_MASKED_BARRIERS");
  for (const Writer::Line &L : Code.lines())
    Helpers.printThoseIn(L.Text);
}

} // namespace cu2cl::emit

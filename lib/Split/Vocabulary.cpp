#include "Vocabulary.h"
#include "cu2cl/IR/ReservedNames.h"

namespace cu2cl::splitting {

using llvm::StringRef;

llvm::StringSet<> wordsOf(const Part &P) {
  llvm::StringSet<> Words;
  for (const CodeLine &L : P.Lines)
    if (L.Kind != CodeLine::Comment)
      forEachWord(L.Text, [&](StringRef Word) { Words.insert(Word); });
  return Words;
}

void Vocabulary::add(const Part &P) {
  Parts.try_emplace(P.Name, &P);
  All.insert_range(wordsOf(P).keys());
  if (P.Is == Part::Check)
    Macros[P.Name];
  for (llvm::ArrayRef<CodeLine> Rest = P.Lines; !Rest.empty();) {
    const CodeLine &First = Rest.consume_front();
    if (First.Kind != CodeLine::Verbatim || !StringRef(First.Text).starts_with("#define "))
      continue;
    std::string Text = First.Text;
    while (StringRef(Text).ends_with("\\") && !Rest.empty())
      Text += Rest.consume_front().Text;
    StringRef Body = StringRef(Text).split(' ').second;
    StringRef Name = Body.take_until([](char C) { return C == '(' || C == ' '; });
    Body = Body.drop_front(Name.size());
    llvm::StringSet<> Parameters;
    if (Body.starts_with("("))
      forEachWord(Body.split(')').first, [&](StringRef Word) { Parameters.insert(Word); });
    llvm::StringSet<> &Words = Macros[Name];
    forEachWord(Body, [&](StringRef Word) {
      if (!Parameters.contains(Word))
        Words.insert(Word);
    });
  }
}

bool Vocabulary::isType(StringRef Name) const {
  if (const Part *P = declared(Name))
    return P->Is == Part::Record || P->Is == Part::TypeName;
  StringRef Scalar = Name.rtrim("24");
  return llvm::is_contained({"void", "bool", "float", "double"}, Scalar) ||
         llvm::is_contained({"char", "short", "int", "long"},
                            Scalar.starts_with("u") ? Scalar.drop_front() : Scalar);
}

bool Vocabulary::isFreeForMacro(StringRef Name) const {
  return !Macros.contains(Name) && !ir::isReservedWord(Name) && !ir::isBuiltinFunction(Name) &&
         !Name.starts_with("_") && Name != "defined";
}

void Vocabulary::addExpanded(StringRef Word, llvm::StringSet<> &Words) const {
  auto Macro = Macros.find(Word);
  if (Words.insert(Word).second && Macro != Macros.end())
    for (StringRef Inner : Macro->second.keys())
      addExpanded(Inner, Words);
}

} // namespace cu2cl::splitting

#include "cu2cl/Emit/Lines.h"
#include "Wrap.h"
#include "Writer.h"
#include "llvm/ADT/StringExtras.h"

namespace cu2cl {

using llvm::StringRef;

std::string asParameter(const char *Name, std::string Text) {
  if (!Name)
    return Text;
  return ParameterStart + std::string(Name) + ParameterValue + std::move(Text) + ParameterEnd;
}

std::string withoutParameters(StringRef Code) {
  std::string Plain;
  while (!Code.empty()) {
    auto [Before, Marked] = Code.split(ParameterStart);
    auto [Value, After] = Marked.split(ParameterValue).second.split(ParameterEnd);
    Plain.append(Before).append(Value);
    Code = After;
  }
  return Plain;
}

void forEachWord(StringRef Code, llvm::function_ref<void(StringRef)> Visit) {
  auto IsWordPart = [](char C) { return llvm::isAlnum(C) || C == '_'; };
  while (!Code.empty() && !Code.starts_with("//")) {
    size_t Length = 1;
    if (Code[0] == ParameterStart) {
      Length = Code.find(ParameterValue);
    } else if (Code[0] == '"' || Code[0] == '\'') {
      while (Length < Code.size() && Code[Length] != Code[0])
        Length += Code[Length] == '\\' ? 2 : 1;
      ++Length;
    } else if (IsWordPart(Code[0])) {
      Length = Code.take_while(IsWordPart).size();
      if (!llvm::isDigit(Code[0]))
        Visit(Code.take_front(Length));
    }
    Code = Code.substr(Length);
  }
}

std::string commentSafe(StringRef Text) {
  std::string Safe = Text.str();
  std::replace_if(Safe.begin(), Safe.end(), [](unsigned char C) { return C < ' '; }, '?');
  return Safe;
}

std::vector<std::pair<size_t, size_t>> align(llvm::ArrayRef<size_t> A, llvm::ArrayRef<size_t> B) {
  constexpr size_t LargestTable = 1 << 24;
  std::vector<std::pair<size_t, size_t>> Pairs;
  size_t Head = 0, Tail = 0, Shorter = std::min(A.size(), B.size());
  for (; Head < Shorter && A[Head] == B[Head]; ++Head)
    Pairs.emplace_back(Head, Head);
  while (Head + Tail < Shorter && A.rbegin()[Tail] == B.rbegin()[Tail])
    ++Tail;
  size_t Rows = A.size() - Head - Tail, Columns = B.size() - Head - Tail;
  if (Rows * Columns <= LargestTable) {
    std::vector<uint16_t> Table((Rows + 1) * (Columns + 1));
    auto Longest = [&](size_t I, size_t J) -> uint16_t & { return Table[I * (Columns + 1) + J]; };
    for (size_t I = Rows; I-- > 0;)
      for (size_t J = Columns; J-- > 0;)
        Longest(I, J) = A[Head + I] == B[Head + J] ? Longest(I + 1, J + 1) + 1
                                                   : std::max(Longest(I + 1, J), Longest(I, J + 1));
    for (size_t I = 0, J = 0; I < Rows && J < Columns;)
      if (A[Head + I] == B[Head + J])
        Pairs.emplace_back(Head + I++, Head + J++);
      else
        ++(Longest(I + 1, J) >= Longest(I, J + 1) ? I : J);
  }
  for (; Tail > 0; --Tail)
    Pairs.emplace_back(A.size() - Tail, B.size() - Tail);
  return Pairs;
}

PrintedText layOut(llvm::ArrayRef<CodeLine> Lines, target::TargetSet Targets) {
  // Deeper code is not indented further, which keeps the output's size linear.
  constexpr size_t Width = emit::Writer::Width, DeepestIndent = 64;
  emit::Writer Chosen(Targets);
  Chosen.appendForTargets(Lines);
  PrintedText Out;
  for (const CodeLine &L : Chosen.lines()) {
    if (L.AfterBlank && !Out.Text.empty() && !StringRef(Out.Text).ends_with("{\n") &&
        !StringRef(L.Text).starts_with("}")) {
      Out.Text += '\n';
      Out.LineOrigins.emplace_back();
    }
    size_t Indent = std::min<size_t>(2 * L.Depth, DeepestIndent);
    std::vector<emit::WrappedLine> Parts;
    if (L.Kind == CodeLine::Code)
      Parts = emit::wrap(withoutParameters(L.Text), Indent, Width);
    else
      for (StringRef Line : llvm::split(L.Text, '\n'))
        Parts.push_back({Indent, Line.str()});
    for (const emit::WrappedLine &Part : Parts) {
      Out.Text.append(Part.Text.empty() ? 0 : std::min(Part.Indent, Width * 3 / 4), ' ');
      Out.Text.append(Part.Text).append("\n");
      Out.LineOrigins.push_back(L.Origin);
    }
    if (!L.Trailing.empty())
      Out.Text.insert(Out.Text.size() - 1, " " + L.Trailing);
  }
  return Out;
}

} // namespace cu2cl

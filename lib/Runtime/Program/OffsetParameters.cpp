#include "OffsetParameters.h"

#include <algorithm>
#include <cctype>
#include <unordered_map>

namespace cu2cl::runtime {
namespace {

using Tokens = std::vector<std::string_view>;

bool isWordCharacter(char C) {
  auto Byte = static_cast<unsigned char>(C);
  return std::isalnum(Byte) || C == '_' || C == '$' || Byte >= 0x80;
}

/// The length up to and including the first `Stop` that no backslash escapes.
size_t lengthThrough(std::string_view Text, char Stop) {
  size_t Length = 1;
  while (Length < Text.size() && Text[Length] != Stop && Text[Length] != '\n')
    Length += Text[Length] == '\\' ? 2 : 1;
  return std::min(Length + 1, Text.size());
}

/// The length of the comment, literal, directive or space at the start of `Text`, or 0.
size_t lengthToSkip(std::string_view Text) {
  if (Text.substr(0, 2) == "/*")
    return std::min(Text.find("*/", 2), Text.size() - 2) + 2;
  if (Text.substr(0, 2) == "//" || Text[0] == '#')
    return lengthThrough(Text, '\n');
  if (Text[0] == '"' || Text[0] == '\'')
    return lengthThrough(Text, Text[0]);
  return std::isspace(static_cast<unsigned char>(Text[0])) ? 1 : 0;
}

/// Words and single punctuation marks.
Tokens tokenize(std::string_view Text) {
  Tokens Result;
  while (!Text.empty()) {
    size_t Length = lengthToSkip(Text);
    if (Length == 0) {
      Length = std::find_if_not(Text.begin(), Text.end(), isWordCharacter) - Text.begin();
      Length = std::max<size_t>(Length, 1);
      Result.push_back(Text.substr(0, Length));
    }
    Text.remove_prefix(Length);
  }
  return Result;
}

class OffsetInserter {
public:
  OffsetInserter(std::string_view Source, const std::vector<KernelInfo> &Kernels)
      : Source(Source), Words(tokenize(Source)) {
    for (const KernelInfo &Kernel : Kernels)
      ByName.emplace(Kernel.Name, &Kernel);
  }

  std::string run() {
    while (Next < Words.size()) {
      if (take() != "void")
        continue;
      skipAttributes();
      auto Found = ByName.find(peek());
      if (Found == ByName.end())
        continue;
      take();
      if (take() == "(")
        rewriteSignature(*Found->second);
    }
    return Output.append(Source.substr(Copied));
  }

private:
  std::string_view peek() const { return Next < Words.size() ? Words[Next] : std::string_view(); }
  std::string_view take() { return Next < Words.size() ? Words[Next++] : std::string_view(); }

  void skipBalanced(std::string_view Open, std::string_view Close) {
    int Depth = 0;
    do {
      std::string_view Word = take();
      Depth += (Word == Open) - (Word == Close);
    } while (Depth > 0 && Next < Words.size());
  }

  void skipAttributes() {
    while (peek() == "__attribute__") {
      take();
      skipBalanced("(", ")");
    }
  }

  /// Stops at the closing parenthesis. A name is the last word outside brackets and attributes.
  Tokens takeParameterNames() {
    Tokens Names(1);
    for (int Depth = 0; skipAttributes(), !peek().empty() && (Depth > 0 || peek() != ")");) {
      if (peek() == "[") {
        skipBalanced("[", "]");
        continue;
      }
      std::string_view Word = take();
      Depth += (Word == "(") - (Word == ")");
      if (Word == "," && Depth == 0)
        Names.emplace_back();
      else if (isWordCharacter(Word[0]))
        Names.back() = Word;
    }
    return Names;
  }

  void rewriteSignature(const KernelInfo &Kernel) {
    Tokens Names = takeParameterNames();
    // A signature that no longer matches the manifest is refused when its kernel is created.
    if (peek().empty() || Names.size() != Kernel.Parameters.size())
      return;
    std::string Parameters, Statements;
    for (size_t I = 0; I < Names.size(); ++I) {
      if (Kernel.Parameters[I].Kind != ParameterKind::Pointer)
        continue;
      std::string Name(Names[I]), Offset = "cu2cl_offset" + std::to_string(I);
      Parameters += ", long " + Offset;
      Statements +=
          " " + Name + " = (__global void *)((__global char *)" + Name + " + " + Offset + ");";
    }
    insert(positionOf(take()), Parameters);
    skipAttributes();
    if (peek() == "{")
      insert(positionOf(take()) + 1, Statements);
  }

  size_t positionOf(std::string_view Word) const { return Word.data() - Source.data(); }

  void insert(size_t Position, const std::string &Text) {
    Output.append(Source.substr(Copied, Position - Copied)).append(Text);
    Copied = Position;
  }

  std::string_view Source;
  Tokens Words;
  std::unordered_map<std::string_view, const KernelInfo *> ByName;
  size_t Next = 0, Copied = 0;
  std::string Output;
};

} // namespace

std::string addOffsetParameters(std::string_view Source, const std::vector<KernelInfo> &Kernels) {
  return OffsetInserter(Source, Kernels).run();
}

} // namespace cu2cl::runtime

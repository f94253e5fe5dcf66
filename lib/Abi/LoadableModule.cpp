#include "cu2cl/Abi/LoadableModule.h"

#include <cstdio>
#include <cstring>

namespace cu2cl::abi {

constexpr std::string_view Signature = "// cu2cl-module ";
constexpr unsigned Version = 1;

std::string writeModule(const Image &Parts) {
  return std::string(Signature) + std::to_string(Version) + " " +
         std::to_string(Parts.Manifest.size()) + " " + std::to_string(Parts.Source.size()) + "\n" +
         std::string(Parts.Manifest) + std::string(Parts.Source);
}

bool isModule(const char *Bytes) {
  return std::strncmp(Bytes, Signature.data(), Signature.size()) == 0;
}

std::optional<Image> readModule(std::string_view Text, std::string &Problem) {
  size_t LineEnd = std::min(Text.find('\n'), Text.size()), ManifestSize = 0, SourceSize = 0;
  std::string Line(Text.substr(0, LineEnd));
  std::string_view Body = Text.substr(std::min(LineEnd + 1, Text.size()));
  unsigned Found = Version;
  // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): the sizes are checked below.
  int Fields = isModule(Line.c_str()) ? std::sscanf(&Line[Signature.size()], "%u %zu %zu", &Found,
                                                    &ManifestSize, &SourceSize)
                                      : 0;
  if (Found != Version)
    Problem = "it has format " + std::to_string(Found) + ", which needs a newer cu2cl";
  else if (Fields != 3 || ManifestSize > Body.size() || SourceSize > Body.size() - ManifestSize)
    Problem = "it is cut short or damaged";
  else
    return Image{Body.substr(0, ManifestSize), Body.substr(ManifestSize, SourceSize)};
  return std::nullopt;
}

} // namespace cu2cl::abi

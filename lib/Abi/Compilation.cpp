#include "cu2cl/Abi/Compilation.h"

#include <charconv>

namespace cu2cl::abi {

constexpr std::string_view Format = "cu2cl-nvrtc 1\n";

std::string writeLists(const std::vector<Texts> &Lists) {
  std::string Bytes(Format);
  for (const Texts &List : Lists) {
    Bytes += std::to_string(List.size()) + '\0';
    for (const std::string &Text : List)
      Bytes += Text + '\0';
  }
  return Bytes;
}

std::optional<std::vector<Texts>> readLists(std::string_view Bytes, size_t Count) {
  if (Bytes.substr(0, Format.size()) != Format || Bytes.back() != '\0')
    return std::nullopt;
  std::vector<Texts> Lists;
  size_t Missing = 0;
  for (Bytes.remove_prefix(Format.size()); !Bytes.empty();) {
    std::string_view Text = Bytes.substr(0, Bytes.find('\0'));
    Bytes.remove_prefix(Text.size() + 1);
    if (Missing) {
      Lists.back().emplace_back(Text);
      --Missing;
    } else if (std::from_chars(Text.data(), Text.data() + Text.size(), Missing).ec == std::errc()) {
      Lists.emplace_back();
    } else {
      return std::nullopt;
    }
  }
  return Missing == 0 && Lists.size() == Count ? std::optional(Lists) : std::nullopt;
}

std::string writeRequest(const CompileRequest &Request) {
  return writeLists(
      {Request.FileNames, Request.FileContents, Request.Options, Request.NameExpressions});
}

std::optional<CompileRequest> readRequest(std::string_view Bytes) {
  std::optional<std::vector<Texts>> Lists = readLists(Bytes, 4);
  if (!Lists || (*Lists)[0].empty() || (*Lists)[0].size() != (*Lists)[1].size())
    return std::nullopt;
  return CompileRequest{(*Lists)[0], (*Lists)[1], (*Lists)[2], (*Lists)[3]};
}

std::string writeAnswer(const CompileAnswer &Answer) {
  return writeLists({{Answer.Module}, Answer.Symbols, Answer.Dependencies});
}

std::optional<CompileAnswer> readAnswer(std::string_view Bytes) {
  std::optional<std::vector<Texts>> Lists = readLists(Bytes, 3);
  if (!Lists || (*Lists)[0].size() != 1)
    return std::nullopt;
  return CompileAnswer{(*Lists)[0][0], (*Lists)[1], (*Lists)[2]};
}

} // namespace cu2cl::abi

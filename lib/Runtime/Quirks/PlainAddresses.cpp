#include "PlainAddresses.h"

#include <string_view>

namespace cu2cl::runtime {

std::set<std::string> passAddressesAsNumbers(std::string &Ptx) {
  constexpr std::string_view Number = "\t.param .u64 ", Pointer = "\t.param .u64 .ptr .global ";
  std::set<std::string> Names;
  std::string Rewritten;
  size_t Copied = 0;
  for (size_t At = 0; (At = Ptx.find(Pointer, At)) != std::string::npos;) {
    size_t End = Ptx.find_first_of(",\n", At);
    if (End == std::string::npos)
      break;
    size_t Name = Ptx.rfind(' ', End) + 1;
    Names.insert(Ptx.substr(Name, End - Name));
    Rewritten.append(Ptx, Copied, At + Number.size() - Copied);
    At = Copied = Name;
  }
  Ptx = Rewritten.append(Ptx, Copied);
  return Names;
}

std::string ptxParameterName(const std::string &Kernel, size_t Index) {
  return Kernel + "_param_" + std::to_string(Index);
}

} // namespace cu2cl::runtime

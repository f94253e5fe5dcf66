#include "cu2cl/Abi/Image.h"
#include "cu2cl/Abi/Manifest.h"

namespace cu2cl::abi {

std::string linkerRequests(std::string_view ManifestText) {
  std::string Directives, Problem;
  // An undefined symbol that no relocation uses is searched for, but is no error.
  if (std::optional<Manifest> Contents = readManifest(ManifestText, Problem))
    for (const VariableInfo &Variable : Contents->Variables)
      if (!Variable.Defined && !Variable.LinkName.empty())
        Directives += ".globl " + Variable.Symbol + "\n";
  return Directives;
}

} // namespace cu2cl::abi

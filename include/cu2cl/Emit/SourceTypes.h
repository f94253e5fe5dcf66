// The types of the kernels' parameters and of the variables, as the CUDA source has them.

#ifndef CU2CL_EMIT_SOURCETYPES_H
#define CU2CL_EMIT_SOURCETYPES_H

#include "cu2cl/Abi/Manifest.h"

#include <map>

namespace cu2cl {

namespace ir {
class Module;
} // namespace ir

class SourceTypes {
public:
  SourceTypes() = default;
  /// Passes change types and names, so this must see the module before they run.
  explicit SourceTypes(const ir::Module &M);

  void addTo(abi::Manifest &Contents) const;

private:
  struct Parameter {
    std::string Name;
    size_t Type;
  };

  std::vector<abi::TypeInfo> Types;
  /// By symbol.
  std::map<std::string, std::vector<Parameter>> Kernels;
  /// By symbol and link name, since static variables of two files can share a symbol.
  std::map<std::pair<std::string, std::string>, size_t> Variables;
};

} // namespace cu2cl

#endif

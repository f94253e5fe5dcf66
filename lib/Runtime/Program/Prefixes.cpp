#include "Prefixes.h"

namespace cu2cl::runtime {

std::string rowPrefix(const std::array<unsigned, 3> &Block) {
  auto Choice = [](unsigned X, unsigned Y, unsigned Z) {
    return "((size_t)((d) == 0 ? " + std::to_string(X) + " : (d) == 1 ? " + std::to_string(Y) +
           " : " + std::to_string(Z) + "))";
  };
  return "static size_t cu2cl_place_in_row(void) { return get_local_id(0); }\n"
         "#undef get_local_size\n#undef get_local_id\n#undef get_global_id\n#undef "
         "get_global_size\n"
         "#define get_local_size(d) " +
         Choice(Block[0], Block[1], Block[2]) +
         "\n"
         "#define get_local_id(d) (cu2cl_place_in_row() / " +
         Choice(1, Block[0], Block[0] * Block[1]) +
         " % get_local_size(d))\n"
         "#define get_global_id(d) (get_group_id(d) * get_local_size(d) + get_local_id(d))\n"
         "#define get_global_size(d) (get_num_groups(d) * get_local_size(d))\n";
}

std::string aliasingPrefix(bool WithDoubles) {
  std::string Types, Macros;
  for (std::string Name : {"short", "ushort", "int", "uint", "long", "ulong", "float", "double"}) {
    if (Name == "double" && !WithDoubles)
      break;
    Types += "typedef " + Name + " __attribute__((may_alias)) cu2cl_any_" + Name + ";\n";
    Macros += "#define " + Name + " cu2cl_any_" + Name + "\n";
  }
  return Types + Macros;
}

std::string singleKernelPrefix(const abi::Manifest &Contents, const abi::KernelInfo &Wanted) {
  std::string Macros;
  auto Skip = [&](const abi::KernelInfo &Other) {
    // Some drivers have no variadic macros.
    std::string Name = Other.Name, Parameters = "(cu2cl_0";
    for (size_t I = 1; I < Other.Parameters.size(); ++I)
      Parameters += ", cu2cl_" + std::to_string(I);
    if (Name != Wanted.Name)
      Macros += "#define " + Name + Parameters + ") cu2cl_skipped_" + Name +
                "(int); inline __kernel void " + Name + Parameters + ")\n";
  };
  for (const abi::KernelInfo &Other : Contents.Kernels) {
    Skip(Other);
    for (const abi::KernelInfo &StandIn : Other.StandIns)
      Skip(StandIn);
  }
  return Macros;
}

bool differAsTypes(std::string_view A, std::string_view B) {
  // The name comes after the qualifiers, and before the declarator.
  auto NameIn = [](std::string_view Type) {
    Type = Type.substr(0, Type.find_first_of("*(") - 1);
    return Type.substr(Type.rfind(' ') + 1);
  };
  return NameIn(A) != NameIn(B);
}

} // namespace cu2cl::runtime

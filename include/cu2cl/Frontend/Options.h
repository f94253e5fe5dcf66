// What to read, and which of its kernels to take.

#ifndef CU2CL_FRONTEND_OPTIONS_H
#define CU2CL_FRONTEND_OPTIONS_H

#include "cu2cl/Support/CodeOptions.h"
#include "cu2cl/Support/Source.h"

#include <string>
#include <vector>

namespace cu2cl {

/// `--specialize KERNEL:ARG=MACRO`.
struct Specialization {
  std::string Kernel;
  std::string Argument;
  std::string Macro;
};

struct FrontendOptions : CodeOptions {
  SourceInput Input;
  /// Other units of the program. They are parsed only if `Input` calls a device function that it
  /// does not define, and their own kernels are left out.
  std::vector<SourceInput> Libraries;
  /// Separate compilation: device variables get link names, so that modules share them.
  bool Relocatable = false;
  /// Only these kernels, by name, qualified name or symbol. Empty means all.
  std::vector<std::string> Kernels;
  /// Template kernels to instantiate, as in `k<float, 16>`.
  std::vector<std::string> Instantiations;
  /// NVRTC's name expressions: addresses of kernels and variables, whose symbols are wanted.
  std::vector<std::string> NameExpressions;
  std::vector<Specialization> Specializations;
  bool SkipHostErrors = false;
};

} // namespace cu2cl

#endif

// The whole translator as one call: CUDA in, OpenCL C and its manifest out.

#ifndef CU2CL_TRANSLATE_TRANSLATE_H
#define CU2CL_TRANSLATE_TRANSLATE_H

#include "cu2cl/Emit/Parts.h"
#include "cu2cl/Frontend/Options.h"
#include "cu2cl/Support/Diagnostics.h"

#include <optional>
#include <string>
#include <vector>

namespace cu2cl {

/// Stored.h lists the members of the structs in this file.
struct TranslationOptions : FrontendOptions {
  /// Stop after this pass, or after `import`, and return the tree's dump in place of OpenCL C.
  std::string DumpAfter;
};

struct KernelSummary {
  /// The name in the OpenCL C. Empty if the translation failed.
  std::string Name;
  /// As C++ spells it, with template arguments.
  std::string CudaName;
  /// The mangled name, which Diagnostic::Kernels and FrontendOptions::Kernels also take.
  std::string Symbol;
  Position Where;
};

struct Translation {
  /// False if an error was reported. Only `Kernels` and `Dependencies` are then filled.
  bool Succeeded = false;
  std::string OpenCL;
  /// JSON, as docs/manifest.md describes it.
  std::string Manifest;
  /// For each line of `OpenCL`, the CUDA line that it came from; line 0 where there is none.
  std::vector<Position> LineOrigins;
  std::vector<KernelSummary> Kernels;
  /// Every file read, apart from system headers.
  std::vector<std::string> Dependencies;
  /// It calls through pointers or vtables, so it needs the functions of `Libraries` that they can
  /// hold.
  bool CallsIndirectly = false;
  /// The first place that needs cl_khr_fp64.
  std::optional<Position> FirstDoubleUse;
  /// The first place that needs 64-bit atomics.
  std::optional<Position> FirstWideAtomic;
  /// One for each of `NameExpressions`. Neither is stored.
  std::vector<std::string> NamedSymbols;
  /// Only with `Split`.
  PartedProgram Parted;
};

/// A file with no kernel succeeds, with a `no-kernels` or `uninstantiated-kernel` warning.
Translation translate(const TranslationOptions &Options, Diagnostics &Diags);

} // namespace cu2cl

#endif

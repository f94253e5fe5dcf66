// Compiles the host side of a CUDA file with Clang, in this process.

#ifndef CU2CL_HOST_COMPILE_H
#define CU2CL_HOST_COMPILE_H

#include "cu2cl/Support/Source.h"

#include <optional>
#include <string>
#include <vector>

namespace cu2cl {

/// The section that holds `HostUnit::Record`. Linkers leave it out of programs.
inline constexpr char UnitRecordSection[] = ".cu2cl_unit";

struct HostUnit {
  SourceInput Input;
  /// Flags for the host side alone. `isClangFlag` must hold for each.
  std::vector<std::string> Flags;
  /// The embedded image that the object hands to the runtime.
  std::string Image;
  /// If not empty, the object refers to this symbol in place of `Image`.
  std::string ImageSymbol;
  /// If not empty, this is separate compilation: the object stores these bytes, and other files
  /// can name its device variables.
  std::string Record;
  /// Directives for the assembler.
  std::string Assembly;
};

struct ClangOutput {
  std::string Contents;
  /// The main file, then every header read.
  std::vector<std::string> Dependencies;
  /// Those of `Dependencies` that are not system headers.
  std::vector<std::string> UserDependencies;
};

/// Returns the object file. Clang prints its own messages; faults in reading go to `Diags`.
std::optional<ClangOutput> compileHostSide(const HostUnit &Unit, Diagnostics &Diags);

enum class Side { Host, Device };

/// Returns the preprocessed text of one side.
std::optional<ClangOutput> preprocess(const HostUnit &Unit, Side Which, Diagnostics &Diags);

/// Whether Clang takes this one-word flag of a host compiler.
bool isClangFlag(const std::string &Flag);

} // namespace cu2cl

#endif

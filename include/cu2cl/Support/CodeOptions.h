// The options that shape the OpenCL C. Every command sets them by the same names.

#ifndef CU2CL_SUPPORT_CODEOPTIONS_H
#define CU2CL_SUPPORT_CODEOPTIONS_H

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cu2cl {

/// A new member needs a row in CodeOptions.cpp, and one in each command's table of options.
struct CodeOptions {
  /// Empty means all.
  std::vector<std::string> Targets;
  bool FastMath = false;
  bool DemoteFp64 = false;
  /// Textures and surfaces become images where they can.
  bool Images = false;
  /// The OpenCL C is to be laid out in several files.
  bool Split = false;
  /// As given. The functions below have the defaults, which `FastMath` changes as in nvcc.
  std::optional<bool> Ftz, PrecDiv, PrecSqrt, Fmad;

  /// These three concern `float` alone.
  bool flushesSubnormals() const { return Ftz.value_or(FastMath); }
  bool dividesPrecisely() const { return PrecDiv.value_or(!FastMath); }
  bool takesRootsPrecisely() const { return PrecSqrt.value_or(!FastMath); }
  bool fusesMultiplyAdd() const { return Fmad.value_or(true); }

  /// `Name` is an option without its dashes, and a switch has the value `true`. Returns false for
  /// an unknown name or a bad value.
  bool set(std::string_view Name, std::string_view Value);

  /// The names and values that were set.
  using Settings = std::vector<std::pair<std::string, std::string>>;
  Settings settings() const;
  bool set(const Settings &All);
};

} // namespace cu2cl

#endif

// The kinds of driver that get code of their own, and what each can do. Other code asks for a
// feature or a quirk, never for a vendor.

#ifndef CU2CL_TARGET_TARGET_H
#define CU2CL_TARGET_TARGET_H

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cu2cl::target {

/// A bit for each row of `allTargets`.
using TargetSet = uint8_t;

enum class Feature : uint8_t {
  /// Warp operations are instructions, which need no barrier and no scratch memory.
  Warps,
  /// Each thread makes progress by itself, may leave before a barrier, and meets the others at
  /// whichever copy of a wait it reaches.
  IndependentThreads,
  InlinePtx,
  /// cl_khr_fp16, with subnormals and a fused multiply-add.
  HalfArithmetic,
  /// The native_ functions are as accurate as CUDA's fast ones.
  AccurateNativeMath,
  /// The compiler takes Clang's own built-in functions.
  ClangBuiltins,
};

struct Target {
  TargetSet Bit;
  std::string_view Name;
  /// The value of --target that brings it.
  std::string_view Option;
  /// Defined in the OpenCL C where this target's code is to run. The last row has none.
  std::string_view Macro;
  /// The preprocessor's condition for it. The first row whose condition holds is taken.
  std::string_view Condition;
  std::vector<Feature> Features;
  /// Makes Clang compile for it.
  std::vector<std::string> ClangFlags;
  /// How it does warp operations, for `cu2cl devices`.
  std::string_view WarpPath;
  /// Its native code has not been run on all the devices that get it, so each must pass the
  /// self-test first.
  bool NeedsSelfTest = false;
  /// It has only what its drivers need to run plain code, so `PlainMacro` does not turn it off.
  bool IsPlain = false;

  bool has(Feature Wanted) const;
  /// The local memory that a kernel with warp operations takes besides its own.
  size_t scratchBytes() const;
};

/// In the order of their conditions. `portable` comes last.
const std::vector<Target> &allTargets();
const Target &portableTarget();
const Target *findTarget(std::string_view Name);
std::vector<const Target *> targetsIn(TargetSet Set);

TargetSet everyTarget();
TargetSet targetsWith(Feature Wanted);
/// For the words of lib/Builtins/README.md: the name of a target, a feature or a quirk.
std::optional<TargetSet> targetsNamed(std::string_view Word);

/// The targets that a value of --target brings, or 0 if there is no such value.
TargetSet targetsOfOption(std::string_view Option);
/// The values of --target that bring the set.
std::vector<std::string> optionsOf(TargetSet Set);

/// The macro that makes a file take the code without native paths.
constexpr std::string_view PlainMacro = "CU2CL_PORTABLE";
/// The macro that says that the build options name the target's own macro, if it has one.
constexpr std::string_view ChosenMacro = "CU2CL_CHOSEN";
/// The build options that make a file take this target's code on any driver.
std::vector<std::string> optionsChoosing(const Target &Chosen);

} // namespace cu2cl::target

#endif

#include "cu2cl/Target/Quirks.h"

#include <algorithm>

namespace cu2cl::target {
namespace {

constexpr std::pair<std::string_view, Feature> FeatureNames[] = {
    {"warps", Feature::Warps},
    {"independent-threads", Feature::IndependentThreads},
    {"ptx", Feature::InlinePtx},
    {"half", Feature::HalfArithmetic},
    {"native-math", Feature::AccurateNativeMath},
    {"clang-builtins", Feature::ClangBuiltins}};

/// What a plain OpenCL 1.2 device offers.
constexpr char BaselineExtensions[] =
    "-cl-ext=-all,+cl_khr_fp64,+cl_khr_byte_addressable_store,+cl_khr_int64_base_atomics,"
    "+cl_khr_int64_extended_atomics,+cl_khr_global_int32_base_atomics,"
    "+cl_khr_global_int32_extended_atomics,+cl_khr_local_int32_base_atomics,"
    "+cl_khr_local_int32_extended_atomics";

std::vector<Target> makeTargets() {
  using F = Feature;
  constexpr std::string_view Emulated = "emulated, through local memory";
  std::vector<Target> Rows = {
      {0,
       "cpu",
       "cpu",
       "CU2CL_FOR_CPU",
       "defined(POCL_DEVICE_ADDRESS_BITS) || defined(cl_intel_vec_len_hint)",
       {F::ClangBuiltins},
       {"-Xclang", BaselineExtensions},
       Emulated,
       /*NeedsSelfTest=*/false,
       /*IsPlain=*/true},
      {0,
       "nvidia",
       "nvidia",
       "CU2CL_FOR_NVIDIA",
       "defined(__NV_CL_C_VERSION)",
       {F::Warps, F::IndependentThreads, F::InlinePtx, F::AccurateNativeMath},
       {"--target=nvptx64-nvidia-nvcl", "-march=sm_80", "-Xclang", BaselineExtensions},
       "native, through inline PTX"},
      {0,
       "amd",
       "amd",
       "CU2CL_FOR_AMD",
       "defined(__AMDGCN__)",
       {F::Warps, F::HalfArithmetic, F::AccurateNativeMath, F::ClangBuiltins},
       {"--target=amdgcn-amd-amdhsa", "-mcpu=gfx90a", "-nogpulib"},
       "native, on wavefronts",
       /*NeedsSelfTest=*/true},
      // No macro tells whether a driver's sub-groups hold a warp, so only a host that has tried
      // them can ask for this.
      {0,
       "sub-groups",
       "mesa",
       "CU2CL_FOR_SUB_GROUPS",
       "defined(CU2CL_SUB_GROUPS)",
       {F::Warps},
       {"--target=spirv64"},
       "native, on sub-groups",
       /*NeedsSelfTest=*/true},
      {0,
       "mesa",
       "mesa",
       "CU2CL_FOR_MESA",
       "defined(__SPIRV64__)",
       {},
       {"--target=spirv64"},
       Emulated},
      {0,
       "intel",
       "intel",
       "CU2CL_FOR_INTEL",
       "defined(cl_intel_required_subgroup_size) && defined(cl_khr_subgroup_ballot)",
       {F::Warps, F::HalfArithmetic},
       {"--target=spir64"},
       "native, on sub-groups of 32",
       /*NeedsSelfTest=*/true},
      {0, "portable", "portable", "", "", {}, {"-Xclang", BaselineExtensions}, Emulated},
  };
  for (size_t I = 0; I < Rows.size(); ++I)
    Rows[I].Bit = TargetSet(1U << I);
  return Rows;
}

template <class Predicate> TargetSet targetsWhere(const Predicate &Holds) {
  TargetSet Set = 0;
  for (const Target &Row : allTargets())
    Set |= Holds(Row) ? Row.Bit : 0;
  return Set;
}

} // namespace

bool Target::has(Feature Wanted) const {
  return std::find(Features.begin(), Features.end(), Wanted) != Features.end();
}

size_t Target::scratchBytes() const { return (has(Feature::Warps) ? 1 : 1024) * sizeof(uint32_t); }

const std::vector<Target> &allTargets() {
  // Never destroyed, since a program's static destructors can launch kernels.
  static const auto *Rows = new std::vector<Target>(makeTargets());
  return *Rows;
}

const Target &portableTarget() { return allTargets().back(); }

const Target *findTarget(std::string_view Name) {
  std::vector<const Target *> Found =
      targetsIn(targetsWhere([&](const Target &Row) { return Row.Name == Name; }));
  return Found.empty() ? nullptr : Found.front();
}

std::vector<const Target *> targetsIn(TargetSet Set) {
  std::vector<const Target *> Members;
  for (const Target &Row : allTargets())
    if (Set & Row.Bit)
      Members.push_back(&Row);
  return Members;
}

TargetSet everyTarget() { return TargetSet((1U << allTargets().size()) - 1); }

TargetSet targetsWith(Feature Wanted) {
  return targetsWhere([&](const Target &Row) { return Row.has(Wanted); });
}

std::optional<TargetSet> targetsNamed(std::string_view Word) {
  for (auto [Name, Named] : FeatureNames)
    if (Name == Word)
      return targetsWith(Named);
  for (const QuirkInfo &Row : allQuirks())
    if (Row.Name == Word)
      return targetsWithQuirk(Row.Id);
  const Target *Row = findTarget(Word);
  return Row ? std::optional(Row->Bit) : std::nullopt;
}

TargetSet targetsOfOption(std::string_view Option) {
  return targetsWhere([&](const Target &Row) { return Option == "all" || Row.Option == Option; });
}

std::vector<std::string> optionsOf(TargetSet Set) {
  std::vector<std::string> Options;
  for (const Target *Row : targetsIn(Set))
    if (Options.empty() || Options.back() != Row->Option)
      Options.emplace_back(Row->Option);
  return Options;
}

std::vector<std::string> optionsChoosing(const Target &Chosen) {
  std::vector<std::string> Options = {"-D" + std::string(ChosenMacro)};
  if (!Chosen.Macro.empty())
    Options.push_back("-D" + std::string(Chosen.Macro));
  return Options;
}

} // namespace cu2cl::target

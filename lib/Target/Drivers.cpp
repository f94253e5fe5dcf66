#include "cu2cl/Target/Quirks.h"
#include "cu2cl/Target/Settings.h"

#include <algorithm>
#include <cstdlib>

namespace cu2cl::target {
namespace {

struct DriverRow {
  DriverKind Kind;
  /// How its platform's name starts.
  std::string_view Platform;
  std::string_view Target;
  std::optional<bool> IsGpu = std::nullopt;
};

constexpr DriverRow Drivers[] = {
    {Pocl, "Portable Computing Language", "cpu"},
    {IntelCpu, "Intel(R)", "cpu", false},
    {IntelGpu, "Intel(R)", "intel", true},
    {Nvidia, "NVIDIA CUDA", "nvidia"},
    {Rocm, "AMD Accelerated Parallel Processing", "amd", true},
    {Rusticl, "rusticl", "mesa"},
    {Oclgrind, "Oclgrind", "portable"},
    {UnknownDriver, "", "portable"},
};

const DriverRow &rowOf(DriverKind Kind) {
  const DriverRow *Row = Drivers;
  while (Row->Kind != Kind)
    ++Row;
  return *Row;
}

} // namespace

Driver identifyDriver(std::string_view Platform, const std::string &Version, bool IsGpu) {
  const DriverRow *Row = Drivers;
  while (Platform.substr(0, Row->Platform.size()) != Row->Platform ||
         Row->IsGpu.value_or(IsGpu) != IsGpu)
    ++Row;
  return {Row->Kind, unsigned(std::strtoul(Version.c_str(), nullptr, 10))};
}

const Target &defaultTarget(DriverKind Kind) { return *findTarget(rowOf(Kind).Target); }

const Target &subGroupTarget() { return *findTarget("sub-groups"); }

std::vector<std::string_view> platformsWithQuirk(Quirk Which) {
  std::vector<std::string_view> Platforms;
  for (const DriverRow &Row : Drivers)
    if (hasQuirk({Row.Kind, allQuirks()[size_t(Which)].FirstVersion}, Which))
      Platforms.push_back(Row.Platform);
  return Platforms;
}

std::vector<Setting> settingsFor(bool HasMasks) {
  constexpr const char *Method = "POCL_WORK_GROUP_METHOD";
  std::vector<Setting> All;
  auto Add = [&](Quirk Which, std::string_view Name, std::string_view Value, unsigned First = 0) {
    const QuirkInfo &Row = allQuirks()[size_t(Which)];
    if (targetsWithQuirk(Which))
      All.push_back({rowOf(DriverKind(Row.Drivers)).Platform, std::max(First, Row.FirstVersion),
                     Row.LastVersion, Name, Value});
  };
  if (HasMasks)
    Add(Quirk::MaskedCodeMethod, Method, "cbs", /*First=*/4);
  Add(Quirk::MergedStores, Method, "loops");
  Add(Quirk::ParallelOuterLoop, "POCL_FORCE_PARALLEL_OUTER_LOOP", "0");
  Add(Quirk::RepeatedLoads, "POCL_PREGION_VALUE_REMAT", "0");
  if (HasMasks)
    Add(Quirk::VectorizedPrivateArray, "POCL_VECTORIZER_FORCE_VECTOR_WIDTH", "1");
  return All;
}

} // namespace cu2cl::target

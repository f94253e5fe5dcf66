#include "cu2cl/Target/Driver.h"

#include <cstdlib>

namespace cu2cl::target {
namespace {

struct DriverRow {
  DriverKind Kind;
  std::string_view Name;
  /// How its platform's name starts.
  std::string_view Platform;
  std::string_view Target;
  std::optional<bool> IsGpu = std::nullopt;
};

constexpr DriverRow Drivers[] = {
    {Pocl, "PoCL", "Portable Computing Language", "cpu"},
    {IntelCpu, "Intel CPU", "Intel(R)", "cpu", false},
    {IntelGpu, "Intel GPU", "Intel(R)", "intel", true},
    {Nvidia, "NVIDIA", "NVIDIA CUDA", "nvidia"},
    {Rocm, "ROCm", "AMD Accelerated Parallel Processing", "amd", true},
    {Rusticl, "Rusticl", "rusticl", "mesa"},
    {Oclgrind, "Oclgrind", "Oclgrind", "portable"},
    {UnknownDriver, "Other", "", "portable"},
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

std::string_view driverName(DriverKind Kind) { return rowOf(Kind).Name; }

const Target &defaultTarget(DriverKind Kind) { return *findTarget(rowOf(Kind).Target); }

const Target &subGroupTarget() { return *findTarget("sub-groups"); }

} // namespace cu2cl::target

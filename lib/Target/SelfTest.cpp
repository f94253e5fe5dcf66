#include "cu2cl/Target/SelfTest.h"

namespace cu2cl::target {
namespace {
#include "SelfTest.inc"
} // namespace

const char *selfTestSource() { return SelfTest_cl; }

const std::vector<Probe> &selfTestProbes() {
  // Whole warps, a partial one, and blocks whose rows are not warps.
  static const auto *Probes = new std::vector<Probe>{
      {"warps", {128, 1, 1}, true},      {"warps", {77, 1, 1}, true},  {"warps", {32, 4, 1}, true},
      {"arithmetic", {64, 1, 1}, false}, {"warps", {16, 16, 1}, true}, {"warps", {5, 4, 3}, true}};
  return *Probes;
}

std::string describeUntrueFacts(uint32_t Bits) {
  constexpr const char *Facts[] = {"shuffles",
                                   "votes",
                                   "the order of a warp's accesses",
                                   "divergent warp operations",
                                   "float atomics",
                                   "half arithmetic"};
  if (Bits >> std::size(Facts))
    return "a thread did not run";
  std::string List;
  for (size_t I = 0; I < std::size(Facts); ++I)
    if (Bits >> I & 1)
      List += (List.empty() ? "wrong results from " : ", ") + std::string(Facts[I]);
  return List;
}

} // namespace cu2cl::target

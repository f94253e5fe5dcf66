// Compiles the kernels that built programs carry, for each device, into the runtime's cache.

#include "Device/Context.h"
#include "Program/ProgramCache.h"

#include <cstdio>
#include <fstream>
#include <sstream>

using namespace cu2cl;
using namespace cu2cl::runtime;

/// Returns how many modules with kernels the file has.
static size_t addModulesIn(const char *Path, std::vector<const Module *> &Units) {
  std::ostringstream Read;
  Read << std::ifstream(Path, std::ios::binary).rdbuf() << '\0';
  const std::string Bytes = Read.str();
  size_t Before = Units.size();
  for (size_t At = 0; (At = Bytes.find("\"cu2cl-manifest\"", At + 1)) != std::string::npos;) {
    size_t Start = Bytes.rfind('{', At);
    if (Start == std::string::npos || Bytes.find('\0', Start) + 1 == Bytes.size())
      continue;
    Module &Unit = getModule(nullptr);
    Unit.StandsAlone = true;
    setImage(Unit, abi::readImage(&Bytes[Start]));
    if (Unit.Contents && !Unit.Contents->Kernels.empty())
      Units.push_back(&Unit);
  }
  return Units.size() - Before;
}

static bool fill(const Device &Target, const std::vector<const Module *> &Units) {
  if (Target.has(Quirk::CostlyBinaries)) {
    std::printf("%s: its driver compiles each kernel at its launch\n", Target.Name.c_str());
    return true;
  }
  quietApi([&] { contextOf(Target).Code.buildTogether(Units); });
  size_t Built = 0;
  for (const Module *Unit : Units)
    Built += api(nullptr, [&] { contextOf(Target).Code.program(*Unit, {}); }) == cudaSuccess;
  std::printf("%s: %zu of %zu files are in %s\n", Target.Name.c_str(), Built, Units.size(),
              cacheFolder().c_str());
  return Built == Units.size();
}

int main(int Count, char **Words) {
  if (Count < 2 || Words[1][0] == '-') {
    std::fputs("usage: cu2cl-fill-cache PROGRAM_OR_LIBRARY...\n\n"
               "Compiles their kernels for each device now, so that their first run does not.\n",
               stderr);
    return 2;
  }
  std::vector<const Module *> Units;
  cudaError_t Status = api(nullptr, [&] {
    if (cacheFolder().empty())
      fail(cudaErrorInvalidValue, "there is no cache; set CU2CL_CACHE_DIR");
    for (int I = 1; I < Count; ++I)
      if (!addModulesIn(Words[I], Units))
        fail(cudaErrorInvalidValue,
             std::string("cannot read any of cu2cl's kernels from '") + Words[I] + "'");
    visibleDevices();
  });
  if (Status != cudaSuccess)
    return 1;
  bool Filled = true;
  for (const Device &Target : visibleDevices())
    Filled &= fill(Target, Units);
  return Filled ? 0 : 1;
}

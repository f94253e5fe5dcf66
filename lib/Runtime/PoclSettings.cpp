#include "PoclSettings.h"

#include "Failure.h"
#include "Module.h"

#include <algorithm>
#include <cstdlib>

namespace cu2cl::runtime {

static void setUnlessChosen(const std::string &Name, const std::string &Value) {
  if (std::getenv(Name.c_str()))
    return;
  setenv(Name.c_str(), Value.c_str(), 0);
  log("set " + Name + "=" + Value);
}

/// The key of PoCL's cache has the build options, but not most settings.
static std::string setAndKey(const std::string &Name, const std::string &Value) {
  setUnlessChosen(Name, Value);
  return environment(Name.c_str()) == Value ? " -DSET_" + Name : "";
}

std::string configurePocl(const Device &Target) {
  size_t Name = Target.PlatformVersion.find("PoCL ");
  if (Name == std::string::npos)
    return {};
  long Version = std::strtol(&Target.PlatformVersion[Name + 5], nullptr, 10);
  // The default method miscompiles runs of masked shuffles in 3, and crashes on masked loops in 7.
  auto IsFlattened = [](const Module &Unit) { return Unit.Contents && Unit.Contents->Flattened; };
  if (std::any_of(allModules().begin(), allModules().end(), IsFlattened))
    setUnlessChosen(PoclMethod, Version < 4 ? "loops" : "cbs");
  if (Version < 7)
    return {};
  // Version 7 adds barriers to loops of its own accord, and then miscompiles some.
  std::string Options = setAndKey("POCL_FORCE_PARALLEL_OUTER_LOOP", "0");
  // It repeats a load after a barrier, where the memory may hold another value.
  Options += setAndKey("POCL_PREGION_VALUE_REMAT", "0");
  // Work-items share a private array that lives between two barriers, and are then vectorised.
  if (environment(PoclMethod) == "cbs")
    Options += setAndKey("POCL_VECTORIZER_FORCE_VECTOR_WIDTH", "1");
  return Options;
}

} // namespace cu2cl::runtime

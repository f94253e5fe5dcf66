#include "PoclSettings.h"

#include "Failure.h"
#include "Program/Module.h"

#include <algorithm>
#include <cstdlib>
#include <dlfcn.h>
#include <map>
#include <mutex>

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

/// Fails if the driver keeps its LLVM to itself.
static bool setLlvmOption(cl_platform_id Platform, const char *Option) {
  // By the ICD specification, an object starts with a pointer to its driver's table of functions.
  Dl_info Driver;
  if (!dladdr(*reinterpret_cast<void **>(Platform), &Driver))
    return false;
  void *Library = dlopen(Driver.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
  if (!Library)
    return false;
  using Parser = void (*)(int, const char *const *, const char *);
  auto Parse = reinterpret_cast<Parser>(dlsym(Library, "LLVMParseCommandLineOptions"));
  if (Parse) {
    const char *Arguments[] = {"pocl", Option};
    Parse(2, Arguments, "");
    log(std::string("gave PoCL's LLVM ") + Option);
  }
  dlclose(Library);
  return Parse != nullptr;
}

/// The vectoriser merges a work-item's accesses to neighbouring elements. PoCL has it skip the
/// check for dependences, so it moves a store past a load of the same element.
static bool keepAccessesInOrder(const Device &Target) {
  static std::mutex Lock;
  static std::map<cl_platform_id, bool> Succeeded;
  std::lock_guard Guard(Lock);
  auto [Entry, IsNew] = Succeeded.try_emplace(Target.info<cl_platform_id>(CL_DEVICE_PLATFORM));
  if (IsNew)
    Entry->second = setLlvmOption(Entry->first, "-enable-interleaved-mem-accesses=false");
  return Entry->second;
}

std::string configurePocl(const Device &Target) {
  auto IsFlattened = [](const Module &Unit) { return Unit.Contents && Unit.Contents->Flattened; };
  if (Target.has(Quirk::MaskedCodeMethod) &&
      std::any_of(allModules().begin(), allModules().end(), IsFlattened))
    setUnlessChosen(PoclMethod, Target.Driver.Version < 4 ? "loops" : "cbs");
  std::string Options;
  if (Target.has(Quirk::MergedStores) && keepAccessesInOrder(Target))
    Options = " -DSET_ACCESSES_IN_ORDER";
  else if (Target.has(Quirk::MergedStores))
    setUnlessChosen(PoclMethod, "loops");
  if (Target.has(Quirk::ParallelOuterLoop))
    Options += setAndKey("POCL_FORCE_PARALLEL_OUTER_LOOP", "0");
  if (Target.has(Quirk::RepeatedLoads))
    Options += setAndKey("POCL_PREGION_VALUE_REMAT", "0");
  if (Target.has(Quirk::VectorizedPrivateArray) && environment(PoclMethod) == "cbs")
    Options += setAndKey("POCL_VECTORIZER_FORCE_VECTOR_WIDTH", "1");
  return Options;
}

} // namespace cu2cl::runtime

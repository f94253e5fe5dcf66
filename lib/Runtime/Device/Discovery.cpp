#include "Discovery.h"

#include <algorithm>
#include <cctype>

#include <pthread.h>
#include <sys/resource.h>

namespace cu2cl::runtime {
namespace {

bool containsIgnoringCase(const std::string &Text, const std::string &Part) {
  auto Same = [](unsigned char A, unsigned char B) { return std::tolower(A) == std::tolower(B); };
  return std::search(Text.begin(), Text.end(), Part.begin(), Part.end(), Same) != Text.end();
}

/// The first GPU or else the first device, and the others of its type that its driver has.
bool isDefaultChoice(cl_device_id Id, const DeviceIds &All) {
  auto Gpu = std::find_if(All.begin(), All.end(),
                          [](cl_device_id Other) { return typeOf(Other) & CL_DEVICE_TYPE_GPU; });
  cl_device_id Best = Gpu != All.end() ? *Gpu : All.front();
  return platformOf(Id) == platformOf(Best) && typeOf(Id) == typeOf(Best);
}

/// PoCL keeps the private arrays of a whole work-group on one thread's stack, and starts its
/// threads with the default size when devices are first listed. Only the pages that are used take
/// memory.
class LargeThreadStacks {
#ifdef __GLIBC__
public:
  LargeThreadStacks() {
    constexpr size_t Bytes = 256 << 20;
    rlimit AddressSpace{};
    pthread_getattr_default_np(&Defaults);
    pthread_attr_getstacksize(&Defaults, &Original);
    if (getrlimit(RLIMIT_AS, &AddressSpace) == 0 && AddressSpace.rlim_cur == RLIM_INFINITY)
      resize(std::max(Original, Bytes));
  }
  LargeThreadStacks(const LargeThreadStacks &) = delete;
  LargeThreadStacks &operator=(const LargeThreadStacks &) = delete;
  ~LargeThreadStacks() {
    resize(Original);
    pthread_attr_destroy(&Defaults);
  }

private:
  void resize(size_t Bytes) {
    pthread_attr_setstacksize(&Defaults, Bytes);
    pthread_setattr_default_np(&Defaults);
  }

  pthread_attr_t Defaults{};
  size_t Original = 0;
#endif
};

} // namespace

cl_platform_id platformOf(cl_device_id Id) {
  return query<cl_platform_id>(clGetDeviceInfo, Id, CL_DEVICE_PLATFORM);
}

cl_device_type typeOf(cl_device_id Id) {
  return query<cl_device_type>(clGetDeviceInfo, Id, CL_DEVICE_TYPE) & ~CL_DEVICE_TYPE_DEFAULT;
}

std::string platformName(cl_device_id Id) {
  return queryText(clGetPlatformInfo, platformOf(Id), CL_PLATFORM_NAME);
}

DeviceIds installedDevices() {
  [[maybe_unused]] LargeThreadStacks ForDrivers;
  cl_uint Count = 0;
  if (clGetPlatformIDs(0, nullptr, &Count) != CL_SUCCESS)
    return {};
  std::vector<cl_platform_id> Platforms(Count);
  clGetPlatformIDs(Count, Platforms.data(), nullptr);
  DeviceIds Ids;
  for (cl_platform_id Platform : Platforms) {
    if (clGetDeviceIDs(Platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &Count) != CL_SUCCESS)
      continue;
    size_t First = Ids.size();
    Ids.resize(First + Count);
    clGetDeviceIDs(Platform, CL_DEVICE_TYPE_ALL, Count, Ids.data() + First, nullptr);
  }
  return Ids;
}

bool isChosen(const std::string &Choice, size_t Index, const DeviceIds &All) {
  cl_device_id Id = All[Index];
  if (Choice.empty())
    return isDefaultChoice(Id, All);
  if (Choice.find_first_not_of("0123456789") == std::string::npos)
    return Choice == std::to_string(Index);
  return Choice == "all" ||
         containsIgnoringCase(queryText(clGetDeviceInfo, Id, CL_DEVICE_NAME), Choice) ||
         containsIgnoringCase(platformName(Id), Choice);
}

} // namespace cu2cl::runtime

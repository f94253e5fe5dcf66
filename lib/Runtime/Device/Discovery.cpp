#include "Discovery.h"

#include "Quirks/RandomState.h"
#include "Quirks/ThreadStacks.h"

#include <CL/cl_ext.h>

#include <algorithm>
#include <cctype>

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

bool hasExtension(cl_device_id Id, const std::string &Extension) {
  std::string All = " " + queryText(clGetDeviceInfo, Id, CL_DEVICE_EXTENSIONS) + " ";
  return All.find(" " + Extension + " ") != std::string::npos;
}

target::Driver driverOf(cl_device_id Id) {
  return target::identifyDriver(platformName(Id), queryText(clGetDeviceInfo, Id, CL_DRIVER_VERSION),
                                typeOf(Id) & CL_DEVICE_TYPE_GPU);
}

std::string driverIdentity(cl_device_id Id) {
  return queryText(clGetDeviceInfo, Id, CL_DEVICE_NAME) + '\0' +
         queryText(clGetPlatformInfo, platformOf(Id), CL_PLATFORM_VERSION) + '\0' +
         queryText(clGetDeviceInfo, Id, CL_DRIVER_VERSION) + '\0';
}

size_t largestWorkGroup(cl_device_id Id) {
  auto Reported = query<size_t>(clGetDeviceInfo, Id, CL_DEVICE_MAX_WORK_GROUP_SIZE);
  if (!target::hasQuirk(driverOf(Id), target::Quirk::SmallDefaultBlock))
    return Reported;
  return std::max(Reported, query<size_t>(clGetDeviceInfo, Id, CL_DEVICE_MAX_WORK_GROUP_SIZE_AMD));
}

DeviceIds installedDevices() {
  [[maybe_unused]] LargeThreadStacks ForDrivers;
  DriversRandomState WhileLoading;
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

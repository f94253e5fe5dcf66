#include "Devices.h"

#include <cstring>

namespace cu2cl {
namespace {

/// Zero if the device is too old to know the query.
template <typename T> T property(cl_device_id Device, cl_device_info Key) {
  T Value{};
  // NOLINTNEXTLINE(bugprone-sizeof-expression): some properties are pointers.
  clGetDeviceInfo(Device, Key, sizeof(T), static_cast<void *>(&Value), nullptr);
  return Value;
}

std::string text(cl_device_id Device, cl_device_info Key) {
  return queryText(clGetDeviceInfo, Device, Key);
}

std::string platformName(cl_device_id Device) {
  return queryText(clGetPlatformInfo, property<cl_platform_id>(Device, CL_DEVICE_PLATFORM),
                   CL_PLATFORM_NAME);
}

const char *typeName(cl_device_id Device) {
  auto Type = property<cl_device_type>(Device, CL_DEVICE_TYPE);
  return Type & CL_DEVICE_TYPE_GPU ? "GPU" : Type & CL_DEVICE_TYPE_CPU ? "CPU" : "accelerator";
}

const char *svmLevel(cl_device_id Device) {
  auto Capabilities = property<cl_device_svm_capabilities>(Device, CL_DEVICE_SVM_CAPABILITIES);
  if (Capabilities & CL_DEVICE_SVM_FINE_GRAIN_BUFFER)
    return "fine-grained";
  return Capabilities & CL_DEVICE_SVM_COARSE_GRAIN_BUFFER ? "coarse-grained" : "none";
}

bool matches(cl_device_id Device, size_t Index, const std::string &Selector) {
  if (Selector.empty())
    return property<cl_device_type>(Device, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU;
  if (Selector.find_first_not_of("0123456789") == std::string::npos)
    return Selector == std::to_string(Index);
  return strcasestr(text(Device, CL_DEVICE_NAME).c_str(), Selector.c_str()) ||
         strcasestr(platformName(Device).c_str(), Selector.c_str());
}

} // namespace

std::vector<cl_device_id> allDevices() {
  cl_uint Count = 0;
  if (clGetPlatformIDs(0, nullptr, &Count) != CL_SUCCESS)
    return {};
  std::vector<cl_platform_id> Platforms(Count);
  clGetPlatformIDs(Count, Platforms.data(), nullptr);
  std::vector<cl_device_id> Devices;
  for (cl_platform_id Platform : Platforms) {
    if (clGetDeviceIDs(Platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &Count) != CL_SUCCESS)
      continue;
    size_t First = Devices.size();
    Devices.resize(First + Count);
    clGetDeviceIDs(Platform, CL_DEVICE_TYPE_ALL, Count, Devices.data() + First, nullptr);
  }
  return Devices;
}

std::optional<size_t> chooseDevice(const std::vector<cl_device_id> &Devices,
                                   const std::string &Selector) {
  for (size_t Index = 0; Index < Devices.size(); ++Index)
    if (matches(Devices[Index], Index, Selector))
      return Index;
  if (Selector.empty() && !Devices.empty())
    return 0;
  return std::nullopt;
}

void describeDevice(cl_device_id Device, Report &Out) {
  Out.add("device", text(Device, CL_DEVICE_NAME));
  Out.add("platform", platformName(Device));
  Out.add("type", typeName(Device));
  Out.add("opencl", text(Device, CL_DEVICE_VERSION));
  Out.add("driver", text(Device, CL_DRIVER_VERSION));
  Out.add("extensions", text(Device, CL_DEVICE_EXTENSIONS));
  Out.add("svm", svmLevel(Device));
  Out.add("il", text(Device, CL_DEVICE_IL_VERSION));
  Out.add("fp64", property<cl_device_fp_config>(Device, CL_DEVICE_DOUBLE_FP_CONFIG));
  Out.add("compute-units", property<cl_uint>(Device, CL_DEVICE_MAX_COMPUTE_UNITS));
  Out.add("work-group-size", property<size_t>(Device, CL_DEVICE_MAX_WORK_GROUP_SIZE));
  Out.add("constant-arguments", property<cl_uint>(Device, CL_DEVICE_MAX_CONSTANT_ARGS));
  Out.add("global-bytes", property<cl_ulong>(Device, CL_DEVICE_GLOBAL_MEM_SIZE));
  Out.add("allocation-bytes", property<cl_ulong>(Device, CL_DEVICE_MAX_MEM_ALLOC_SIZE));
  Out.add("local-bytes", property<cl_ulong>(Device, CL_DEVICE_LOCAL_MEM_SIZE));
  Out.add("constant-bytes", property<cl_ulong>(Device, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE));
}

} // namespace cu2cl

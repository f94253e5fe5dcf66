#include "Device.h"

#include "Discovery.h"
#include "Failure.h"

#include <algorithm>

namespace cu2cl::runtime {
namespace {

constexpr const char *MemoryModelNames[] = {"buffers", "coarse", "fine", "system"};

std::vector<Device> chooseDevices() {
  if (std::string Problem = target::problemWithQuirkSettings(); !Problem.empty())
    fail(cudaErrorInitializationError, Problem);
  DeviceIds All = installedDevices();
  if (All.empty())
    fail(cudaErrorNoDevice, "no OpenCL device was found; install a driver, such as PoCL");
  std::string Choice = environment("CU2CL_DEVICE");
  std::vector<Device> Chosen;
  for (size_t I = 0; I < All.size(); ++I)
    if (isChosen(Choice, I, All))
      Chosen.emplace_back(All[I], static_cast<int>(Chosen.size()));
  if (Chosen.empty())
    fail(cudaErrorNoDevice, "CU2CL_DEVICE=" + Choice + " matches no device; see 'cu2cl devices'");
  return Chosen;
}

MemoryModel bestMemoryModel(const Device &Target) {
  // An OpenCL 1.2 driver has no entry points for SVM, whatever it answers here.
  if (Target.PlatformVersion.rfind("OpenCL 1.", 0) == 0)
    return MemoryModel::Buffers;
  auto Svm = Target.info<cl_device_svm_capabilities>(CL_DEVICE_SVM_CAPABILITIES);
  if (!(Svm & CL_DEVICE_SVM_COARSE_GRAIN_BUFFER))
    return MemoryModel::Buffers;
  // A discrete GPU would reach fine-grained memory over its bus.
  if (!(Svm & CL_DEVICE_SVM_FINE_GRAIN_BUFFER) ||
      !Target.info<cl_bool>(CL_DEVICE_HOST_UNIFIED_MEMORY))
    return MemoryModel::Coarse;
  return Svm & CL_DEVICE_SVM_FINE_GRAIN_SYSTEM ? MemoryModel::System : MemoryModel::Fine;
}

MemoryModel highestAllowedMemoryModel() {
  std::string Limit = environment("CU2CL_MEMORY");
  if (Limit.empty())
    return MemoryModel::System;
  const auto *Found = std::find(std::begin(MemoryModelNames), std::end(MemoryModelNames), Limit);
  if (Found == std::end(MemoryModelNames))
    fail(cudaErrorInitializationError, "CU2CL_MEMORY must be buffers, coarse, fine or system");
  return static_cast<MemoryModel>(Found - MemoryModelNames);
}

} // namespace

Device::Device(cl_device_id Id, int Ordinal)
    : Id(Id), Ordinal(Ordinal), Name(queryText(clGetDeviceInfo, Id, CL_DEVICE_NAME)),
      PlatformVersion(queryText(clGetPlatformInfo, platformOf(Id), CL_PLATFORM_VERSION)),
      Driver(driverOf(Id)), Memory(std::min(bestMemoryModel(*this), highestAllowedMemoryModel())),
      Properties(readProperties(*this)) {
  log("device " + std::to_string(Ordinal) + " is " + Name + " (" + platformName(Id) +
      "), memory model " + MemoryModelNames[static_cast<int>(Memory)]);
}

bool Device::hasExtension(const std::string &Extension) const {
  return runtime::hasExtension(Id, Extension);
}

size_t Device::roomForDynamicShared(const abi::KernelInfo &Kernel) const {
  // Only the emulation of warps needs what the device's properties hold back.
  size_t Total = Kernel.UsesWarps ? Properties.sharedMemPerBlockOptin : localBytes();
  return Total - std::min(Total, Kernel.StaticSharedBytes);
}

size_t Device::localBytes() const {
  constexpr size_t Reserved = 256;
  return info<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE) -
         (has(Quirk::ReservedLocalMemory) ? Reserved : 0);
}

const std::vector<Device> &visibleDevices() {
  static const auto *Devices = new std::vector<Device>(chooseDevices());
  return *Devices;
}

const Device &deviceAt(int Ordinal) {
  const std::vector<Device> &Devices = visibleDevices();
  require(Ordinal >= 0 && static_cast<size_t>(Ordinal) < Devices.size(), cudaErrorInvalidDevice);
  return Devices[Ordinal];
}

} // namespace cu2cl::runtime

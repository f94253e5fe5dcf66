// The OpenCL devices that the program sees as CUDA devices.

#ifndef CU2CL_RUNTIME_DEVICE_DEVICE_H
#define CU2CL_RUNTIME_DEVICE_DEVICE_H

#include "OpenCL.h"
#include "cu2cl/Abi/Manifest.h"
#include "cu2cl/Target/Quirks.h"

#include <vector>

namespace cu2cl::runtime {

using target::Quirk;

/// How a device shares addresses with the host. Each level can do all that those before it can.
enum class MemoryModel {
  Buffers, ///< It does not. Device pointers are made up, and cannot be stored in memory.
  Coarse,  ///< Shared allocations belong to either the host or the device at any time.
  Fine,    ///< Both can use shared allocations at any time.
  System,  ///< Kernels can use any host memory.
};

struct Device {
  Device(cl_device_id Id, int Ordinal);

  template <class T> T info(cl_device_info Name) const {
    return query<T>(clGetDeviceInfo, Id, Name);
  }
  bool hasExtension(const std::string &Extension) const;
  bool isCpu() const { return info<cl_device_type>(CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU; }
  bool has(Quirk Which) const { return target::hasQuirk(Driver, Which); }
  /// All of it, some of which warp operations may take.
  size_t localBytes() const;
  size_t roomForDynamicShared(const abi::KernelInfo &Kernel) const;

  cl_device_id Id;
  int Ordinal;
  std::string Name, PlatformVersion;
  target::Driver Driver;
  MemoryModel Memory;
  cudaDeviceProp Properties;
};

/// Those that CU2CL_DEVICE picks. Fails with cudaErrorNoDevice if there are none.
const std::vector<Device> &visibleDevices();

/// Fails with cudaErrorInvalidDevice if there is no such device.
const Device &deviceAt(int Ordinal);

/// Asks the driver, and fills the gaps with the values that docs/runtime.md lists.
cudaDeviceProp readProperties(const Device &Target);

} // namespace cu2cl::runtime

#endif

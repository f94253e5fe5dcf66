// Finds, chooses and describes OpenCL devices.

#ifndef CU2CL_TOOLS_DEVICE_DEVICES_H
#define CU2CL_TOOLS_DEVICE_DEVICES_H

#include "Report.h"

#include <CL/cl.h>
#include <optional>
#include <vector>

namespace cu2cl {

/// Calls a `clGet...Info` function twice: for the size, then for the text. Empty if it fails.
template <typename Query, typename... Keys> std::string queryText(Query Get, Keys... Key) {
  size_t Size = 0;
  if (Get(Key..., 0, nullptr, &Size) != CL_SUCCESS)
    return "";
  std::string Text(Size, '\0');
  if (Get(Key..., Size, Text.data(), nullptr) != CL_SUCCESS)
    return "";
  return Text.substr(0, Text.find('\0'));
}

std::vector<cl_device_id> allDevices();

/// `Selector` is an index or a part of a name. Empty means a GPU, or else the first device.
std::optional<size_t> chooseDevice(const std::vector<cl_device_id> &Devices,
                                   const std::string &Selector);

void describeDevice(cl_device_id Device, Report &Out);

} // namespace cu2cl

#endif

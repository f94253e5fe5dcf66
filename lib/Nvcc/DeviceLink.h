// The device link: finishes the translations that had to wait for other files.

#ifndef CU2CL_NVCC_DEVICELINK_H
#define CU2CL_NVCC_DEVICELINK_H

#include "Session.h"

#include <map>

namespace cu2cl::nvcc {

/// Images by the symbols that their objects refer to.
using LinkedImages = std::map<std::string, std::string>;

/// Translates each deferred unit of `Files` (objects and archives) and of the static libraries
/// that -l names, with all the other units to draw on.
std::optional<LinkedImages> linkDeviceCode(const Session &Build, const Words &Files);

/// Writes an object that defines the images' symbols.
bool writeImageObject(Session &Build, const LinkedImages &Images, const std::string &Object);

} // namespace cu2cl::nvcc

#endif

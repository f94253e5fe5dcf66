// OpenCL's copies and fills, alike for SVM and for buffers. The `enqueue` functions do not wait.

#ifndef CU2CL_RUNTIME_MEMORY_COMMANDS_H
#define CU2CL_RUNTIME_MEMORY_COMMANDS_H

#include "Storage.h"

#include <string_view>

namespace cu2cl::runtime {

class Context;

/// One side of a copy: device memory, or host memory if `Start.Parent` is null.
struct Rows {
  DevicePointer Start;
  size_t Pitch;
};

inline DevicePointer hostPointer(const void *Address) {
  return {nullptr, const_cast<char *>(static_cast<const char *>(Address))};
}

/// OpenCL keeps a released buffer until the commands that use it have ended.
std::shared_ptr<Block> temporaryBuffer(cl_command_queue Queue, size_t Size);

/// At least one side is device memory.
void enqueueLinearCopy(cl_command_queue Queue, DevicePointer To, DevicePointer From, size_t Size,
                       cl_event *Done = nullptr);
void enqueueRectangleCopy(cl_command_queue Queue, Rows To, Rows From, size_t Width, size_t Height);

/// Repeats the four bytes of `Pattern`, of which the first is for addresses divisible by four.
void enqueueLinearFill(cl_command_queue Queue, DevicePointer To, uint32_t Pattern, size_t Size);
void enqueueRectangleFill(cl_command_queue Queue, Rows To, uint32_t Pattern, size_t Width,
                          size_t Height);

/// These three wait for their own command, and for no stream.
void readNow(Context &Owner, void *To, DevicePointer From, size_t Size);
void writeNow(Context &Owner, DevicePointer To, const void *From, size_t Size);
void initializeMemory(Context &Owner, DevicePointer To, size_t Size, std::string_view FirstBytes);

} // namespace cu2cl::runtime

#endif

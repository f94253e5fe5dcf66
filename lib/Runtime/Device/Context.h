// What the runtime holds for one device, from its first use until cudaDeviceReset.

#ifndef CU2CL_RUNTIME_DEVICE_CONTEXT_H
#define CU2CL_RUNTIME_DEVICE_CONTEXT_H

#include "Api/Api.h"
#include "Execution/KernelStatus.h"
#include "Execution/Stream.h"
#include "Memory/Storage.h"
#include "Memory/Texture.h"
#include "Program/Programs.h"

#include <thread>

namespace cu2cl::runtime {

class Context {
  // First, so that it outlives the members that use it.
  Owned<cl_context> Handle;

public:
  explicit Context(const Device &Target);

  cl_context handle() const { return Handle.get(); }

  const std::shared_ptr<Stream> &defaultStream() const { return Streams.front(); }
  const std::vector<std::shared_ptr<Stream>> &streams() const { return Streams; }
  std::shared_ptr<Stream> perThreadStream();
  std::shared_ptr<Stream> createStream(unsigned Flags);
  void destroyStream(const std::shared_ptr<Stream> &Doomed);

  /// For the runtime's own commands, which no stream may delay. Users finish it before they return.
  Stream &utilityStream() { return *Utility; }

  /// Waits for every stream, and holds the lock meanwhile.
  void finishStreams();

  /// cudaDeviceSynchronize.
  void synchronize();

  /// Ends each call that tells the host of finished work: gives managed memory back to the host,
  /// and fails if a kernel did.
  void settle();

  /// Returns the status of `Wait`, which blocks until the device has done something.
  cl_int waitUnlocked(const std::function<cl_int()> &Wait);

  /// Makes every later use of the device fail, as a kernel's failure does in CUDA.
  [[noreturn]] void failForGood(cudaError_t Code, std::string Reason);
  void checkExecution(cl_int Status);
  bool isUsable() const { return StickyError == cudaSuccess; }
  void requireUsable() const { require(isUsable(), StickyError); }

  /// The memory behind `malloc` and `new` in kernels.
  DevicePointer heap();
  size_t limit(cudaLimit Which) const;
  void setLimit(cudaLimit Which, size_t Value);

  const Device &Target;
  MemoryPool Memory;
  Programs Code;
  KernelStatus Status;
  /// Where the variables that were used so far are.
  std::unordered_map<const Variable *, std::shared_ptr<Allocation>> Variables;
  /// By the address of the host's texture or surface reference.
  std::unordered_map<const void *, Binding> Bindings;
  /// The managed memory that the host cannot use at present.
  std::vector<std::shared_ptr<Allocation>> Unmapped;
  /// Whether a kernel that prints was ever launched.
  bool Prints = false;

private:
  cudaError_t StickyError = cudaSuccess;
  std::map<cudaLimit, size_t> Limits;
  Storage Heap;
  std::vector<std::shared_ptr<Stream>> Streams;
  std::map<std::thread::id, std::shared_ptr<Stream>> PerThread;
  std::unique_ptr<Stream> Utility;
};

/// What cudaSetDevice last chose in this thread.
int &currentOrdinal();

/// Makes the context if need be. Fails if a kernel has failed on the device.
Context &contextOf(const Device &Target);
Context &currentContext();

/// Null if the device has none.
Context *findContext(const Device &Target);
std::vector<Context *> activeContexts();

/// Nothing may refer to the context any more.
void destroyContext(const Device &Target);

} // namespace cu2cl::runtime

#endif

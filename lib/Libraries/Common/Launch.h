// Runs the libraries' work on a stream, through the runtime's public interface.

#ifndef CU2CL_LIBRARIES_COMMON_LAUNCH_H
#define CU2CL_LIBRARIES_COMMON_LAUNCH_H

#include "Parameters.h"
#include "Status.h"

/// `CU2CL_LAUNCHER(Images[Variant], kernel, Stream, Blocks)(arguments...)` launches the kernel.
#define CU2CL_LAUNCHER(Image, Kernel, Stream, Blocks)                                              \
  ::cu2cl::libraries::Launcher<decltype(Kernel)> { Image, #Kernel, Stream, Blocks }

namespace cu2cl::libraries {

constexpr Index divideUp(Index Count, Index Each) { return (Count + Each - 1) / Each; }
constexpr Index blocksFor(Index Threads) { return divideUp(Threads, BlockThreads); }

/// The runtime learns of an image at its first launch, so it builds no other.
void launch(const char *Image, const char *Kernel, cudaStream_t Stream, Index Blocks,
            void **Arguments);

template <class Signature> struct Launcher;
template <class... Parameters> struct Launcher<void(Parameters...)> {
  const char *Image, *Kernel;
  cudaStream_t Stream;
  Index Blocks;

  void operator()(Parameters... Values) const {
    void *Arguments[] = {&Values...};
    launch(Image, Kernel, Stream, Blocks, Arguments);
  }
};

/// Device memory that lasts until the stream has done the work that was added meanwhile.
class Scratch {
public:
  explicit Scratch(cudaStream_t Stream) : Stream(Stream) {}
  Scratch(cudaStream_t Stream, size_t Bytes) : Stream(Stream) { allocate(Bytes); }
  Scratch(const Scratch &) = delete;
  Scratch &operator=(const Scratch &) = delete;
  ~Scratch();

  /// At most once.
  void *allocate(size_t Bytes);
  template <class T = void> T *get() const { return static_cast<T *>(Memory); }

private:
  cudaStream_t Stream;
  void *Memory = nullptr;
};

/// Device memory that outlives a call.
class DeviceArray {
public:
  DeviceArray() = default;
  DeviceArray(const DeviceArray &) = delete;
  DeviceArray &operator=(const DeviceArray &) = delete;
  ~DeviceArray();

  /// Drops the contents, unless the size stays.
  void *resize(size_t Bytes);
  template <class T = void> T *get() const { return static_cast<T *>(Memory); }

private:
  void *Memory = nullptr;
  size_t Size = 0;
};

/// Copies in either direction after the stream's work, and waits for that.
void copyAndWait(void *To, const void *From, size_t Bytes, cudaStream_t Stream);

} // namespace cu2cl::libraries

#endif

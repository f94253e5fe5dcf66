// Streams and events. A stream is an in-order queue.

#ifndef CU2CL_RUNTIME_EXECUTION_STREAM_H
#define CU2CL_RUNTIME_EXECUTION_STREAM_H

#include "Device/OpenCL.h"

#include <chrono>
#include <deque>
#include <functional>
#include <map>

namespace cu2cl::runtime {

class Context;
class HostCallThread;
struct Capture;
struct DevicePointer;

/// Is told how the device has fared so far.
using HostFunction = std::function<void(cudaError_t)>;

class Stream {
public:
  Stream(Context &Owner, unsigned Flags);

  Context &context() const { return Owner; }
  unsigned flags() const { return Flags; }
  cl_command_queue queue() const { return Queue.get(); }

  /// The queue, for adding commands: what CUDA's default stream orders before them is in it.
  cl_command_queue submit();

  /// Makes sure that the commands start without anyone waiting for them.
  void flush() const;
  void flushLaunch();

  /// Submits a command that ends when all before it have.
  Owned<cl_event> mark();

  /// Holds later commands back until `Command` has ended.
  void waitFor(cl_event Command);

  /// Calls `Function` on another thread, after the commands so far and before later ones.
  void callHost(HostFunction Function);

  /// Holds on to `Resource`, of size `Bytes`, until `Command` has ended.
  void keepUntil(Owned<cl_event> Command, std::shared_ptr<const void> Resource, size_t Bytes);

  /// Holds on to freed memory until the commands so far have ended, or `takeFreed` asks for it.
  void keepFreed(std::shared_ptr<const DevicePointer> Memory, size_t Bytes);

  /// Memory of this size that only later commands of this stream may use, or null.
  std::shared_ptr<const DevicePointer> takeFreed(size_t Bytes);

  /// Lets go of the resources whose commands have ended.
  void releaseFinished();

  /// Whether a command may not have ended. This does not ask the driver.
  bool isBusy() const { return Finished != Submitted || Shared; }

  /// Whether all commands have ended.
  bool poll();

  /// Waits for all commands, and holds the lock meanwhile.
  void finish();

  /// The same, but lets other threads use the runtime.
  void finishUnlocked();

  /// Notes that the program can add commands to the queue by itself.
  void share() { Shared = true; }

  /// While this is set, operations are recorded and not run.
  std::shared_ptr<Capture> Capturing;

private:
  struct Retained {
    Owned<cl_event> Command;
    std::shared_ptr<const void> Resource;
    size_t Bytes;
    bool IsFreedMemory = false;
  };

  void joinImplicitly();
  void join(Stream &Other, uint64_t &Joined);
  void noteFinished(uint64_t Count, cl_int Status);

  Context &Owner;
  unsigned Flags;
  Owned<cl_command_queue> Queue;
  bool Shared = false;

  /// Counts of calls of `submit`.
  uint64_t Submitted = 0, Finished = 0;
  /// How much of the default stream this one has waited for, and the other way round.
  uint64_t JoinedOfDefault = 0, JoinedByDefault = 0;

  Owned<cl_event> PollMarker;
  uint64_t PolledAt = 0;
  std::deque<Retained> Resources;
  size_t ResourceBytes = 0;
  std::shared_ptr<HostCallThread> HostCalls;
  std::chrono::steady_clock::time_point LastLaunch;
};

/// A number of each stream's captured operations.
using CaptureProgress = std::map<const Stream *, size_t>;

struct Event {
  Context &Owner;
  unsigned Flags;
  /// What the last cudaEventRecord left, if anything: a marker, or a place in a capture.
  std::shared_ptr<std::remove_pointer_t<cl_event>> Marker = nullptr;
  std::shared_ptr<Capture> Captured = nullptr;
  CaptureProgress Progress = {};
};

/// The stream that a handle of the API means.
std::shared_ptr<Stream> findStream(cudaStream_t Handle);

} // namespace cu2cl::runtime

#endif

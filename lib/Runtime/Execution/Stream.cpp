#include "Stream.h"

#include "Api/Api.h"
#include "Api/HandleTable.h"
#include "Device/Context.h"
#include "HostCallThread.h"

#include <algorithm>
#include <utility>

namespace cu2cl::runtime {

static Owned<cl_event> enqueueMarker(cl_command_queue Queue) {
  cl_event Marker = nullptr;
  check(clEnqueueMarkerWithWaitList(Queue, 0, nullptr, &Marker), "add a marker");
  // Another queue may wait only for a command that was flushed.
  clFlush(Queue);
  return Owned<cl_event>(Marker);
}

static void enqueueBarrier(cl_command_queue Queue, cl_event Command) {
  check(clEnqueueBarrierWithWaitList(Queue, 1, &Command, nullptr), "order two streams");
}

Stream::Stream(Context &Owner, unsigned Flags)
    : Owner(Owner), Flags(Flags), Queue(create("make a queue", clCreateCommandQueue, Owner.handle(),
                                               Owner.Target.Id, CL_QUEUE_PROFILING_ENABLE)) {}

void Stream::join(Stream &Other, uint64_t &Joined) {
  if (!Other.isBusy() || (Joined == Other.Submitted && !Other.Shared))
    return;
  enqueueBarrier(queue(), enqueueMarker(Other.queue()).get());
  Joined = Other.Submitted;
  ++Submitted;
}

/// The default stream and the blocking streams wait for each other's earlier work.
void Stream::joinImplicitly() {
  Stream &Default = *Owner.defaultStream();
  if (this != &Default) {
    if (!(Flags & cudaStreamNonBlocking))
      join(Default, JoinedOfDefault);
    return;
  }
  for (const std::shared_ptr<Stream> &Other : Owner.streams()) {
    if (Other.get() == this || (Other->Flags & cudaStreamNonBlocking))
      continue;
    require(!Other->Capturing, cudaErrorStreamCaptureImplicit);
    join(*Other, Other->JoinedByDefault);
  }
}

cl_command_queue Stream::submit() {
  joinImplicitly();
  ++Submitted;
  return queue();
}

void Stream::flush() const { Owner.checkExecution(clFlush(queue())); }

void Stream::flushLaunch() {
  constexpr std::chrono::microseconds BurstGap(50);
  auto Now = std::chrono::steady_clock::now();
  if (Now - std::exchange(LastLaunch, Now) > BurstGap || !Owner.Target.has(Quirk::CostlyFlush))
    flush();
}

Owned<cl_event> Stream::mark() {
  Owned<cl_event> Marker = enqueueMarker(submit());
  // A program that has seen this end must also find the stream idle.
  clRetainEvent(Marker.get());
  PollMarker = Owned<cl_event>(Marker.get());
  PolledAt = Submitted;
  return Marker;
}

void Stream::waitFor(cl_event Command) { enqueueBarrier(submit(), Command); }

void Stream::callHost(HostFunction Function) {
  auto Call = [Function = std::move(Function), Outcome = Owner.Status.sample(*this)](bool Ran) {
    Function(Ran ? Outcome() : cudaErrorIllegalAddress);
  };
  if (Owner.Target.has(Quirk::CommandsOnCallersThread)) {
    submit();
    finish();
    Unlocked Scope;
    return Call(true);
  }
  Owned<cl_event> Ready = mark();
  Owned<cl_event> Done = create("make an event", clCreateUserEvent, Owner.handle());
  waitFor(Done.get());
  if (!HostCalls)
    HostCalls = std::make_shared<HostCallThread>();
  HostCalls->add({std::move(Ready), std::move(Call), std::move(Done)});
}

void Stream::keepUntil(Owned<cl_event> Command, std::shared_ptr<const void> Resource,
                       size_t Bytes) {
  // A host that runs far ahead of the device must not pile up memory.
  constexpr size_t MaxResourceBytes = 256 << 20;
  releaseFinished();
  while (ResourceBytes > MaxResourceBytes) {
    cl_event Oldest = Resources.front().Command.get();
    Owner.checkExecution(clWaitForEvents(1, &Oldest));
    releaseFinished();
  }
  Resources.push_back({std::move(Command), std::move(Resource), Bytes});
  ResourceBytes += Bytes;
}

void Stream::keepFreed(std::shared_ptr<const DevicePointer> Memory, size_t Bytes) {
  keepUntil(mark(), std::move(Memory), Bytes);
  Resources.back().IsFreedMemory = true;
}

std::shared_ptr<const DevicePointer> Stream::takeFreed(size_t Bytes) {
  auto Found = std::find_if(Resources.rbegin(), Resources.rend(), [&](const Retained &Each) {
    return Each.IsFreedMemory && Each.Bytes == Bytes;
  });
  if (Found == Resources.rend())
    return nullptr;
  auto Memory = std::static_pointer_cast<const DevicePointer>(Found->Resource);
  ResourceBytes -= Bytes;
  Resources.erase(std::next(Found).base());
  return Memory;
}

void Stream::releaseFinished() {
  while (!Resources.empty() && hasEnded(Resources.front().Command.get())) {
    ResourceBytes -= Resources.front().Bytes;
    Resources.pop_front();
  }
}

void Stream::noteFinished(uint64_t Count, cl_int Status) {
  Owner.checkExecution(Status);
  Finished = std::max(Finished, Count);
  releaseFinished();
}

bool Stream::poll() {
  if (this == Owner.defaultStream().get())
    joinImplicitly();
  if (!isBusy())
    return true;
  if (!PollMarker || PolledAt != Submitted) {
    PollMarker = enqueueMarker(queue());
    PolledAt = Submitted;
  }
  if (!hasEnded(PollMarker.get()))
    return false;
  PollMarker.reset();
  finish();
  return true;
}

void Stream::finish() {
  if (isBusy())
    noteFinished(Submitted, clFinish(queue()));
}

void Stream::finishUnlocked() {
  if (this == Owner.defaultStream().get())
    joinImplicitly();
  if (!isBusy())
    return;
  uint64_t Count = Submitted;
  noteFinished(Count, Owner.waitUnlocked([&] { return clFinish(queue()); }));
}

std::shared_ptr<Stream> findStream(cudaStream_t Handle) {
  if (!Handle || Handle == cudaStreamLegacy)
    return currentContext().defaultStream();
  if (Handle == cudaStreamPerThread)
    return currentContext().perThreadStream();
  std::shared_ptr<Stream> Found = handles<Stream>().at(Handle);
  Found->context().requireUsable();
  return Found;
}

} // namespace cu2cl::runtime

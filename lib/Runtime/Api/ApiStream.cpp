// The API's functions on streams and events.

#include "Device/Context.h"
#include "Execution/Graph.h"
#include "HandleTable.h"

using namespace cu2cl::runtime;

static std::shared_ptr<Event> findEvent(cudaEvent_t Handle) {
  std::shared_ptr<Event> Found = handles<Event>().at(Handle);
  Found->Owner.requireUsable();
  return Found;
}

static void waitForEvent(const Event &Awaited) {
  require(!Awaited.Captured, cudaErrorCapturedEvent);
  // A copy, since another thread can record the event again during the wait.
  if (auto Marker = Awaited.Marker) {
    cl_event Command = Marker.get();
    Awaited.Owner.checkExecution(
        Awaited.Owner.waitUnlocked([&] { return clWaitForEvents(1, &Command); }));
  }
  Awaited.Owner.settle();
}

static void joinCapture(Stream &Target, const Event &Awaited) {
  const std::shared_ptr<Capture> &Joined = Awaited.Captured;
  require(!Joined->Ended, cudaErrorCapturedEvent);
  require(&Target != Target.context().defaultStream().get(), cudaErrorStreamCaptureImplicit);
  require(!Target.Capturing || Target.Capturing == Joined, cudaErrorStreamCaptureMerge);
  Target.Capturing = Joined;
  Joined->join(Target, Awaited.Progress);
}

/// In nanoseconds.
static cl_ulong timeOf(const Event &Timed) {
  require(!Timed.Captured, cudaErrorCapturedEvent);
  require(Timed.Marker && !(Timed.Flags & cudaEventDisableTiming), cudaErrorInvalidResourceHandle);
  require(hasEnded(Timed.Marker.get()), cudaErrorNotReady);
  cl_ulong Time = 0;
  check(clGetEventProfilingInfo(Timed.Marker.get(), CL_PROFILING_COMMAND_END, sizeof Time, &Time,
                                nullptr),
        "time an event");
  return Time;
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *Handle, unsigned Flags) {
  return api(__func__, [&] {
    require(Handle && (Flags & ~cudaStreamNonBlocking) == 0);
    Context &Owner = currentContext();
    *Handle = handles<Stream>().add<cudaStream_t>(Owner.createStream(Flags), &Owner);
  });
}

cudaError_t cudaStreamCreate(cudaStream_t *Handle) {
  return cudaStreamCreateWithFlags(Handle, cudaStreamDefault);
}

// As on a CUDA device without priorities, their range is 0 to 0 and each request is clamped to it.

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *Handle, unsigned Flags, int) {
  return cudaStreamCreateWithFlags(Handle, Flags);
}

cudaError_t cudaStreamGetPriority(cudaStream_t Handle, int *Priority) {
  return api(__func__, [&] {
    findStream(Handle);
    required(Priority) = 0;
  });
}

cudaError_t cudaDeviceGetStreamPriorityRange(int *Least, int *Greatest) {
  return api(__func__, [&] {
    for (int *Bound : {Least, Greatest})
      if (Bound)
        *Bound = 0;
  });
}

cudaError_t cudaStreamDestroy(cudaStream_t Handle) {
  return api(__func__, [&] {
    std::shared_ptr<Stream> Doomed = handles<Stream>().at(Handle);
    handles<Stream>().remove(Handle);
    Doomed->context().destroyStream(Doomed);
  });
}

cudaError_t cudaStreamGetFlags(cudaStream_t Handle, unsigned *Flags) {
  return api(__func__, [&] { required(Flags) = findStream(Handle)->flags(); });
}

cudaError_t cudaStreamQuery(cudaStream_t Handle) {
  return api(__func__, [&] {
    std::shared_ptr<Stream> Target = findStream(Handle);
    requireNotCapturing(*Target);
    require(Target->poll(), cudaErrorNotReady);
    Target->context().settle();
  });
}

cudaError_t cudaStreamSynchronize(cudaStream_t Handle) {
  return api(__func__, [&] {
    std::shared_ptr<Stream> Target = findStream(Handle);
    requireNotCapturing(*Target);
    Target->finishUnlocked();
    Target->context().settle();
  });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t Handle, cudaEvent_t EventHandle, unsigned Flags) {
  return api(__func__, [&] {
    require(Flags == cudaEventWaitDefault);
    std::shared_ptr<Stream> Target = findStream(Handle);
    std::shared_ptr<Event> Awaited = findEvent(EventHandle);
    if (Awaited->Captured)
      return joinCapture(*Target, *Awaited);
    if (!Awaited->Marker)
      return;
    require(!Target->Capturing, cudaErrorStreamCaptureIsolation);
    if (&Awaited->Owner == &Target->context())
      return Target->waitFor(Awaited->Marker.get());
    // OpenCL's events mean nothing in another context.
    waitForEvent(*Awaited);
  });
}

cudaError_t cudaStreamAddCallback(cudaStream_t Handle, cudaStreamCallback_t Callback, void *Data,
                                  unsigned Flags) {
  return api(__func__, [&] {
    require(Callback && Flags == 0);
    requireNotCapturing(*findStream(Handle));
    submit(Handle, recordCallback([=](cudaError_t Status) { Callback(Handle, Status, Data); }));
  });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t Handle, cudaHostFn_t Function, void *Data) {
  return api(__func__, [&] {
    require(Function != nullptr);
    submit(Handle, recordHostCall(Function, Data));
  });
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *Handle, unsigned Flags) {
  return api(__func__, [&] {
    require(Handle && (Flags & ~(cudaEventBlockingSync | cudaEventDisableTiming)) == 0);
    Context &Owner = currentContext();
    *Handle =
        handles<Event>().add<cudaEvent_t>(std::make_shared<Event>(Event{Owner, Flags}), &Owner);
  });
}

cudaError_t cudaEventCreate(cudaEvent_t *Handle) {
  return cudaEventCreateWithFlags(Handle, cudaEventDefault);
}

cudaError_t cudaEventDestroy(cudaEvent_t Handle) {
  return api(__func__, [&] { handles<Event>().remove(Handle); });
}

cudaError_t cudaEventRecord(cudaEvent_t Handle, cudaStream_t StreamHandle) {
  return api(__func__, [&] {
    std::shared_ptr<Event> Recorded = findEvent(Handle);
    std::shared_ptr<Stream> Target = findStream(StreamHandle);
    require(&Recorded->Owner == &Target->context(), cudaErrorInvalidResourceHandle);
    Recorded->Captured = Target->Capturing;
    if (Target->Capturing)
      Recorded->Progress = Target->Capturing->Progress[Target.get()];
    Recorded->Marker = Target->Capturing ? nullptr : Target->mark();
  });
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t Handle, cudaStream_t StreamHandle,
                                     unsigned Flags) {
  if (Flags == cudaEventRecordDefault)
    return cudaEventRecord(Handle, StreamHandle);
  return api(__func__, [] { fail(cudaErrorInvalidValue); });
}

cudaError_t cudaEventQuery(cudaEvent_t Handle) {
  return api(__func__, [&] {
    std::shared_ptr<Event> Asked = findEvent(Handle);
    require(!Asked->Marker || hasEnded(Asked->Marker.get()), cudaErrorNotReady);
    waitForEvent(*Asked);
  });
}

cudaError_t cudaEventSynchronize(cudaEvent_t Handle) {
  return api(__func__, [&] { waitForEvent(*findEvent(Handle)); });
}

cudaError_t cudaEventElapsedTime(float *Milliseconds, cudaEvent_t Start, cudaEvent_t End) {
  return api(__func__, [&] {
    require(&findEvent(Start)->Owner == &findEvent(End)->Owner, cudaErrorInvalidResourceHandle);
    auto Nanoseconds = static_cast<int64_t>(timeOf(*findEvent(End)) - timeOf(*findEvent(Start)));
    required(Milliseconds) = static_cast<float>(static_cast<double>(Nanoseconds) / 1e6);
  });
}

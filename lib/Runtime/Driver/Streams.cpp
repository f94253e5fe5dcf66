// The driver API's streams, events and graphs, which are those of the runtime API.

#include "Contexts.h"
#include "Device/Context.h"
#include "Execution/Graph.h"

using namespace cu2cl::runtime;

CUresult cuStreamCreate(CUstream *Handle, unsigned Flags) {
  return forward(cudaStreamCreateWithFlags, Handle, Flags);
}

CUresult cuStreamCreateWithPriority(CUstream *Handle, unsigned Flags, int Priority) {
  return forward(cudaStreamCreateWithPriority, Handle, Flags, Priority);
}

CUresult cuStreamDestroy(CUstream Handle) { return forward(cudaStreamDestroy, Handle); }

CUresult cuStreamGetFlags(CUstream Handle, unsigned *Flags) {
  return forward(cudaStreamGetFlags, Handle, Flags);
}

CUresult cuStreamGetPriority(CUstream Handle, int *Priority) {
  return forward(cudaStreamGetPriority, Handle, Priority);
}

CUresult cuStreamQuery(CUstream Handle) { return forward(cudaStreamQuery, Handle); }

CUresult cuStreamSynchronize(CUstream Handle) { return forward(cudaStreamSynchronize, Handle); }

CUresult cuStreamWaitEvent(CUstream Handle, CUevent Event, unsigned Flags) {
  return forward(cudaStreamWaitEvent, Handle, Event, Flags);
}

CUresult cuLaunchHostFunc(CUstream Handle, CUhostFn Function, void *Data) {
  return forward(cudaLaunchHostFunc, Handle, Function, Data);
}

CUresult cuEventCreate(CUevent *Event, unsigned Flags) {
  return forward(cudaEventCreateWithFlags, Event, Flags);
}

CUresult cuEventDestroy(CUevent Event) { return forward(cudaEventDestroy, Event); }

CUresult cuEventRecord(CUevent Event, CUstream Handle) {
  return forward(cudaEventRecord, Event, Handle);
}

CUresult cuEventQuery(CUevent Event) { return forward(cudaEventQuery, Event); }

CUresult cuEventSynchronize(CUevent Event) { return forward(cudaEventSynchronize, Event); }

CUresult cuEventElapsedTime(float *Milliseconds, CUevent Start, CUevent End) {
  return forward(cudaEventElapsedTime, Milliseconds, Start, End);
}

CUresult cuStreamEndCapture(CUstream Handle, CUgraph *Captured) {
  return forward(cudaStreamEndCapture, Handle, Captured);
}

CUresult cuGraphInstantiate(CUgraphExec *Ready, CUgraph Captured, unsigned long long Flags) {
  return forward(cudaGraphInstantiateWithFlags, Ready, Captured, Flags);
}

CUresult cuGraphLaunch(CUgraphExec Ready, CUstream Handle) {
  return forward(cudaGraphLaunch, Ready, Handle);
}

CUresult cuGraphExecDestroy(CUgraphExec Ready) { return forward(cudaGraphExecDestroy, Ready); }

CUresult cuGraphDestroy(CUgraph Captured) { return forward(cudaGraphDestroy, Captured); }

CUresult cuStreamBeginCapture(CUstream Handle, CUstreamCaptureMode Mode) {
  return forward(cudaStreamBeginCapture, Handle, static_cast<cudaStreamCaptureMode>(Mode));
}

CUresult cuStreamIsCapturing(CUstream Handle, CUstreamCaptureStatus *Status) {
  return driverApi(__func__, [&] {
    cudaStreamCaptureStatus Found;
    call(cudaStreamIsCapturing, Handle, &Found);
    required(Status) = static_cast<CUstreamCaptureStatus>(Found);
  });
}

CUresult cuStreamGetCtx(CUstream Handle, CUcontext *Result) {
  return driverApi(__func__, [&] {
    int Ordinal = findStream(Handle)->context().Target.Ordinal;
    required(Result) =
        handleOf(Ordinal == currentOrdinal() ? currentDriverContext() : primaryContext(Ordinal));
  });
}

CUresult cuStreamAddCallback(CUstream Handle, CUstreamCallback Callback, void *Data,
                             unsigned Flags) {
  return driverApi(__func__, [&] {
    require(Callback && Flags == 0);
    requireNotCapturing(*findStream(Handle));
    submit(Handle, recordCallback(
                       [=](cudaError_t Status) { Callback(Handle, asDriverError(Status), Data); }));
  });
}

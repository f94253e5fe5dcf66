#include "Graph.h"

#include "Device/Context.h"

#include <algorithm>

namespace cu2cl::runtime {

cudaGraphNode_t Graph::add(Operation Run) {
  static uintptr_t LastHandle = 0;
  Nodes.push_back({reinterpret_cast<cudaGraphNode_t>(++LastHandle), std::move(Run)});
  return Nodes.back().Handle;
}

Graph::Node &Graph::find(cudaGraphNode_t Handle) {
  // Most edges lead to a recent node.
  for (auto Next = Nodes.rbegin(); Next != Nodes.rend(); ++Next)
    if (Next->Handle == Handle)
      return *Next;
  fail(cudaErrorInvalidValue);
}

void Capture::add(const Stream &Target, const Operation &Run) {
  Recorded.add(Run);
  ++Progress[&Target][&Target];
}

void Capture::join(const Stream &Target, const CaptureProgress &Awaited) {
  for (auto [Other, Count] : Awaited) {
    size_t &Known = Progress[&Target][Other];
    Known = std::max(Known, Count);
  }
}

bool Capture::isJoined() {
  size_t Count = 0;
  for (const auto &Entry : Progress[Origin])
    Count += Entry.second;
  return Count == Recorded.Nodes.size();
}

void requireNotCapturing(const Stream &Target) {
  if (!Target.Capturing)
    return;
  Target.Capturing->Invalidated = true;
  fail(cudaErrorStreamCaptureUnsupported);
}

Operation record(const Launch &Later) {
  validate(Later, deviceAt(currentOrdinal()));
  std::vector<std::string> Values;
  for (const ParameterInfo &Parameter : Later.Target.Info.Parameters)
    if (Parameter.isArgument())
      Values.emplace_back(static_cast<const char *>(Later.Arguments[Values.size()]),
                          Parameter.Size);
  return [Later, Values](Stream &Target) mutable {
    std::vector<void *> Addresses;
    Addresses.reserve(Values.size());
    for (std::string &Value : Values)
      Addresses.push_back(Value.data());
    Launch Now = Later;
    Now.Arguments = Addresses.data();
    run(Target, Now);
  };
}

Operation record(const Copy &Later) {
  return [Later](Stream &Target) { run(Target, Later, Timing::Asynchronous); };
}

Operation record(const Fill &Later) {
  return [Later](Stream &Target) { run(Target, Later, Timing::Asynchronous); };
}

Operation recordCallback(HostFunction Function) {
  return [Function = std::move(Function)](Stream &Target) {
    // The function may use managed memory, which must then stay with the host until it returns.
    if (!hasManagedMemoryToShare(Target.context()))
      return Target.callHost(Function);
    returnManagedMemoryToHost(Target.context());
    Target.callHost(Function);
    Target.finish();
  };
}

Operation recordHostCall(cudaHostFn_t Function, void *Data) {
  return recordCallback([=](cudaError_t Status) {
    if (Status == cudaSuccess)
      Function(Data);
  });
}

void submit(cudaStream_t Handle, const Operation &Run) {
  std::shared_ptr<Stream> Target = findStream(Handle);
  if (!Target->Capturing)
    return Run(*Target);
  require(!Target->Capturing->Invalidated, cudaErrorStreamCaptureInvalidated);
  Target->Capturing->add(*Target, Run);
}

template <class T> static void submitTransfer(cudaStream_t Handle, const T &Transfer, Timing When) {
  if (When == Timing::Asynchronous)
    return submit(Handle, record(Transfer));
  run(*findStream(Handle), Transfer, When);
}

void submit(cudaStream_t Handle, const Copy &Transfer, Timing When) {
  submitTransfer(Handle, Transfer, When);
}

void submit(cudaStream_t Handle, const Fill &Transfer, Timing When) {
  submitTransfer(Handle, Transfer, When);
}

} // namespace cu2cl::runtime

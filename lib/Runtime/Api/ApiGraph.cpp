// The API's functions on graphs and stream capture.

#include "Device/Context.h"
#include "Execution/Graph.h"
#include "HandleTable.h"

#include <algorithm>

using namespace cu2cl::runtime;

namespace {

/// An instantiated graph, which later changes to the original do not affect.
struct ExecutableGraph : Graph {};

std::shared_ptr<Graph> findGraph(cudaGraph_t Handle) {
  return handles<Graph>().at(Handle, cudaErrorInvalidValue);
}

std::shared_ptr<ExecutableGraph> findExecutable(cudaGraphExec_t Handle) {
  return handles<ExecutableGraph>().at(Handle, cudaErrorInvalidValue);
}

cudaGraph_t addGraph(Graph Contents) {
  return handles<Graph>().add<cudaGraph_t>(std::make_shared<Graph>(std::move(Contents)), nullptr);
}

struct Placement {
  cudaGraphNode_t *Result;
  cudaGraph_t Handle;
  const cudaGraphNode_t *Dependencies;
  size_t Count;
};

void addNode(const Placement &Where, Operation Run) {
  std::shared_ptr<Graph> Target = findGraph(Where.Handle);
  require(Where.Result && (Where.Dependencies || Where.Count == 0));
  for (size_t I = 0; I < Where.Count; ++I)
    Target->find(Where.Dependencies[I]);
  *Where.Result = Target->add(std::move(Run));
}

Operation recordKernelNode(const cudaKernelNodeParams &P) {
  require(!P.extra, cudaErrorNotSupported);
  return record(
      Launch{findKernel(P.func), P.gridDim, P.blockDim, P.sharedMemBytes, P.kernelParams});
}

Fill describeFill(const cudaMemsetParams &P) {
  require(P.elementSize == 1 || P.elementSize == 2 || P.elementSize == 4);
  require(addressOf(P.dst) % P.elementSize == 0 && (P.height <= 1 || P.pitch % P.elementSize == 0));
  return {planarRegion(P.dst, P.pitch),
          {P.width * P.elementSize, P.height, 1},
          fillPattern(P.value, P.elementSize)};
}

} // namespace

cudaError_t cudaStreamBeginCapture(cudaStream_t Handle, cudaStreamCaptureMode) {
  return api(__func__, [&] {
    std::shared_ptr<Stream> Target = findStream(Handle);
    require(Target != Target->context().defaultStream(), cudaErrorStreamCaptureUnsupported);
    require(!Target->Capturing, cudaErrorIllegalState);
    Target->Capturing = std::make_shared<Capture>(Capture{{}, Target.get()});
  });
}

cudaError_t cudaStreamEndCapture(cudaStream_t Handle, cudaGraph_t *Result) {
  return api(__func__, [&] {
    required(Result) = nullptr;
    std::shared_ptr<Stream> Target = findStream(Handle);
    std::shared_ptr<Capture> Ending = Target->Capturing;
    require(Ending != nullptr, cudaErrorIllegalState);
    require(Ending->Origin == Target.get(), cudaErrorStreamCaptureUnmatched);
    Ending->Ended = true;
    for (Context *Active : activeContexts())
      for (const std::shared_ptr<Stream> &Each : Active->streams())
        if (Each->Capturing == Ending)
          Each->Capturing.reset();
    require(!Ending->Invalidated, cudaErrorStreamCaptureInvalidated);
    require(Ending->isJoined(), cudaErrorStreamCaptureUnjoined);
    *Result = addGraph(std::move(Ending->Recorded));
  });
}

cudaError_t cudaStreamIsCapturing(cudaStream_t Handle, cudaStreamCaptureStatus *Status) {
  return api(__func__, [&] {
    std::shared_ptr<Capture> Current = findStream(Handle)->Capturing;
    required(Status) = cudaStreamCaptureStatusNone;
    if (Current)
      *Status =
          Current->Invalidated ? cudaStreamCaptureStatusInvalidated : cudaStreamCaptureStatusActive;
  });
}

cudaError_t cudaGraphCreate(cudaGraph_t *Result, unsigned Flags) {
  return api(__func__, [&] {
    require(Result && Flags == 0);
    *Result = addGraph({});
  });
}

cudaError_t cudaGraphClone(cudaGraph_t *Result, cudaGraph_t Original) {
  return api(__func__, [&] {
    require(Result != nullptr);
    *Result = addGraph(*findGraph(Original));
  });
}

cudaError_t cudaGraphDestroy(cudaGraph_t Handle) {
  return api(__func__, [&] { handles<Graph>().remove(Handle, cudaErrorInvalidValue); });
}

cudaError_t cudaGraphGetNodes(cudaGraph_t Handle, cudaGraphNode_t *Nodes, size_t *Count) {
  return api(__func__, [&] {
    const std::vector<Graph::Node> &All = findGraph(Handle)->Nodes;
    size_t &Wanted = required(Count);
    for (size_t I = 0; Nodes && I < Wanted; ++I)
      Nodes[I] = I < All.size() ? All[I].Handle : nullptr;
    Wanted = Nodes ? std::min(Wanted, All.size()) : All.size();
  });
}

cudaError_t cudaGraphAddKernelNode(cudaGraphNode_t *Node, cudaGraph_t Handle,
                                   const cudaGraphNode_t *After, size_t Count,
                                   const cudaKernelNodeParams *Parameters) {
  return api(__func__, [&] {
    addNode({Node, Handle, After, Count}, recordKernelNode(required(Parameters)));
  });
}

cudaError_t cudaGraphAddMemcpyNode(cudaGraphNode_t *Node, cudaGraph_t Handle,
                                   const cudaGraphNode_t *After, size_t Count,
                                   const cudaMemcpy3DParms *Parameters) {
  return api(__func__, [&] {
    addNode({Node, Handle, After, Count}, record(describeCopy(required(Parameters))));
  });
}

cudaError_t cudaGraphAddMemcpyNode1D(cudaGraphNode_t *Node, cudaGraph_t Handle,
                                     const cudaGraphNode_t *After, size_t Count, void *To,
                                     const void *From, size_t Size, cudaMemcpyKind Kind) {
  return api(__func__, [&] {
    addNode({Node, Handle, After, Count}, record(linearCopy(To, From, Size, Kind)));
  });
}

cudaError_t cudaGraphAddMemsetNode(cudaGraphNode_t *Node, cudaGraph_t Handle,
                                   const cudaGraphNode_t *After, size_t Count,
                                   const cudaMemsetParams *Parameters) {
  return api(__func__, [&] {
    addNode({Node, Handle, After, Count}, record(describeFill(required(Parameters))));
  });
}

cudaError_t cudaGraphAddHostNode(cudaGraphNode_t *Node, cudaGraph_t Handle,
                                 const cudaGraphNode_t *After, size_t Count,
                                 const cudaHostNodeParams *Parameters) {
  return api(__func__, [&] {
    require(required(Parameters).fn != nullptr);
    addNode({Node, Handle, After, Count}, recordHostCall(Parameters->fn, Parameters->userData));
  });
}

cudaError_t cudaGraphAddEmptyNode(cudaGraphNode_t *Node, cudaGraph_t Handle,
                                  const cudaGraphNode_t *After, size_t Count) {
  return api(__func__, [&] { addNode({Node, Handle, After, Count}, [](Stream &) {}); });
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *Result, cudaGraph_t Handle,
                                          unsigned long long Flags) {
  return api(__func__, [&] {
    require(Result && Flags == 0);
    auto Executable = std::make_shared<ExecutableGraph>(ExecutableGraph{*findGraph(Handle)});
    *Result = handles<ExecutableGraph>().add<cudaGraphExec_t>(Executable, nullptr);
  });
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *Result, cudaGraph_t Handle,
                                 unsigned long long Flags) {
  return cudaGraphInstantiateWithFlags(Result, Handle, Flags);
}

cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t Handle, cudaGraphNode_t Node,
                                             const cudaKernelNodeParams *Parameters) {
  return api(__func__, [&] {
    findExecutable(Handle)->find(Node).Run = recordKernelNode(required(Parameters));
  });
}

// Nodes run one after another, so any graph with as many can take the place of this one.
cudaError_t cudaGraphExecUpdate(cudaGraphExec_t Handle, cudaGraph_t Replacement,
                                cudaGraphExecUpdateResultInfo *Outcome) {
  return api(__func__, [&] {
    required(Outcome) = {cudaGraphExecUpdateError, nullptr, nullptr};
    std::vector<Graph::Node> &Old = findExecutable(Handle)->Nodes;
    const std::vector<Graph::Node> &New = findGraph(Replacement)->Nodes;
    Outcome->result = Old.size() == New.size() ? cudaGraphExecUpdateSuccess
                                               : cudaGraphExecUpdateErrorTopologyChanged;
    require(Old.size() == New.size(), cudaErrorGraphExecUpdateFailure);
    for (size_t I = 0; I < Old.size(); ++I)
      Old[I].Run = New[I].Run;
  });
}

cudaError_t cudaGraphUpload(cudaGraphExec_t Handle, cudaStream_t StreamHandle) {
  return api(__func__, [&] {
    findExecutable(Handle);
    findStream(StreamHandle);
  });
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t Handle, cudaStream_t StreamHandle) {
  return api(__func__, [&] {
    std::shared_ptr<ExecutableGraph> Executable = findExecutable(Handle);
    for (const Graph::Node &Each : Executable->Nodes)
      submit(StreamHandle, Each.Run);
  });
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t Handle) {
  return api(__func__, [&] { handles<ExecutableGraph>().remove(Handle, cudaErrorInvalidValue); });
}

// Graphs and stream capture.
//
// A node can only depend on nodes that came before it, so running them in the order of their
// making, on one stream, honours every edge.

#ifndef CU2CL_RUNTIME_EXECUTION_GRAPH_H
#define CU2CL_RUNTIME_EXECUTION_GRAPH_H

#include "Launch.h"
#include "Memory/Transfer.h"
#include "Stream.h"

#include <functional>

namespace cu2cl::runtime {

using Operation = std::function<void(Stream &)>;

struct Graph {
  struct Node {
    cudaGraphNode_t Handle;
    Operation Run;
  };

  cudaGraphNode_t add(Operation Run);

  /// Fails with cudaErrorInvalidValue.
  Node &find(cudaGraphNode_t Handle);

  std::vector<Node> Nodes;
};

/// Shared by the stream that began it and the streams that joined it through events.
struct Capture {
  Graph Recorded;
  const Stream *Origin;
  bool Invalidated = false, Ended = false;
  /// What each stream's next operation comes after.
  std::map<const Stream *, CaptureProgress> Progress = {};

  void add(const Stream &Target, const Operation &Run);
  void join(const Stream &Target, const CaptureProgress &Awaited);
  /// Whether the origin comes after all that was recorded.
  bool isJoined();
};

/// Fails, and spoils the capture, if the stream is being captured.
void requireNotCapturing(const Stream &Target);

/// These hold on to all that the operation needs, to run it later.
Operation record(const Launch &Later);
Operation record(const Copy &Later);
Operation record(const Fill &Later);
Operation recordCallback(HostFunction Function);
/// Unlike a callback, it is skipped after a failure.
Operation recordHostCall(cudaHostFn_t Function, void *Data);

/// Runs the operation on the stream, or adds it to the stream's capture.
void submit(cudaStream_t Handle, const Operation &Run);

/// The same for a copy or a fill. Only an asynchronous one can be captured.
void submit(cudaStream_t Handle, const Copy &Transfer, Timing When);
void submit(cudaStream_t Handle, const Fill &Transfer, Timing When);

} // namespace cu2cl::runtime

#endif

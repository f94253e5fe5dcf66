#include "Harness.h"

#include <atomic>
#include <thread>

static cudaStream_t newStream(unsigned Flags = cudaStreamDefault) {
  cudaStream_t Stream = nullptr;
  OK(cudaStreamCreateWithFlags(&Stream, Flags));
  return Stream;
}

static cudaEvent_t recorded(cudaStream_t Stream, unsigned Flags = cudaEventDefault) {
  cudaEvent_t Event = nullptr;
  OK(cudaEventCreateWithFlags(&Event, Flags));
  OK(cudaEventRecordWithFlags(Event, Stream));
  return Event;
}

namespace {

/// Holds a stream up until it is opened.
class Gate {
public:
  explicit Gate(cudaStream_t Stream) {
    auto Wait = [](void *Flag) {
      while (!*static_cast<std::atomic<bool> *>(Flag))
        std::this_thread::yield();
    };
    OK(cudaLaunchHostFunc(Stream, Wait, &IsOpen));
  }

  void open() { IsOpen = true; }

private:
  std::atomic<bool> IsOpen{false};
};

} // namespace

// The cases named `concurrent` need a driver that runs commands while the host goes on.

CASE(concurrent, default_stream_ordering) {
  cudaStream_t First = newStream(), Second = newStream(), Free = newStream(cudaStreamNonBlocking);
  int *Data = toDevice(sequence(8)), *Other = toDevice(Ints(4));
  Gate Held(First);
  OK(launchIn(First, Add, 1, Data, 10));
  OK(launch(Gather, Data + 4, Data, 0));
  OK(launchIn(Second, Add, 2, Data, 100));
  OK(launchIn(Free, Add, 1, Other, 1));
  OK(cudaStreamSynchronize(Free));
  for (cudaStream_t Waiting : {First, cudaStreamLegacy, Second})
    FAILS(cudaErrorNotReady, cudaStreamQuery(Waiting));
  OK(cudaGetLastError());
  Held.open();
  EXPECT(toHost(Data, 8) == Ints{110, 111, 112, 113, 110, 111, 112, 113});
  OK(cudaStreamQuery(Second));
}

CASE(concurrent, events_order_streams) {
  cudaStream_t First = newStream(cudaStreamNonBlocking), Second = newStream(cudaStreamNonBlocking);
  int *Data = toDevice(Ints(8));
  cudaEvent_t Start = recorded(First);
  Gate Held(First);
  // The source is gone by the time that the copy runs.
  OK(cudaMemcpyAsync(Data, Ints{1, 2, 3, 4}.data(), 16, cudaMemcpyHostToDevice, First));
  cudaEvent_t Copied = recorded(First);
  OK(cudaStreamWaitEvent(Second, Copied));
  OK(launchIn(Second, Gather, 1, Data + 4, Data, 0));
  float Milliseconds = 0;
  FAILS(cudaErrorNotReady, cudaEventQuery(Copied));
  FAILS(cudaErrorNotReady, cudaEventElapsedTime(&Milliseconds, Start, Copied));
  OK(cudaEventDestroy(Copied));
  Held.open();
  OK(cudaStreamSynchronize(Second));
  EXPECT(toHost(Data + 4) == Ints{1, 2, 3, 4});
}

CASE(concurrent, a_waiting_thread_holds_no_other_up) {
  cudaStream_t Stream = newStream(cudaStreamNonBlocking);
  Gate Held(Stream);
  std::thread Waiter([&] { OK(cudaStreamSynchronize(Stream)); });
  for (int I = 0; I < 20; ++I)
    EXPECT(toHost(toDevice({I}), 1) == Ints{I});
  Held.open();
  Waiter.join();
}

CASE(concurrent, host_threads) {
  constexpr int Workers = 4, Rounds = 25;
  int *Pinned = nullptr;
  OK(cudaMallocHost(&Pinned, Workers * 16));
  OK(cudaMemset(Pinned, 0, Workers * 16));
  std::vector<std::thread> All;
  All.reserve(Workers);
  for (int Worker = 0; Worker < Workers; ++Worker)
    All.emplace_back([=] {
      cudaStream_t Stream = Worker % 2 ? cudaStreamPerThread : nullptr;
      int *Own = Pinned + 4 * Worker;
      for (int Round = 0; Round < Rounds; ++Round) {
        int *Data = toDevice(Ints(4, Round));
        OK(launchIn(Stream, Add, 1, Data, Worker));
        OK(launchIn(Stream, Add, 1, Own, 1));
        EXPECT(toHost(Data) == Ints(4, Round + Worker));
        ++Own[0];
        OK(cudaFree(Data));
      }
      EXPECT(view(Own) == Ints{2 * Rounds, Rounds, Rounds, Rounds});
      FAILS(cudaErrorInvalidDevice, cudaSetDevice(-1));
    });
  for (std::thread &Worker : All)
    Worker.join();
  OK(cudaGetLastError());
}

CASE(stream, callbacks_run_in_order) {
  struct State {
    int *Host;
    cudaStream_t Stream;
  } Shared{nullptr, newStream()};
  int *Data = toDevice(Ints(4));
  OK(cudaMallocHost(&Shared.Host, 16));
  auto Double = [](cudaStream_t Stream, cudaError_t Status, void *Argument) {
    auto *Seen = static_cast<State *>(Argument);
    EXPECT(Stream == Seen->Stream && Status == cudaSuccess);
    Seen->Host[0] *= 2;
  };
  for (int Round = 0; Round < 5; ++Round) {
    OK(launchIn(Shared.Stream, Add, 1, Data, 1));
    OK(cudaMemcpyAsync(Shared.Host, Data, 16, cudaMemcpyDeviceToHost, Shared.Stream));
    OK(cudaStreamAddCallback(Shared.Stream, Double, &Shared, 0));
    OK(cudaMemcpyAsync(Data, Shared.Host, 16, cudaMemcpyHostToDevice, Shared.Stream));
  }
  OK(cudaStreamDestroy(Shared.Stream));
  EXPECT(toHost(Data) == Ints{62, 5, 5, 5});
}

CASE(stream, timing) {
  int *Data = toDevice(Ints(1024));
  cudaEvent_t Start = recorded(nullptr), Never = nullptr;
  OK(launchIn(nullptr, Add, 256, Data, 1));
  cudaEvent_t End = recorded(nullptr), Untimed = recorded(nullptr, cudaEventDisableTiming);
  OK(cudaEventCreate(&Never));
  OK(cudaEventSynchronize(Never));
  OK(cudaEventSynchronize(Untimed));
  OK(cudaEventQuery(End));
  float Forward = 0, Backward = 0;
  OK(cudaEventElapsedTime(&Forward, Start, End));
  OK(cudaEventElapsedTime(&Backward, End, Start));
  EXPECT(Forward > 0 && Forward < 1e6f && Backward == -Forward);
  FAILS(cudaErrorInvalidResourceHandle, cudaEventElapsedTime(&Forward, Start, Never));
  FAILS(cudaErrorInvalidResourceHandle, cudaEventElapsedTime(&Forward, Start, Untimed));
}

CASE(stream, handles) {
  cudaStream_t Stream = nullptr;
  int Least = 1, Greatest = 1, Priority = 1;
  unsigned Flags = 0;
  OK(cudaDeviceGetStreamPriorityRange(&Least, &Greatest));
  OK(cudaStreamCreateWithPriority(&Stream, cudaStreamNonBlocking, -5));
  OK(cudaStreamGetPriority(Stream, &Priority));
  OK(cudaStreamGetFlags(Stream, &Flags));
  EXPECT(Priority == Greatest && Least == 0 && Flags == cudaStreamNonBlocking);
  cudaEvent_t Event = recorded(Stream);
  OK(cudaStreamDestroy(Stream));
  OK(cudaEventSynchronize(Event));
  OK(cudaEventDestroy(Event));
  FAILS(cudaErrorInvalidResourceHandle, cudaStreamSynchronize(Stream));
  FAILS(cudaErrorInvalidResourceHandle, cudaStreamDestroy(nullptr));
  FAILS(cudaErrorInvalidResourceHandle, cudaEventRecord(Event));
  FAILS(cudaErrorInvalidValue, cudaStreamCreateWithFlags(&Stream, 8));
}

CASE(graph, capture_with_a_fork) {
  cudaStream_t Main = newStream(), Side = newStream();
  int *Data = toDevice(Ints(8)), *Scratch = nullptr, Calls = 0;
  cudaStreamCaptureStatus Status{};
  cudaGraph_t Graph = nullptr;
  cudaGraphExec_t Executable = nullptr;
  OK(cudaStreamBeginCapture(Main, cudaStreamCaptureModeGlobal));
  OK(launchIn(Main, Add, 1, Data, 3));
  OK(cudaStreamWaitEvent(Side, recorded(Main)));
  OK(cudaMallocAsync(&Scratch, 16, Side));
  OK(cudaMemcpyAsync(Scratch, Data, 16, cudaMemcpyDeviceToDevice, Side));
  OK(launchIn(Side, Gather, 1, Data + 4, Scratch, 0));
  OK(cudaFreeAsync(Scratch, Side));
  OK(cudaStreamWaitEvent(Main, recorded(Side)));
  OK(cudaLaunchHostFunc(Main, [](void *Number) { ++*static_cast<int *>(Number); }, &Calls));
  FAILS(cudaErrorStreamCaptureUnmatched, cudaStreamEndCapture(Side, &Graph));
  OK(cudaStreamEndCapture(Main, &Graph));
  OK(cudaStreamIsCapturing(Side, &Status));
  EXPECT(Status == cudaStreamCaptureStatusNone && toHost(Data, 8) == Ints(8));

  OK(cudaGraphInstantiate(&Executable, Graph, nullptr, nullptr, 0));
  OK(cudaGraphDestroy(Graph));
  OK(cudaGraphUpload(Executable, Main));
  OK(cudaGraphLaunch(Executable, Main));
  OK(cudaGraphLaunch(Executable, nullptr));
  OK(cudaGraphExecDestroy(Executable));
  EXPECT(toHost(Data, 8) == Ints(8, 6) && Calls == 2);
  OK(cudaDeviceSynchronize());
  FAILS(cudaErrorInvalidValue, cudaFree(Scratch));
}

CASE(graph, spoilt_capture) {
  cudaStream_t Stream = newStream();
  cudaGraph_t Graph = nullptr;
  int *Data = toDevice(Ints(4));
  FAILS(cudaErrorStreamCaptureUnsupported,
        cudaStreamBeginCapture(nullptr, cudaStreamCaptureModeGlobal));
  OK(cudaStreamBeginCapture(Stream, cudaStreamCaptureModeGlobal));
  FAILS(cudaErrorStreamCaptureImplicit, cudaMemset(Data, 0, 4));
  FAILS(cudaErrorStreamCaptureUnsupported, cudaStreamSynchronize(Stream));
  FAILS(cudaErrorStreamCaptureInvalidated, cudaStreamEndCapture(Stream, &Graph));
  OK(cudaStreamSynchronize(Stream));
}

CASE(graph, explicit_nodes) {
  int *Data = toDevice(Ints(4)), Amount = 1;
  Ints Host(5);
  void *Arguments[] = {static_cast<void *>(&Data), &Amount};
  cudaMemsetParams Fill = {Data, 0, 0x0102, 2, 7, 1};
  cudaKernelNodeParams Kernel = {const_cast<char *>(Add), 1, Threads, 0, Arguments, nullptr};
  cudaMemcpy3DParms Copy = {nullptr,
                            {},
                            {Data, 12, 3, 1},
                            nullptr,
                            {},
                            {Host.data(), 12, 3, 1},
                            {12, 1, 1},
                            cudaMemcpyDeviceToHost};
  cudaHostNodeParams Call = {
      [](void *Values) { static_cast<int *>(Values)[4] = *static_cast<int *>(Values); },
      Host.data()};
  cudaGraph_t Graph = nullptr, Clone = nullptr;
  cudaGraphNode_t Nodes[6] = {}, Listed[7] = {};
  OK(cudaGraphCreate(&Graph, 0));
  OK(cudaGraphAddMemsetNode(&Nodes[0], Graph, nullptr, 0, &Fill));
  OK(cudaGraphAddKernelNode(&Nodes[1], Graph, &Nodes[0], 1, &Kernel));
  OK(cudaGraphAddMemcpyNode(&Nodes[2], Graph, &Nodes[1], 1, &Copy));
  OK(cudaGraphAddMemcpyNode1D(&Nodes[3], Graph, &Nodes[1], 1, &Host[3], Data + 3, 4,
                              cudaMemcpyDefault));
  OK(cudaGraphAddEmptyNode(&Nodes[4], Graph, &Nodes[2], 2));
  FAILS(cudaErrorInvalidValue, cudaGraphAddEmptyNode(&Nodes[5], Graph, &Nodes[5], 1));
  OK(cudaGraphAddHostNode(&Nodes[5], Graph, &Nodes[4], 1, &Call));
  size_t Size = 7;
  OK(cudaGraphGetNodes(Graph, Listed, &Size));
  EXPECT(Size == 6 && Listed[5] == Nodes[5] && !Listed[6]);

  cudaGraphExec_t Changed = nullptr, Unchanged = nullptr;
  OK(cudaGraphClone(&Clone, Graph));
  OK(cudaGraphInstantiate(&Changed, Graph));
  OK(cudaGraphInstantiateWithFlags(&Unchanged, Clone));
  Amount = 0x10;
  OK(cudaGraphExecKernelNodeSetParams(Changed, Nodes[1], &Kernel));
  OK(cudaGraphLaunch(Unchanged, nullptr));
  OK(cudaDeviceSynchronize());
  EXPECT(Host == Ints{0x01020103, 0x01020103, 0x01020103, 0x103, 0x01020103});
  OK(cudaGraphLaunch(Changed, nullptr));
  OK(cudaDeviceSynchronize());
  EXPECT(Host[4] == 0x01020112);
}

CASE(graph, update) {
  int *Data = toDevice(Ints(4));
  cudaStream_t Stream = nullptr;
  OK(cudaStreamCreate(&Stream));
  auto Adding = [&](Ints Amounts) {
    cudaGraph_t Graph = nullptr;
    OK(cudaStreamBeginCapture(Stream, cudaStreamCaptureModeGlobal));
    for (int &Amount : Amounts) {
      void *Arguments[] = {static_cast<void *>(&Data), &Amount};
      OK(cudaLaunchKernel(Add, 1, Threads, Arguments, 0, Stream));
    }
    OK(cudaStreamEndCapture(Stream, &Graph));
    return Graph;
  };
  cudaGraphExec_t Executable = nullptr;
  cudaGraphExecUpdateResultInfo Outcome{};
  OK(cudaGraphInstantiate(&Executable, Adding({1, 2})));
  OK(cudaGraphExecUpdate(Executable, Adding({10, 20}), nullptr, &Outcome.result));
  EXPECT(Outcome.result == cudaGraphExecUpdateSuccess);
  FAILS(cudaErrorGraphExecUpdateFailure, cudaGraphExecUpdate(Executable, Adding({100}), &Outcome));
  EXPECT(Outcome.result == cudaGraphExecUpdateErrorTopologyChanged);
  OK(cudaGraphLaunch(Executable, Stream));
  EXPECT(toHost(Data) == Ints(4, 30));
}

CASE(graph, joins_of_a_capture) {
  int *Data = toDevice(Ints(4));
  cudaStream_t Streams[3];
  for (cudaStream_t &Each : Streams)
    OK(cudaStreamCreate(&Each));
  cudaEvent_t Event = nullptr;
  OK(cudaEventCreate(&Event));
  auto Order = [&](int First, int Second) {
    OK(cudaEventRecord(Event, Streams[First]));
    OK(cudaStreamWaitEvent(Streams[Second], Event));
  };
  for (bool WorksAfterJoin : {false, true}) {
    OK(cudaStreamBeginCapture(Streams[0], cudaStreamCaptureModeGlobal));
    Order(0, 1);
    OK(launchIn(Streams[1], Add, 1, Data, 1));
    // The join may lead through another stream.
    Order(1, 2);
    Order(2, 0);
    if (WorksAfterJoin)
      OK(launchIn(Streams[1], Add, 1, Data, 1));
    cudaGraph_t Graph = nullptr;
    FAILS(WorksAfterJoin ? cudaErrorStreamCaptureUnjoined : cudaSuccess,
          cudaStreamEndCapture(Streams[0], &Graph));
    EXPECT((Graph == nullptr) == WorksAfterJoin);
  }
}

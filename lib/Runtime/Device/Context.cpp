#include "Context.h"

#include "Execution/DeviceLaunches.h"
#include "Execution/DeviceLimits.h"
#include "Memory/Allocation.h"
#include "Memory/Commands.h"
#include "Memory/ManagedVariables.h"
#include "Program/Preload.h"
#include "Quirks/PoclSettings.h"
#include "Quirks/RandomState.h"

#include <CL/cl_ext.h>

#include <algorithm>
#include <cstdio>

namespace cu2cl::runtime {

/// As in CUDA.
constexpr cl_context_properties PrintfBytes = 1 << 20;

static void CL_CALLBACK printKernelText(const char *Text, size_t Size, size_t, void *) {
  std::fwrite(Text, 1, Size, stdout);
}

static Owned<cl_context> createContext(const Device &Target) {
  requireHostLayout(Target);
  configurePocl(Target);
  auto Platform = Target.info<cl_platform_id>(CL_DEVICE_PLATFORM);
  std::vector<cl_context_properties> Properties = {
      CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(Platform)};
  // Such a driver prints nothing by itself.
  if (Target.hasExtension("cl_arm_printf"))
    Properties.insert(Properties.end(), {CL_PRINTF_CALLBACK_ARM,
                                         reinterpret_cast<cl_context_properties>(printKernelText),
                                         CL_PRINTF_BUFFERSIZE_ARM, PrintfBytes});
  Properties.push_back(0);
  DriversRandomState WhileOpening;
  return create("open the device", clCreateContext, Properties.data(), 1, &Target.Id, nullptr,
                nullptr);
}

Context::Context(const Device &Target)
    : Handle(createContext(Target)), Target(Target), Memory(handle(), Target),
      Code(handle(), Target), Status(*this),
      Limits{{cudaLimitStackSize, 1024},
             {cudaLimitPrintfFifoSize, Target.info<size_t>(CL_DEVICE_PRINTF_BUFFER_SIZE)},
             {cudaLimitMallocHeapSize, 8 << 20},
             {cudaLimitDevRuntimePendingLaunchCount, DefaultPendingLaunches},
             {cudaLimitMaxL2FetchGranularity, 64},
             {cudaLimitPersistingL2CacheSize, 0}},
      Utility(std::make_unique<Stream>(*this, cudaStreamNonBlocking)) {
  createStream(cudaStreamDefault);
}

std::shared_ptr<Stream> Context::createStream(unsigned Flags) {
  return Streams.emplace_back(std::make_shared<Stream>(*this, Flags));
}

std::shared_ptr<Stream> Context::perThreadStream() {
  std::shared_ptr<Stream> &Own = PerThread[std::this_thread::get_id()];
  if (!Own)
    Own = createStream(cudaStreamDefault);
  return Own;
}

void Context::destroyStream(const std::shared_ptr<Stream> &Doomed) {
  Doomed->finishUnlocked();
  Streams.erase(std::remove(Streams.begin(), Streams.end(), Doomed), Streams.end());
}

void Context::finishStreams() {
  for (const std::shared_ptr<Stream> &Each : Streams)
    Each->finish();
}

void Context::synchronize() {
  // A copy, since other threads can change the list during a wait. The default stream comes last,
  // when there is nothing left for it to join.
  const std::vector<std::shared_ptr<Stream>> All(Streams.rbegin(), Streams.rend());
  for (const std::shared_ptr<Stream> &Each : All)
    Each->finishUnlocked();
  settle();
}

void Context::settle() {
  returnManagedMemoryToHost(*this);
  Status.check();
}

cl_int Context::waitUnlocked(const std::function<cl_int()> &Wait) {
  // Drivers print past the C library's buffer. CUDA prints a kernel's text at this point.
  if (Prints)
    std::fflush(stdout);
  Unlocked Scope;
  return Wait();
}

void Context::failForGood(cudaError_t Code, std::string Reason) {
  StickyError = Code;
  fail(Code, std::move(Reason));
}

void Context::checkExecution(cl_int Result) {
  if (Result != CL_SUCCESS)
    failForGood(cudaErrorIllegalAddress, Target.Name + " stopped with " + describeStatus(Result) +
                                             ", most likely since a kernel used a bad address");
}

DevicePointer Context::heap() {
  if (!Heap) {
    cl_ulong Size = std::max<size_t>(limit(cudaLimitMallocHeapSize), AllocationAlignment);
    Storage Fresh = Memory.allocate(Size);
    initializeMemory(*this, *Fresh, Size, {reinterpret_cast<const char *>(&Size), sizeof Size});
    Heap = Fresh;
  }
  return *Heap;
}

size_t Context::limit(cudaLimit Which) const {
  auto Found = Limits.find(Which);
  require(Found != Limits.end(), cudaErrorUnsupportedLimit);
  return Found->second;
}

void Context::setLimit(cudaLimit Which, size_t Value) {
  if (Value == limit(Which))
    return;
  require(Which != cudaLimitMallocHeapSize || !Heap);
  // The driver's buffer has the size that it has, and cudaDeviceGetLimit tells so.
  if (Which != cudaLimitPrintfFifoSize)
    Limits[Which] = Value;
}

static std::map<int, std::unique_ptr<Context>> &contexts() {
  static auto *ByOrdinal = new std::map<int, std::unique_ptr<Context>>;
  return *ByOrdinal;
}

int &currentOrdinal() {
  thread_local int Ordinal = 0;
  return Ordinal;
}

Context *findContext(const Device &Target) {
  auto Found = contexts().find(Target.Ordinal);
  return Found == contexts().end() ? nullptr : Found->second.get();
}

Context &contextOf(const Device &Target) {
  Context *Found = findContext(Target);
  if (!Found) {
    Found =
        contexts().emplace(Target.Ordinal, std::make_unique<Context>(Target)).first->second.get();
    placeManagedVariables(*Found);
    preloadModules(*Found);
  }
  Found->requireUsable();
  return *Found;
}

Context &currentContext() { return contextOf(deviceAt(currentOrdinal())); }

std::vector<Context *> activeContexts() {
  std::vector<Context *> Active;
  for (auto &Entry : contexts())
    Active.push_back(Entry.second.get());
  return Active;
}

void destroyContext(const Device &Target) { contexts().erase(Target.Ordinal); }

} // namespace cu2cl::runtime

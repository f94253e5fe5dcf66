#include "KernelStatus.h"

#include "Device/Context.h"
#include "Memory/Commands.h"
#include "cu2cl/Abi/Status.h"

#include <algorithm>

namespace cu2cl::runtime {

static Failure describeKernelFailure(cl_uint Status) {
  switch (static_cast<abi::Status>(Status)) {
  case abi::Status::Assertion:
    return {cudaErrorAssert, "failed an assertion"};
  case abi::Status::Trap:
    return {cudaErrorLaunchFailure, "trapped"};
  case abi::Status::HeapExhausted:
    return {cudaErrorLaunchFailure,
            "ran out of heap; enlarge it with cudaDeviceSetLimit(cudaLimitMallocHeapSize, ...)"};
  case abi::Status::RecursionTooDeep:
    return {cudaErrorIllegalAddress, "recursed too deeply"};
  case abi::Status::BadFunctionPointer:
    return {cudaErrorInvalidPc, "called through a bad function pointer"};
  default:
    return {cudaErrorLaunchFailure, "failed with status " + std::to_string(Status)};
  }
}

DevicePointer KernelStatus::word() {
  if (!Word) {
    // Not beside the program's data, where a stray store would pass for a failure.
    Storage Fresh = Owner.Memory.allocateAlone(sizeof(cl_uint), alignof(cl_uint),
                                               std::min(Owner.Target.Memory, MemoryModel::Coarse));
    initializeMemory(Owner, *Fresh, sizeof(cl_uint), {});
    Word = Fresh;
  }
  return *Word;
}

std::string KernelStatus::suspectNames() const {
  std::set<std::string> Sorted;
  for (const KernelInfo *Kernel : Suspects)
    Sorted.insert(Kernel->CudaName);
  std::string Names;
  for (const std::string &Name : Sorted)
    Names += (Names.empty() ? "'" : " or '") + Name + "'";
  return Names;
}

std::function<cudaError_t()> KernelStatus::sample(Stream &Reader) {
  auto Status = std::make_shared<cl_uint>(0);
  if (!Suspects.empty())
    enqueueLinearCopy(Reader.submit(), hostPointer(Status.get()), *Word, sizeof *Status);
  return [Status] { return *Status ? describeKernelFailure(*Status).Code : cudaSuccess; };
}

void KernelStatus::check() {
  if (Suspects.empty())
    return;
  cl_uint Status = 0;
  readNow(Owner, &Status, *Word, sizeof Status);
  if (Status != 0) {
    Failure Why = describeKernelFailure(Status);
    Owner.failForGood(Why.Code, "kernel " + suspectNames() + " " + Why.Reason);
  }
  const auto &Streams = Owner.streams();
  if (std::none_of(Streams.begin(), Streams.end(), [](auto &Each) { return Each->isBusy(); }))
    Suspects.clear();
}

} // namespace cu2cl::runtime

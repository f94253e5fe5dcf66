// A grid's launches run after it, in the order of their making and the tail launches last, each
// with its own descendants before the next. That is an order that any streams and events allow.

#include "DeviceLaunches.h"

#include "Device/Context.h"
#include "Memory/Commands.h"
#include "cu2cl/launch_queue.h"

#include <algorithm>
#include <cstring>

namespace cu2cl::runtime {
namespace {

constexpr size_t Unit = cu2cl_launch_unit;

struct Pending {
  /// Of the kernel that queued it.
  Module *Home;
  cu2cl_queued_launch Header;
  std::string Arguments;
};

[[noreturn]] void failAsDamaged(Context &Owner) {
  Owner.failForGood(cudaErrorIllegalAddress, "a kernel has overwritten its queue of launches");
}

class Family {
public:
  Family(Stream &Target, KernelStarter Start)
      : Target(Target), Owner(Target.context()), Start(Start), Empty(emptyQueue()),
        Queue(Owner.Memory.allocate((size_t(Empty.mostUnits) + 1) * Unit)), Guard(Target) {}

  void runAll(const Launch &First) {
    run(First);
    while (!Stack.empty()) {
      Pending Next = std::move(Stack.back());
      Stack.pop_back();
      try {
        Next.Header.kernel == cu2cl_queued_copy || Next.Header.kernel == cu2cl_queued_fill
            ? transfer(Next)
            : launch(Next);
      } catch (const Failure &Error) {
        // The thread that would have been told has ended.
        Owner.failForGood(Owner.isUsable() ? cudaErrorLaunchFailure : Error.Code, Error.Reason);
      }
    }
  }

private:
  /// In CUDA, launches end while their parent makes more. So only a limit that the program has set
  /// is kept to.
  cu2cl_launch_queue emptyQueue() const {
    constexpr size_t FewestUnits = 1 << 17, MostUnits = 1 << 24, UnitsEach = 4;
    size_t Limit = std::min(Owner.limit(cudaLimitDevRuntimePendingLaunchCount), MostUnits);
    cu2cl_launch_queue Header = {};
    Header.mostUnits = std::clamp(Limit * UnitsEach, FewestUnits, MostUnits);
    Header.mostLaunches = Limit == DefaultPendingLaunches ? Header.mostUnits : Limit;
    Header.device = Owner.Target.Ordinal;
    return Header;
  }

  void run(const Launch &Operation) {
    if (!Operation.Target.Info.takes(ParameterKind::LaunchQueue))
      return Start(Target, Operation, {});
    enqueueLinearCopy(Target.submit(), *Queue, hostPointer(&Empty), sizeof Empty);
    Start(Target, Operation, *Queue);
    collect(Operation.Target);
  }

  void collect(const Kernel &Parent) {
    // Most queues are short, and come in one read.
    constexpr size_t FirstUnits = 64;
    std::string Bytes(FirstUnits * Unit, '\0');
    enqueueLinearCopy(Target.submit(), hostPointer(Bytes.data()), *Queue, Bytes.size());
    Target.finish();
    Owner.Status.check();
    cu2cl_launch_queue Left;
    std::memcpy(&Left, Bytes.data(), sizeof Left);
    if (Left.lost)
      reportLoss(Parent.Info, Left);
    if (size_t Units = std::min(Left.units, Empty.mostUnits) + 1; Units > FirstUnits) {
      Bytes.resize(Units * Unit);
      readNow(Owner, Bytes.data(), *Queue, Bytes.size());
    }

    size_t First = Stack.size(), Offset = Unit;
    for (unsigned Count = Left.launches - Left.lost; Count > 0; --Count) {
      Pending Next = {&Parent.Home, {}, {}};
      if (Offset < Bytes.size())
        std::memcpy(&Next.Header, &Bytes[Offset], sizeof Next.Header);
      size_t Size = Next.Header.units * Unit;
      if (Size == 0 || Offset + Size > Bytes.size())
        failAsDamaged(Owner);
      Next.Arguments = Bytes.substr(Offset + Unit, Size - Unit);
      Offset += Size;
      Stack.push_back(std::move(Next));
    }
    auto Own = Stack.begin() + First;
    std::stable_partition(Own, Stack.end(), [](const Pending &P) { return !P.Header.isTail; });
    std::reverse(Own, Stack.end());
  }

  void reportLoss(const KernelInfo &Parent, const cu2cl_launch_queue &Left) {
    std::string Message = "kernel '" + Parent.CudaName +
                          "' made more launches than its queue holds; enlarge that with "
                          "cudaDeviceSetLimit(cudaLimitDevRuntimePendingLaunchCount, ...)";
    if (!Left.noticed)
      Owner.failForGood(cudaErrorLaunchPendingCountExceeded, Message);
    warn(Message);
  }

  /// Memory may have brought the number from another module.
  static Kernel findChild(const Pending &Next) {
    auto In = [&](const Module &Home) -> const KernelInfo * {
      if (Home.Contents && !Home.Unloaded && Next.Header.kernel)
        for (const KernelInfo &Info : Home.Contents->Kernels)
          if (Info.LaunchId == Next.Header.kernel)
            return &Info;
      return nullptr;
    };
    if (const KernelInfo *Info = In(*Next.Home))
      return {*Next.Home, *Info};
    for (Module &Other : allModules())
      if (const KernelInfo *Info = In(Other))
        return {Other, *Info};
    return findKernel(reinterpret_cast<const void *>(Next.Header.kernel));
  }

  void launch(Pending &Next) {
    Kernel Child = findChild(Next);
    std::vector<void *> Addresses;
    size_t Offset = 0;
    for (const ParameterInfo &Parameter : Child.Info.Parameters) {
      if (!Parameter.isArgument())
        break;
      if (Parameter.CudaType)
        Offset = alignUp(Offset, Child.Home.manifest().Types[*Parameter.CudaType].Alignment);
      if (!Parameter.CudaType || Offset + Parameter.Size > Next.Arguments.size())
        fail(cudaErrorLaunchFailure,
             "a kernel launched '" + Child.Info.CudaName + "' with other arguments than it takes");
      Addresses.push_back(&Next.Arguments[Offset]);
      if (Parameter.Kind == ParameterKind::Pointer)
        requireGlobal(Addresses.back(), Child.Info);
      Offset += Parameter.Size;
    }
    const auto &[X, Y, Z] = Next.Header.grid;
    const auto &[Width, Height, Depth] = Next.Header.block;
    run({Child,
         dim3(X, Y, Z),
         dim3(Width, Height, Depth),
         Next.Header.sharedBytes,
         Addresses.data(),
         {},
         Launch::Origin::Device});
  }

  /// Any other pointer has its space in the top four bits.
  static void requireGlobal(const void *Argument, const KernelInfo &Child) {
    int64_t Address = 0;
    std::memcpy(&Address, Argument, sizeof Address);
    if (Address >> 61 > 0)
      fail(cudaErrorLaunchFailure,
           "a kernel gave '" + Child.CudaName + "' a pointer that is not to global memory");
  }

  void transfer(const Pending &Next) {
    cu2cl_queued_transfer Asked;
    if (Next.Arguments.size() < sizeof Asked)
      failAsDamaged(Owner);
    std::memcpy(&Asked, Next.Arguments.data(), sizeof Asked);
    if (Asked.bytes == 0)
      return;
    // The commands ask of a block only whether it is SVM, as all that a kernel can name here is.
    DevicePointer To = {Queue->Parent, reinterpret_cast<char *>(Asked.to)};
    auto Enqueue = [&] {
      if (Next.Header.kernel == cu2cl_queued_copy)
        enqueueLinearCopy(Target.submit(), To, hostPointer(reinterpret_cast<void *>(Asked.from)),
                          Asked.bytes);
      else
        enqueueLinearFill(Target.submit(), To, Asked.from * 0x01010101, Asked.bytes);
    };
    std::vector<Mirror *> Mirrors;
    for (Allocation *Each : mirroredAllocations(Owner))
      Mirrors.push_back(&Each->mirrorIn(Owner));
    runOnMirrors(Target, Mirrors, Enqueue);
  }

  Stream &Target;
  Context &Owner;
  KernelStarter Start;
  const cu2cl_launch_queue Empty;
  Storage Queue;
  DrainOnExit Guard;
  /// The last is the next to run.
  std::vector<Pending> Stack;
};

} // namespace

void runWithDescendants(Stream &Target, const Launch &Operation, KernelStarter Start) {
  Family(Target, Start).runAll(Operation);
}

} // namespace cu2cl::runtime

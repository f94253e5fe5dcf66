#include "Transfer.h"

#include "Allocation.h"
#include "Commands.h"
#include "Device/Context.h"
#include "Images.h"

#include <cstring>

namespace cu2cl::runtime {
namespace {

/// Up to this size, pageable memory is copied aside so that an asynchronous copy need not wait.
constexpr size_t MaxStagedBytes = 1 << 20;

bool isEmpty(cudaExtent Extent) { return !Extent.width || !Extent.height || !Extent.depth; }

/// One side of a transfer, checked against its allocation.
struct Side {
  Side(const Region &Where, cudaExtent Extent, bool MustBeKnown) : Where(Where) {
    require(Where.Address != nullptr);
    require(Extent.height == 1 || Extent.width <= Where.RowPitch, cudaErrorInvalidPitchValue);
    require(Extent.depth == 1 || Extent.height * Where.RowPitch <= Where.SlicePitch);
    Allocation *Found = findAllocation(Where.Address);
    if (Found && Found->holds(Where.Address, span(Extent)))
      Memory = Found->shared_from_this();
    // What follows registered memory is the program's too.
    else
      require(!MustBeKnown && (!Found || Found->Kind == MemoryKind::Registered));
  }

  /// From the first byte to the last, or SIZE_MAX.
  size_t span(cudaExtent Extent) const {
    size_t Slices = 0, Lines = 0, Total = 0;
    bool Overflow = __builtin_mul_overflow(Extent.depth - 1, Where.SlicePitch, &Slices) ||
                    __builtin_mul_overflow(Extent.height - 1, Where.RowPitch, &Lines) ||
                    __builtin_add_overflow(Slices, Lines, &Total) ||
                    __builtin_add_overflow(Total, Extent.width, &Total);
    return Overflow ? SIZE_MAX : Total;
  }

  bool isOnDevice() const { return Memory && !Memory->isHostMemory(); }
  bool isPageable() const { return !Memory; }
  bool isOnOtherDevice(const Stream &Target) const {
    return isOnDevice() && Memory->Owner != &Target.context();
  }
  bool isVisibleToHost() const { return !isOnDevice() || Memory->TakesTurns; }

  void expectWrite(Stream &Target) const {
    if (Memory && Memory->AsImages)
      Memory->AsImages->expectWrite(Target);
  }

  Rows slice(size_t Index) const {
    DevicePointer Start =
        isOnDevice() ? Memory->acquire(Where.Address) : hostPointer(Where.Address);
    return {Start + Index * Where.SlicePitch, Where.RowPitch};
  }

  Region Where;
  AllocationPtr Memory;
};

/// Merges the slices, and then the rows, if they follow each other without a gap on both sides.
cudaExtent merge(cudaExtent Extent, const Region &A, const Region &B) {
  if (A.SlicePitch == A.RowPitch * Extent.height && B.SlicePitch == B.RowPitch * Extent.height)
    Extent = {Extent.width, Extent.height * Extent.depth, 1};
  if (A.RowPitch == Extent.width && B.RowPitch == Extent.width)
    Extent = {Extent.width * Extent.height, 1, Extent.depth};
  return Extent;
}

/// Waits until the host may act as the next command of the stream.
void waitForTurn(Stream &Target) {
  Target.submit();
  Target.finishUnlocked();
}

template <class Function> void forEachRow(cudaExtent Extent, const Function &Visit) {
  for (size_t Z = 0; Z < Extent.depth; ++Z)
    for (size_t Y = 0; Y < Extent.height; ++Y)
      Visit([=](const Side &Of) { return (Of.slice(Z).Start + Y * Of.Where.RowPitch).Address; });
}

void enqueueBoxCopy(cl_command_queue Queue, const Side &To, const Side &From, cudaExtent Extent) {
  for (size_t Z = 0; Z < Extent.depth; ++Z) {
    if (Extent.height == 1)
      enqueueLinearCopy(Queue, To.slice(Z).Start, From.slice(Z).Start, Extent.width);
    else
      enqueueRectangleCopy(Queue, To.slice(Z), From.slice(Z), Extent.width, Extent.height);
  }
}

/// Copies on the default stream of the one device that is involved, if any, and waits.
void copyOutsideStream(const Side &To, const Side &From, cudaExtent Extent) {
  if (!To.isOnDevice() && !From.isOnDevice())
    return forEachRow(Extent, [&](auto Row) { std::memmove(Row(To), Row(From), Extent.width); });
  Context &Owner = *(To.isOnDevice() ? To : From).Memory->Owner;
  Owner.requireUsable();
  enqueueBoxCopy(Owner.defaultStream()->submit(), To, From, Extent);
  Owner.defaultStream()->finishUnlocked();
  Owner.settle();
}

void copyBetweenDevices(const Side &To, const Side &From, cudaExtent Extent) {
  std::vector<char> Bytes(Extent.width * Extent.height * Extent.depth);
  Side Between({Bytes.data(), Extent.width, Extent.width * Extent.height}, Extent, false);
  copyOutsideStream(Between, From, Extent);
  copyOutsideStream(To, Between, Extent);
}

void stageCopy(Stream &Target, const Side &To, const Side &From, size_t Size) {
  auto Bytes = std::make_shared<std::string>(static_cast<const char *>(From.Where.Address), Size);
  cl_event Done = nullptr;
  enqueueLinearCopy(Target.submit(), To.slice(0).Start, hostPointer(Bytes->data()), Size, &Done);
  Target.flush();
  Target.keepUntil(Owned<cl_event>(Done), Bytes, Size);
}

void endTransfer(Stream &Target, bool Wait, Timing When) {
  if (!Wait)
    return Target.flush();
  Target.finishUnlocked();
  if (When == Timing::Synchronous)
    Target.context().settle();
}

} // namespace

void run(Stream &Target, const Copy &Operation, Timing When) {
  auto Kind = static_cast<unsigned>(Operation.Kind);
  require(Kind <= cudaMemcpyDefault, cudaErrorInvalidMemcpyDirection);
  if (isEmpty(Operation.Extent))
    return;
  bool BothOnDevice = Kind == cudaMemcpyDeviceToDevice;
  Side To(Operation.To, Operation.Extent, BothOnDevice || Kind == cudaMemcpyHostToDevice);
  Side From(Operation.From, Operation.Extent, BothOnDevice || Kind == cudaMemcpyDeviceToHost);
  cudaExtent Extent = merge(Operation.Extent, Operation.To, Operation.From);
  To.expectWrite(Target);

  bool OnHost = !To.isOnDevice() && !From.isOnDevice();
  if (OnHost || To.isOnOtherDevice(Target) || From.isOnOtherDevice(Target)) {
    waitForTurn(Target);
    if (To.isOnDevice() && From.isOnDevice())
      copyBetweenDevices(To, From, Extent);
    else
      copyOutsideStream(To, From, Extent);
    return endTransfer(Target, true, When);
  }

  bool Small = Extent.width <= MaxStagedBytes && Extent.height == 1 && Extent.depth == 1;
  if (When == Timing::Asynchronous && From.isPageable() && Small)
    return stageCopy(Target, To, From, Extent.width);
  enqueueBoxCopy(Target.submit(), To, From, Extent);
  bool Wait = When == Timing::Synchronous ? To.isVisibleToHost() || From.isVisibleToHost()
                                          : To.isPageable() || From.isPageable();
  endTransfer(Target, Wait, When);
}

void run(Stream &Target, const Fill &Operation, Timing When) {
  if (isEmpty(Operation.Extent))
    return;
  Side To(Operation.To, Operation.Extent, true);
  cudaExtent Extent = merge(Operation.Extent, Operation.To, Operation.To);
  To.expectWrite(Target);

  if (!To.isOnDevice()) {
    waitForTurn(Target);
    const auto *Bytes = reinterpret_cast<const char *>(&Operation.Pattern);
    forEachRow(Extent, [&](auto Row) {
      for (char *Next = Row(To), *End = Next + Extent.width; Next != End; ++Next)
        *Next = Bytes[addressOf(Next) % sizeof Operation.Pattern];
    });
    return endTransfer(Target, true, When);
  }
  if (To.isOnOtherDevice(Target)) {
    waitForTurn(Target);
    Stream &Owners = *To.Memory->Owner->defaultStream();
    run(Owners, Operation, When);
    return endTransfer(Owners, true, Timing::Synchronous);
  }

  cl_command_queue Queue = Target.submit();
  for (size_t Z = 0; Z < Extent.depth; ++Z) {
    if (Extent.height == 1)
      enqueueLinearFill(Queue, To.slice(Z).Start, Operation.Pattern, Extent.width);
    else
      enqueueRectangleFill(Queue, To.slice(Z), Operation.Pattern, Extent.width, Extent.height);
  }
  endTransfer(Target, When == Timing::Synchronous && To.isVisibleToHost(), When);
}

} // namespace cu2cl::runtime

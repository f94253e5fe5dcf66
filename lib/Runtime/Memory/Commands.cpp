#include "Commands.h"

#include "Device/Context.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace cu2cl::runtime {
namespace {

using Triple = std::array<size_t, 3>;

/// On NVIDIA a fill with 16-byte elements is 8 times as fast as one with bytes.
constexpr size_t WideElement = 16;

cl_int copyLinear(cl_command_queue Queue, DevicePointer To, DevicePointer From, size_t Size,
                  cl_event *Done) {
  if ((To.Parent ? To : From).Parent->isSvm())
    return clEnqueueSVMMemcpy(Queue, CL_FALSE, To.Address, From.Address, Size, 0, nullptr, Done);
  if (!From.Parent)
    return clEnqueueWriteBuffer(Queue, To.Parent->buffer(), CL_FALSE, To.offset(), Size,
                                From.Address, 0, nullptr, Done);
  if (!To.Parent)
    return clEnqueueReadBuffer(Queue, From.Parent->buffer(), CL_FALSE, From.offset(), Size,
                               To.Address, 0, nullptr, Done);
  return clEnqueueCopyBuffer(Queue, From.Parent->buffer(), To.Parent->buffer(), From.offset(),
                             To.offset(), Size, 0, nullptr, Done);
}

Triple originOf(const Rows &Side) {
  size_t Offset = Side.Start.Parent ? Side.Start.offset() : 0;
  return {Offset % Side.Pitch, Offset / Side.Pitch, 0};
}

cl_int copyRectangle(cl_command_queue Queue, Rows To, Rows From, size_t Width, size_t Height) {
  Triple Region = {Width, Height, 1}, ToOrigin = originOf(To), FromOrigin = originOf(From);
  if (!From.Start.Parent)
    return clEnqueueWriteBufferRect(Queue, To.Start.Parent->buffer(), CL_FALSE, ToOrigin.data(),
                                    FromOrigin.data(), Region.data(), To.Pitch, 0, From.Pitch, 0,
                                    From.Start.Address, 0, nullptr, nullptr);
  if (!To.Start.Parent)
    return clEnqueueReadBufferRect(Queue, From.Start.Parent->buffer(), CL_FALSE, FromOrigin.data(),
                                   ToOrigin.data(), Region.data(), From.Pitch, 0, To.Pitch, 0,
                                   To.Start.Address, 0, nullptr, nullptr);
  return clEnqueueCopyBufferRect(Queue, From.Start.Parent->buffer(), To.Start.Parent->buffer(),
                                 FromOrigin.data(), ToOrigin.data(), Region.data(), From.Pitch, 0,
                                 To.Pitch, 0, 0, nullptr, nullptr);
}

/// `To` and `Size` are multiples of `Element`.
void fillElements(cl_command_queue Queue, DevicePointer To, uint32_t Pattern, size_t Element,
                  size_t Size) {
  if (Size == 0)
    return;
  const uint32_t Words[] = {Pattern, Pattern, Pattern, Pattern, Pattern};
  alignas(WideElement) char Bytes[WideElement];
  std::memcpy(Bytes, reinterpret_cast<const char *>(Words) + addressOf(To.Address) % 4,
              sizeof Bytes);
  check(To.Parent->isSvm()
            ? clEnqueueSVMMemFill(Queue, To.Address, Bytes, Element, Size, 0, nullptr, nullptr)
            : clEnqueueFillBuffer(Queue, To.Parent->buffer(), Bytes, Element, To.offset(), Size, 0,
                                  nullptr, nullptr),
        "fill memory");
}

void fillWithWidestElement(cl_command_queue Queue, DevicePointer To, uint32_t Pattern,
                           size_t Size) {
  size_t Element = WideElement;
  while ((addressOf(To.Address) | Size) % Element != 0)
    Element /= 2;
  fillElements(Queue, To, Pattern, Element, Size);
}

} // namespace

std::shared_ptr<Block> temporaryBuffer(cl_command_queue Queue, size_t Size) {
  auto Handle = query<cl_context>(clGetCommandQueueInfo, Queue, CL_QUEUE_CONTEXT);
  std::shared_ptr<Block> Buffer = Block::allocate(Handle, Size, MemoryModel::Buffers);
  require(Buffer != nullptr, cudaErrorMemoryAllocation);
  return Buffer;
}

void enqueueLinearCopy(cl_command_queue Queue, DevicePointer To, DevicePointer From, size_t Size,
                       cl_event *Done) {
  bool Overlap = To.Parent == From.Parent &&
                 std::max(To.offset(), From.offset()) - std::min(To.offset(), From.offset()) < Size;
  // CUDA leaves the result open but does not refuse, as OpenCL does.
  if (Overlap) {
    std::shared_ptr<Block> Spare = temporaryBuffer(Queue, Size);
    cl_mem Both = To.Parent->buffer();
    check(clEnqueueCopyBuffer(Queue, Both, Spare->buffer(), From.offset(), 0, Size, 0, nullptr,
                              nullptr),
          "copy memory");
    check(clEnqueueCopyBuffer(Queue, Spare->buffer(), Both, 0, To.offset(), Size, 0, nullptr, Done),
          "copy memory");
    return;
  }
  check(copyLinear(Queue, To, From, Size, Done), "copy memory");
}

void enqueueRectangleCopy(cl_command_queue Queue, Rows To, Rows From, size_t Width, size_t Height) {
  // Within one buffer OpenCL wants equal pitches.
  if (To.Start.Parent == From.Start.Parent) {
    std::shared_ptr<Block> Spare = temporaryBuffer(Queue, Width * Height);
    Rows Between = {{Spare.get(), Spare->base()}, Width};
    check(copyRectangle(Queue, Between, From, Width, Height), "copy a rectangle");
    check(copyRectangle(Queue, To, Between, Width, Height), "copy a rectangle");
    return;
  }
  check(copyRectangle(Queue, To, From, Width, Height), "copy a rectangle");
}

void enqueueLinearFill(cl_command_queue Queue, DevicePointer To, uint32_t Pattern, size_t Size) {
  constexpr size_t WorthSplitting = 1 << 20;
  if (Size < WorthSplitting)
    return fillWithWidestElement(Queue, To, Pattern, Size);
  size_t Head = alignUp(addressOf(To.Address), WideElement) - addressOf(To.Address);
  size_t Tail = (Size - Head) % WideElement;
  fillWithWidestElement(Queue, To, Pattern, Head);
  fillWithWidestElement(Queue, To + Head, Pattern, Size - Head - Tail);
  fillWithWidestElement(Queue, To + (Size - Tail), Pattern, Tail);
}

void enqueueRectangleFill(cl_command_queue Queue, Rows To, uint32_t Pattern, size_t Width,
                          size_t Height) {
  // Two commands, where a fill of each row would take thousands.
  std::shared_ptr<Block> Spare = temporaryBuffer(Queue, Width * Height);
  DevicePointer Filled = {Spare.get(), Spare->base()};
  enqueueLinearFill(Queue, Filled, Pattern, Width * Height);
  enqueueRectangleCopy(Queue, To, {Filled, Width}, Width, Height);
}

void readNow(Context &Owner, void *To, DevicePointer From, size_t Size) {
  enqueueLinearCopy(Owner.utilityStream().submit(), hostPointer(To), From, Size);
  Owner.utilityStream().finish();
}

void writeNow(Context &Owner, DevicePointer To, const void *From, size_t Size) {
  enqueueLinearCopy(Owner.utilityStream().submit(), To, hostPointer(From), Size);
  Owner.utilityStream().finish();
}

void initializeMemory(Context &Owner, DevicePointer To, size_t Size, std::string_view FirstBytes) {
  Stream &Utility = Owner.utilityStream();
  enqueueLinearFill(Utility.submit(), To + FirstBytes.size(), 0, Size - FirstBytes.size());
  if (!FirstBytes.empty())
    enqueueLinearCopy(Utility.submit(), To, hostPointer(FirstBytes.data()), FirstBytes.size());
  Utility.finish();
}

} // namespace cu2cl::runtime

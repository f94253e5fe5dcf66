#include "Images.h"

#include "Commands.h"
#include "Device/Context.h"

#include <algorithm>

namespace cu2cl::runtime {
namespace {

constexpr size_t Origin[3] = {};

/// A program that binds a texture to ever new parts of its memory must not pile up images.
constexpr size_t MostViews = 8;

/// With memory of its own.
std::shared_ptr<ImageView> separateView(Context &User, const ImageLayout &Layout, bool IsSpare,
                                        const std::string &Subject) {
  auto View = std::make_shared<ImageView>(ImageView{Layout, User.handle(), IsSpare});
  cl_int Status = CL_SUCCESS;
  auto Attempt = [&](const ImageLayout &Stored) {
    if (Layout.Shape == abi::ImageShape::Buffer)
      View->Texels = create("make a buffer", clCreateBuffer, User.handle(), CL_MEM_READ_WRITE,
                            Stored.rowBytes(), nullptr);
    View->Image = createImage(User.handle(), Stored, View->Texels.get(), Status);
  };
  Attempt(Layout);
  // OpenCL promises no format of two channels.
  View->IsWidened = !View->Image && Layout.Order == CL_RG;
  if (View->IsWidened) {
    ImageLayout Wide = Layout;
    Wide.Order = CL_RGBA;
    Wide.TexelBytes *= 2;
    Attempt(Wide);
  }
  require(Status != CL_MEM_OBJECT_ALLOCATION_FAILURE, cudaErrorMemoryAllocation);
  if (!View->Image)
    refuseAsImage(Subject, User.Target.Name + " takes none of its size and format (" +
                               describeStatus(Status) + ")");
  return View;
}

/// NVIDIA's driver refuses copies between a buffer and an array of lines.
void copyThroughHost(Stream &Target, DevicePointer Packed, size_t Size, const ImageView &View,
                     bool IntoImage) {
  std::vector<char> Bytes(Size);
  cl_command_queue Queue = Target.queue();
  cl_mem Buffer = Packed.Parent->buffer(), Image = View.Image.get();
  const size_t *Region = View.Layout.Region.data();
  const char *Action = "copy an image";
  if (IntoImage) {
    check(clEnqueueReadBuffer(Queue, Buffer, CL_TRUE, Packed.offset(), Size, Bytes.data(), 0,
                              nullptr, nullptr),
          Action);
    check(clEnqueueWriteImage(Queue, Image, CL_TRUE, Origin, Region, 0, 0, Bytes.data(), 0, nullptr,
                              nullptr),
          Action);
  } else {
    check(clEnqueueReadImage(Queue, Image, CL_TRUE, Origin, Region, 0, 0, Bytes.data(), 0, nullptr,
                             nullptr),
          Action);
    check(clEnqueueWriteBuffer(Queue, Buffer, CL_TRUE, Packed.offset(), Size, Bytes.data(), 0,
                               nullptr, nullptr),
          Action);
  }
}

std::vector<Stream *> otherBusyStreams(const Stream &Target) {
  std::vector<Stream *> Busy;
  for (const std::shared_ptr<Stream> &Other : Target.context().streams())
    if (Other.get() != &Target && Other->isBusy())
      Busy.push_back(Other.get());
  return Busy;
}

} // namespace

Images &Images::of(Allocation &Memory) {
  if (!Memory.AsImages)
    Memory.AsImages = std::make_shared<Images>(Memory);
  return *Memory.AsImages;
}

DevicePointer Images::placeOf(const ImageLayout &Layout) {
  return Memory.Memory ? Memory.acquire(Layout.Data) : hostPointer(Layout.Data);
}

std::shared_ptr<ImageView> Images::createView(Context &User, const ImageLayout &Layout,
                                              bool IsSpare, const std::string &Subject) {
  DevicePointer Start = placeOf(Layout);
  // NVIDIA's driver makes an image over SVM, or over a misaligned part, and then refuses the
  // launch.
  size_t Alignment = User.Target.info<cl_uint>(CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8;
  if (Layout.Shape != abi::ImageShape::Buffer || IsSpare || !Start.Parent ||
      Start.Parent->isSvm() || Start.offset() % Alignment != 0)
    return separateView(User, Layout, IsSpare, Subject);
  auto View = std::make_shared<ImageView>(ImageView{Layout, User.handle(), IsSpare});
  cl_buffer_region Part{Start.offset(), Layout.rowBytes()};
  cl_int Status = CL_SUCCESS;
  if (Part.origin)
    View->Texels.reset(clCreateSubBuffer(Start.Parent->buffer(), CL_MEM_READ_ONLY,
                                         CL_BUFFER_CREATE_TYPE_REGION, &Part, &Status));
  if (Status == CL_SUCCESS)
    View->Image = createImage(User.handle(), Layout,
                              Part.origin ? View->Texels.get() : Start.Parent->buffer(), Status);
  View->SharesMemory = true;
  return View->Image ? View : separateView(User, Layout, IsSpare, Subject);
}

std::shared_ptr<ImageView> Images::view(Stream &Target, const ImageLayout &Layout, bool IsSpare,
                                        const std::string &Subject) {
  auto Found = std::find_if(Views.begin(), Views.end(), [&](const auto &View) {
    return View->Layout == Layout && View->IsSpare == IsSpare &&
           View->User == Target.context().handle();
  });
  if (Found == Views.end())
    Views.push_front(createView(Target.context(), Layout, IsSpare, Subject));
  else
    Views.splice(Views.begin(), Views, Found);
  Views.resize(std::min(Views.size(), MostViews));
  ImageView &View = *Views.front();
  if (View.SharesMemory)
    return Views.front();
  awaitCopies(Target);
  if (!View.Version || View.Version != version()) {
    // Another stream may be about to make a change that is counted already.
    bool StaysRight = otherBusyStreams(Target).empty();
    copy(Target, View, /*IntoImage=*/true);
    View.Version = StaysRight ? version() : std::nullopt;
  }
  return Views.front();
}

std::optional<uint64_t> Images::version() const {
  if (Memory.IsArray)
    return Writes + (Memory.HasSurface ? BlindLaunches : 0);
  if (Memory.Kind != MemoryKind::Device || HasForeignWriters)
    return std::nullopt;
  return Writes + BlindLaunches + Memory.Memory->Parent->Launches;
}

void Images::copyBack(Stream &Target, ImageView &Written) {
  copy(Target, Written, /*IntoImage=*/false);
  ++Writes;
  Written.Version = version();
}

void Images::expectWrite(Stream &Target) {
  ++Writes;
  awaitCopies(Target);
}

void Images::awaitCopies(Stream &Target) {
  if (!LastCopy)
    return;
  auto Queue = query<cl_command_queue>(clGetEventInfo, LastCopy.get(), CL_EVENT_COMMAND_QUEUE);
  if (Queue == Target.queue())
    return;
  if (hasEnded(LastCopy.get()))
    LastCopy.reset();
  else if (query<cl_context>(clGetEventInfo, LastCopy.get(), CL_EVENT_CONTEXT) ==
           Target.context().handle())
    Target.waitFor(LastCopy.get());
}

/// OpenCL copies between an image and a buffer only if that has the image's texels without gaps.
void Images::copy(Stream &Target, ImageView &View, bool IntoImage) {
  struct Repacking {
    Rows Near, Far;
    size_t Width, Height;
  };
  const ImageLayout &Layout = View.Layout;
  std::vector<Repacking> Steps;
  std::vector<std::shared_ptr<Block>> Buffers;
  DevicePointer Packed = placeOf(Layout);
  size_t Bytes = Layout.rowBytes() * Layout.rows();
  auto Repack = [&](size_t Pitch, size_t NewPitch, size_t Width, size_t Height) {
    Bytes = NewPitch * Height;
    Block &Next = *Buffers.emplace_back(temporaryBuffer(Target.queue(), Bytes));
    Steps.push_back({{Packed, Pitch}, {{&Next, Next.base()}, NewPitch}, Width, Height});
    Packed = Steps.back().Far.Start;
  };
  if (Layout.Pitch != Layout.rowBytes() || !Packed.Parent)
    Repack(Layout.Pitch, Layout.rowBytes(), Layout.rowBytes(), Layout.rows());
  if (size_t Texel = Layout.TexelBytes; View.IsWidened)
    Repack(Texel, 2 * Texel, Texel, Bytes / Texel);

  cl_command_queue Queue = Target.submit();
  cl_mem Buffer = Packed.Parent->buffer(), Image = View.Image.get();
  const size_t *Region = Layout.Region.data();
  for (auto Step = Steps.begin(); IntoImage && Step != Steps.end(); ++Step)
    enqueueRectangleCopy(Queue, Step->Far, Step->Near, Step->Width, Step->Height);
  if (Layout.Shape == abi::ImageShape::LineArray) {
    copyThroughHost(Target, Packed, Bytes, View, IntoImage);
  } else if (IntoImage) {
    check(View.Texels ? clEnqueueCopyBuffer(Queue, Buffer, View.Texels.get(), Packed.offset(), 0,
                                            Bytes, 0, nullptr, nullptr)
                      : clEnqueueCopyBufferToImage(Queue, Buffer, Image, Packed.offset(), Origin,
                                                   Region, 0, nullptr, nullptr),
          "copy to an image");
  } else {
    check(clEnqueueCopyImageToBuffer(Queue, Image, Buffer, Origin, Region, Packed.offset(), 0,
                                     nullptr, nullptr),
          "copy from an image");
  }
  for (auto Step = Steps.rbegin(); !IntoImage && Step != Steps.rend(); ++Step)
    enqueueRectangleCopy(Queue, Step->Near, Step->Far, Step->Width, Step->Height);
  LastCopy = Target.mark();
}

cl_sampler Images::sampler(const Context &User, SamplerModes Modes) {
  Owned<cl_sampler> &Known = Samplers[{User.handle(), Modes}];
  if (!Known)
    Known = createSampler(User, Modes);
  return Known.get();
}

void awaitOtherStreams(Stream &Target) {
  for (Stream *Other : otherBusyStreams(Target))
    Target.waitFor(Other->mark().get());
}

std::shared_ptr<ImageView> emptyView(Stream &Target, const ImageLayout &Layout,
                                     const std::string &Subject) {
  static const cl_uint Zeros[4] = {};
  std::shared_ptr<ImageView> View = separateView(Target.context(), Layout, false, Subject);
  cl_command_queue Queue = Target.submit();
  check(View->Texels ? clEnqueueWriteBuffer(Queue, View->Texels.get(), CL_FALSE, 0,
                                            Layout.TexelBytes, Zeros, 0, nullptr, nullptr)
                     : clEnqueueWriteImage(Queue, View->Image.get(), CL_FALSE, Origin,
                                           Layout.Region.data(), 0, 0, Zeros, 0, nullptr, nullptr),
        "clear an image");
  return View;
}

Owned<cl_sampler> createSampler(const Context &User, SamplerModes Modes) {
  auto [IsNormalized, Address, Filter] = Modes;
  return create("make a sampler", clCreateSampler, User.handle(), IsNormalized, Address, Filter);
}

} // namespace cu2cl::runtime

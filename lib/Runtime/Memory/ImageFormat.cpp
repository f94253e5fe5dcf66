#include "ImageFormat.h"

#include "Failure.h"

#include <algorithm>

namespace cu2cl::runtime {
namespace {

using abi::ChannelKind;

cl_channel_type exactType(ChannelKind Kind, size_t Bits) {
  if (Kind == ChannelKind::Float)
    return Bits == 16 ? CL_HALF_FLOAT : CL_FLOAT;
  if (Kind == ChannelKind::Signed)
    return Bits == 8 ? CL_SIGNED_INT8 : Bits == 16 ? CL_SIGNED_INT16 : CL_SIGNED_INT32;
  return Bits == 8 ? CL_UNSIGNED_INT8 : Bits == 16 ? CL_UNSIGNED_INT16 : CL_UNSIGNED_INT32;
}

/// A fetch widens a channel to 32 bits, which the kernel takes as its own type. 0 if none does so.
cl_channel_type fetchedType(const cu2cl_texture &Texture, const abi::ImageUse &Use) {
  auto Bits = static_cast<size_t>(Texture.channelBits);
  bool IsSigned = Texture.channelKind == cudaChannelFormatKindSigned;
  bool IsFloat = Texture.channelKind == cudaChannelFormatKindFloat;
  bool WantsFloat = Use.Kind == ChannelKind::Float;
  if (Texture.readMode == cudaReadModeNormalizedFloat && WantsFloat)
    return Bits == 8 ? (IsSigned ? CL_SNORM_INT8 : CL_UNORM_INT8)
                     : (IsSigned ? CL_SNORM_INT16 : CL_UNORM_INT16);
  if (Texture.readMode == cudaReadModeNormalizedFloat)
    return 0;
  bool WidensAlike =
      IsFloat ? WantsFloat : !WantsFloat && IsSigned == (Use.Kind == ChannelKind::Signed);
  bool NeedsNoWidening = Bits == 32 || (Use.Bits <= Bits && !IsFloat) || Use.Bits == Bits;
  return WidensAlike || NeedsNoWidening ? exactType(Use.Kind, Bits) : 0;
}

cl_channel_order orderOf(size_t Channels) {
  return Channels == 1 ? CL_R : Channels == 2 ? CL_RG : CL_RGBA;
}

} // namespace

void refuseAsImage(const std::string &Subject, const std::string &Why) {
  fail(cudaErrorNotSupported,
       Subject + " cannot be an OpenCL image: " + Why + "; build this file without --images");
}

ImageLayout imageLayoutOf(const cu2cl_texture &Texture, const abi::ImageUse &Use,
                          const std::string &Subject) {
  size_t Bytes = Use.Channels * Use.Bits / 8;
  ImageLayout Layout{
      Texture.data, Use.Shape, orderOf(Use.Channels), exactType(Use.Kind, Use.Bits), Bytes,
      {1, 1, 1},    Bytes};
  if (!Texture.data)
    return Layout;
  auto Channels = static_cast<size_t>(Texture.channels);
  size_t StoredBytes = Channels * Texture.channelBits / 8;
  if (Use.Access == abi::ImageAccess::Texture) {
    Layout.Order = orderOf(Channels);
    Layout.ChannelType = fetchedType(Texture, Use);
    Layout.TexelBytes = StoredBytes;
    // OpenCL gives a missing fourth channel the value 1.
    if (!Layout.ChannelType || (Use.Channels == 4 && Channels < 4))
      refuseAsImage(Subject, "the kernel reads it as a type that is not its format's");
  }
  // A surface is bytes, whatever the format of its array.
  Layout.Region[0] = Texture.width * StoredBytes / Layout.TexelBytes;
  size_t Axes = abi::axesOf(Use.Shape);
  if (Axes > 1)
    Layout.Region[1] = Texture.height;
  if (Axes == 3 || abi::hasLayers(Use.Shape))
    Layout.Region[std::min<size_t>(Axes, 2)] = Texture.depth;
  Layout.Pitch = Layout.rows() == 1 ? Layout.rowBytes()
                 : Axes > 1         ? Texture.rowPitch
                                    : Texture.slicePitch;
  return Layout;
}

SamplerModes samplerModesOf(const cu2cl_texture &Texture, const abi::ImageUse &Use,
                            const std::string &Subject) {
  // In the order of cudaTextureAddressMode.
  constexpr cl_addressing_mode Modes[] = {CL_ADDRESS_REPEAT, CL_ADDRESS_CLAMP_TO_EDGE,
                                          CL_ADDRESS_MIRRORED_REPEAT, CL_ADDRESS_CLAMP};
  const int Sizes[] = {Texture.width, Texture.height, Texture.depth};
  // Along an axis of one texel, all modes but the border are alike.
  unsigned Allowed = 0b1111;
  bool IsNormalized = false;
  for (size_t Axis = 0; Texture.data && Axis < abi::axesOf(Use.Shape); ++Axis) {
    unsigned Mode = 1U << Texture.addressMode[Axis], Border = 1U << cudaAddressModeBorder;
    Allowed &= Sizes[Axis] == 1 && Mode != Border ? ~Border : Mode;
    IsNormalized |= Texture.scale[Axis] != 1;
  }
  if (!Allowed)
    refuseAsImage(Subject, "its axes have different address modes");
  int Mode = Allowed & (1U << cudaAddressModeClamp) ? cudaAddressModeClamp : __builtin_ctz(Allowed);
  if (Mode == cudaAddressModeBorder &&
      std::any_of(Texture.borderColor, Texture.borderColor + Texture.channels,
                  [](float Level) { return Level != 0; }))
    refuseAsImage(Subject, "its border is not zero");
  bool IsLinear = Texture.filterMode == cudaFilterModeLinear && Use.Kind == ChannelKind::Float;
  return {IsNormalized, Modes[Mode], IsLinear ? CL_FILTER_LINEAR : CL_FILTER_NEAREST};
}

Owned<cl_mem> createImage(cl_context Context, const ImageLayout &Layout, cl_mem Texels,
                          cl_int &Status) {
  // In the order of ImageShape.
  constexpr cl_mem_object_type Types[] = {
      CL_MEM_OBJECT_IMAGE1D_BUFFER, CL_MEM_OBJECT_IMAGE1D,       CL_MEM_OBJECT_IMAGE2D,
      CL_MEM_OBJECT_IMAGE3D,        CL_MEM_OBJECT_IMAGE1D_ARRAY, CL_MEM_OBJECT_IMAGE2D_ARRAY};
  cl_image_format Format{Layout.Order, Layout.ChannelType};
  cl_image_desc Shape{};
  size_t Axes = abi::axesOf(Layout.Shape);
  Shape.image_type = Types[static_cast<size_t>(Layout.Shape)];
  Shape.image_width = Layout.Region[0];
  Shape.image_height = Axes > 1 ? Layout.Region[1] : 0;
  Shape.image_depth = Axes > 2 ? Layout.Region[2] : 0;
  Shape.image_array_size = abi::hasLayers(Layout.Shape) ? Layout.Region[Axes] : 0;
  Shape.buffer = Texels;
  cl_mem_flags Access = Texels ? CL_MEM_READ_ONLY : CL_MEM_READ_WRITE;
  return Owned<cl_mem>(clCreateImage(Context, Access, &Format, &Shape, nullptr, &Status));
}

} // namespace cu2cl::runtime

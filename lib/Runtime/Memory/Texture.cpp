#include "Texture.h"

#include "Api/HandleTable.h"
#include "Array.h"
#include "Commands.h"
#include "Device/Context.h"

#include <algorithm>
#include <cmath>

namespace cu2cl::runtime {

static std::string_view bytesOf(const cu2cl_texture &Descriptor) {
  static_assert(sizeof Descriptor == 96, "there is no padding, which could differ");
  return {reinterpret_cast<const char *>(&Descriptor), sizeof Descriptor};
}

static cu2cl_texture makeLayout(Context &Owner, const void *Data, const ChannelFormat &Format,
                                cudaExtent Extent, size_t RowPitch) {
  size_t Rows = Extent.height * Extent.depth;
  require(Extent.width <= INT_MAX && Extent.height <= INT_MAX &&
          (Rows == 1 || RowPitch <= INT_MAX));
  require(Extent.width && Extent.height && Extent.width * Format.elementSize() <= RowPitch);
  require(addressOf(Data) % Format.elementSize() == 0 && RowPitch % Format.elementSize() == 0);
  Allocation *Memory = findAllocation(Data);
  require(Memory &&
          Memory->holds(Data, (Rows - 1) * RowPitch + Extent.width * Format.elementSize()));
  bool Reachable =
      Memory->Memory ? Memory->Owner == &Owner : Owner.Target.Memory == MemoryModel::System;
  if (!Reachable)
    fail(cudaErrorNotSupported,
         "a texture on " + Owner.Target.Name + " must be in that device's memory");

  cu2cl_texture Layout{};
  Layout.data = hostPointer(Data).Address;
  Layout.rowPitch = Rows == 1 ? 0 : static_cast<unsigned>(RowPitch);
  Layout.slicePitch = RowPitch * Extent.height;
  Layout.width = static_cast<int>(Extent.width);
  Layout.height = static_cast<int>(Extent.height);
  Layout.depth = static_cast<int>(Extent.depth);
  Layout.channels = Format.Channels;
  Layout.channelBits = Format.Bits;
  Layout.channelKind = Format.Kind;
  std::fill_n(Layout.addressMode, 3, cudaAddressModeClamp);
  return Layout;
}

static cu2cl_texture arrayLayout(Context &Owner, cudaArray_const_t Handle) {
  std::shared_ptr<Array> Source = findArray(Handle);
  return makeLayout(Owner, Source->Memory->Base, ChannelFormat(Source->Format),
                    {Source->Extent.width, Source->rows(), Source->slices()}, Source->rowPitch());
}

cu2cl_texture describeLayout(Context &Owner, const cudaResourceDesc &Resource) {
  switch (Resource.resType) {
  case cudaResourceTypeArray:
    return arrayLayout(Owner, Resource.res.array.array);
  case cudaResourceTypeMipmappedArray:
    return arrayLayout(Owner, handles<Mipmap>().at(Resource.res.mipmap.mipmap)->Levels.front());
  case cudaResourceTypeLinear: {
    const auto &Linear = Resource.res.linear;
    ChannelFormat Format(Linear.desc);
    size_t Width = Linear.sizeInBytes / Format.elementSize();
    return makeLayout(Owner, Linear.devPtr, Format, {Width, 1, 1}, Width * Format.elementSize());
  }
  case cudaResourceTypePitch2D: {
    const auto &Pitched = Resource.res.pitch2D;
    return makeLayout(Owner, Pitched.devPtr, ChannelFormat(Pitched.desc),
                      {Pitched.width, Pitched.height, 1}, Pitched.pitchInBytes);
  }
  }
  fail(cudaErrorInvalidValue);
}

cu2cl_texture withModes(cu2cl_texture Layout, const cudaTextureDesc &Sampling) {
  if (Sampling.sRGB)
    fail(cudaErrorNotSupported, "sRGB textures are not supported");
  require(Sampling.filterMode == cudaFilterModePoint ||
          Sampling.filterMode == cudaFilterModeLinear);
  bool Integer = Layout.channelKind != cudaChannelFormatKindFloat;
  bool Normalized = Integer && Sampling.readMode == cudaReadModeNormalizedFloat;
  require(!Normalized || Layout.channelBits < 32, cudaErrorInvalidNormSetting);
  require(Sampling.filterMode == cudaFilterModePoint || !Integer || Normalized,
          cudaErrorInvalidFilterSetting);
  Layout.readMode = Normalized ? cudaReadModeNormalizedFloat : cudaReadModeElementType;
  Layout.filterMode = Sampling.filterMode;
  const int Sizes[] = {Layout.width, Layout.height, Layout.depth};
  Layout.clampedFormat = 256 * Layout.channels + Layout.channelBits + Layout.filterMode;
  for (size_t I = 0; I < 3; ++I) {
    Layout.scale[I] = Sampling.normalizedCoords ? static_cast<float>(Sizes[I]) : 1;
    cudaTextureAddressMode Mode = Sampling.addressMode[I];
    Layout.addressMode[I] =
        Sampling.normalizedCoords || Mode == cudaAddressModeBorder ? Mode : cudaAddressModeClamp;
    // The short form of a filter counts 256ths of a texel in an int.
    bool TooLarge = Layout.filterMode == cudaFilterModeLinear && Sizes[I] > INT_MAX / 256;
    if (Layout.addressMode[I] != cudaAddressModeClamp || TooLarge)
      Layout.clampedFormat = 0;
  }
  std::copy_n(Sampling.borderColor, 4, Layout.borderColor);
  return Layout;
}

std::string describeLevels(Context &Owner, cudaMipmappedArray_const_t Handle,
                           const cudaTextureDesc &Sampling) {
  const std::vector<cudaArray_t> &Levels = handles<Mipmap>().at(Handle)->Levels;
  auto Existing = [&](float Level) { return std::clamp<float>(Level, 0, Levels.size() - 1); };
  cu2cl_mipmap Choice{Sampling.mipmapLevelBias, Existing(Sampling.minMipmapLevelClamp),
                      Existing(Sampling.maxMipmapLevelClamp), Sampling.mipmapFilterMode};
  cu2cl_texture Lowest =
      withModes(arrayLayout(Owner, Levels[std::lround(Choice.lowest)]), Sampling);
  Lowest.clampedFormat = CU2CL_HAS_LEVELS;
  std::string Bytes(bytesOf(Lowest));
  Bytes.append(reinterpret_cast<const char *>(&Choice), sizeof Choice);
  for (cudaArray_t Level : Levels) {
    cu2cl_texture Descriptor = withModes(arrayLayout(Owner, Level), Sampling);
    require(Sampling.mipmapFilterMode == cudaFilterModePoint ||
                Descriptor.channelKind == cudaChannelFormatKindFloat ||
                Descriptor.readMode == cudaReadModeNormalizedFloat,
            cudaErrorInvalidFilterSetting);
    Bytes += bytesOf(Descriptor);
  }
  return Bytes;
}

cudaTextureDesc modesOf(const textureReference &Reference) {
  cudaTextureDesc Sampling{};
  std::copy_n(Reference.addressMode, 3, Sampling.addressMode);
  Sampling.filterMode = Reference.filterMode;
  Sampling.readMode = Reference.cu2cl_readMode;
  Sampling.sRGB = Reference.sRGB;
  Sampling.normalizedCoords = Reference.normalized;
  return Sampling;
}

cu2cl_texture descriptorOf(const void *Handle) {
  std::shared_ptr<TextureObject> Object = handles<TextureObject>().find(Handle);
  return Object ? Object->Written : cu2cl_texture{};
}

cu2cl_texture descriptorOfReference(const Context &Owner, const void *Host) {
  auto Found = Owner.Bindings.find(Host);
  if (Found == Owner.Bindings.end() || !Found->second.Bound)
    return {};
  const Binding &State = Found->second;
  return State.Sampled
             ? withModes(State.Layout, modesOf(*static_cast<const textureReference *>(Host)))
             : State.Layout;
}

void refreshReference(Context &Owner, const void *Host, const Allocation &DeviceVariable) {
  cu2cl_texture Wanted = descriptorOfReference(Owner, Host);
  if (!Wanted.data)
    return;
  Binding &State = Owner.Bindings[Host];
  if (State.Descriptor && bytesOf(Wanted) == bytesOf(State.Written))
    return;

  // Kernels that were launched earlier must still see the old descriptor.
  Owner.finishStreams();
  if (!State.Descriptor) {
    State.Descriptor = Owner.Memory.allocate(sizeof Wanted);
    cudaTextureObject_t Handle = addressOf(State.Descriptor->Address);
    writeNow(Owner, *DeviceVariable.Memory, &Handle, sizeof Handle);
  }
  writeNow(Owner, *State.Descriptor, &Wanted, sizeof Wanted);
  State.Written = Wanted;
}

} // namespace cu2cl::runtime

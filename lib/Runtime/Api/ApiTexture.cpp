// The API's functions on textures and surfaces.

#include "Device/Context.h"
#include "HandleTable.h"
#include "Memory/Array.h"
#include "Memory/Commands.h"

#include <algorithm>
#include <cstring>

using namespace cu2cl::runtime;

static cudaTextureObject_t createObject(const cudaResourceDesc &Resource,
                                        cudaTextureDesc Sampling) {
  Context &Owner = currentContext();
  cudaTextureDesc Effective = Sampling;
  if (Resource.resType == cudaResourceTypeLinear)
    Effective.filterMode = cudaFilterModePoint;
  bool HasLevels = Resource.resType == cudaResourceTypeMipmappedArray;
  Effective.normalizedCoords |= HasLevels;
  cu2cl_texture Descriptor = withModes(describeLayout(Owner, Resource), Effective);
  std::string Bytes =
      HasLevels ? describeLevels(Owner, Resource.res.mipmap.mipmap, Effective)
                : std::string(reinterpret_cast<const char *>(&Descriptor), sizeof Descriptor);
  std::memcpy(&Descriptor, Bytes.data(), sizeof Descriptor);
  Storage Memory = Owner.Memory.allocate(Bytes.size());
  writeNow(Owner, *Memory, Bytes.data(), Bytes.size());
  handles<TextureObject>().add(
      Memory->Address,
      std::make_shared<TextureObject>(TextureObject{Resource, Sampling, Memory, Descriptor, Owner}),
      &Owner);
  return addressOf(Memory->Address);
}

static std::shared_ptr<TextureObject> findObject(cudaTextureObject_t Handle) {
  return handles<TextureObject>().at(reinterpret_cast<const void *>(Handle), cudaErrorInvalidValue);
}

static void destroyObject(cudaTextureObject_t Handle) {
  if (!Handle)
    return;
  findObject(Handle)->Owner.finishStreams();
  handles<TextureObject>().remove(reinterpret_cast<const void *>(Handle));
}

static cudaResourceDesc arrayResource(cudaArray_const_t Handle) {
  cudaResourceDesc Resource{};
  Resource.resType = cudaResourceTypeArray;
  Resource.res.array.array = const_cast<cudaArray_t>(Handle);
  return Resource;
}

/// The array's elements, read in another format of the same size if one is given.
static cu2cl_texture arrayLayout(cudaArray_const_t Handle,
                                 const cudaChannelFormatDesc *Description) {
  cu2cl_texture Layout = describeLayout(currentContext(), arrayResource(Handle));
  if (Description) {
    ChannelFormat Format(*Description);
    require(Format.elementSize() == findArray(Handle)->elementSize(),
            cudaErrorInvalidChannelDescriptor);
    Layout.channels = Format.Channels;
    Layout.channelBits = Format.Bits;
    Layout.channelKind = Format.Kind;
  }
  return Layout;
}

static Binding &bindingOf(const void *Reference, cudaError_t IfUnknown) {
  require(isRegisteredVariable(Reference), IfUnknown);
  return currentContext().Bindings[Reference];
}

static void bindTexture(const textureReference *Reference, const cu2cl_texture &Layout,
                        size_t *Offset) {
  Binding &State = bindingOf(Reference, cudaErrorInvalidTexture);
  withModes(Layout, modesOf(*Reference));
  State.Layout = Layout;
  State.Bound = State.Sampled = true;
  if (Offset)
    *Offset = 0;
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t *Handle, const cudaResourceDesc *Resource,
                                    const cudaTextureDesc *Sampling,
                                    const cudaResourceViewDesc *View) {
  return api(__func__, [&] {
    required(Handle) = 0;
    require(!View, cudaErrorNotSupported);
    *Handle = createObject(required(Resource), required(Sampling));
  });
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t Handle) {
  return api(__func__, [&] { destroyObject(Handle); });
}

cudaError_t cudaGetTextureObjectResourceDesc(cudaResourceDesc *Resource,
                                             cudaTextureObject_t Handle) {
  return api(__func__, [&] { required(Resource) = findObject(Handle)->Resource; });
}

cudaError_t cudaGetTextureObjectTextureDesc(cudaTextureDesc *Sampling, cudaTextureObject_t Handle) {
  return api(__func__, [&] { required(Sampling) = findObject(Handle)->Sampling; });
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t *Handle, const cudaResourceDesc *Resource) {
  return api(__func__, [&] {
    required(Handle) = 0;
    require(required(Resource).resType == cudaResourceTypeArray);
    *Handle = createObject(*Resource, {});
    findArray(Resource->res.array.array)->Memory->HasSurface = true;
  });
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t Handle) {
  return cudaDestroyTextureObject(Handle);
}

cudaError_t cudaGetSurfaceObjectResourceDesc(cudaResourceDesc *Resource,
                                             cudaSurfaceObject_t Handle) {
  return cudaGetTextureObjectResourceDesc(Resource, Handle);
}

cudaError_t cudaBindTexture(size_t *Offset, const textureReference *Reference, const void *Data,
                            const cudaChannelFormatDesc *Format, size_t Size) {
  return api(__func__, [&] {
    const Allocation &Memory = required(findAllocation(Data));
    cudaResourceDesc Resource{};
    Resource.resType = cudaResourceTypeLinear;
    Resource.res.linear = {const_cast<void *>(Data), required(Format),
                           std::min(Size, Memory.Size - Memory.offsetOf(Data))};
    bindTexture(Reference, describeLayout(currentContext(), Resource), Offset);
  });
}

cudaError_t cudaBindTexture2D(size_t *Offset, const textureReference *Reference, const void *Data,
                              const cudaChannelFormatDesc *Format, size_t Width, size_t Height,
                              size_t Pitch) {
  return api(__func__, [&] {
    cudaResourceDesc Resource{};
    Resource.resType = cudaResourceTypePitch2D;
    Resource.res.pitch2D = {const_cast<void *>(Data), required(Format), Width, Height, Pitch};
    bindTexture(Reference, describeLayout(currentContext(), Resource), Offset);
  });
}

cudaError_t cudaBindTextureToArray(const textureReference *Reference, cudaArray_const_t Handle,
                                   const cudaChannelFormatDesc *Format) {
  return api(__func__, [&] { bindTexture(Reference, arrayLayout(Handle, Format), nullptr); });
}

cudaError_t cudaUnbindTexture(const textureReference *Reference) {
  return api(__func__, [&] { bindingOf(Reference, cudaErrorInvalidTexture).Bound = false; });
}

cudaError_t cudaBindSurfaceToArray(const surfaceReference *Reference, cudaArray_const_t Handle,
                                   const cudaChannelFormatDesc *Format) {
  return api(__func__, [&] {
    Binding &State = bindingOf(Reference, cudaErrorInvalidSurface);
    State.Layout = arrayLayout(Handle, Format);
    State.Bound = findArray(Handle)->Memory->HasSurface = true;
  });
}

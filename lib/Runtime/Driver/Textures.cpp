// The driver API's arrays, textures and surfaces.

#include "Device/Context.h"
#include "Driver.h"
#include "Memory/Array.h"

#include <algorithm>

using namespace cu2cl::runtime;

namespace {

struct FormatRow {
  CUarray_format Name;
  int Bits;
  cudaChannelFormatKind Kind;
};

constexpr FormatRow Formats[] = {{CU_AD_FORMAT_UNSIGNED_INT8, 8, cudaChannelFormatKindUnsigned},
                                 {CU_AD_FORMAT_UNSIGNED_INT16, 16, cudaChannelFormatKindUnsigned},
                                 {CU_AD_FORMAT_UNSIGNED_INT32, 32, cudaChannelFormatKindUnsigned},
                                 {CU_AD_FORMAT_SIGNED_INT8, 8, cudaChannelFormatKindSigned},
                                 {CU_AD_FORMAT_SIGNED_INT16, 16, cudaChannelFormatKindSigned},
                                 {CU_AD_FORMAT_SIGNED_INT32, 32, cudaChannelFormatKindSigned},
                                 {CU_AD_FORMAT_HALF, 16, cudaChannelFormatKindFloat},
                                 {CU_AD_FORMAT_FLOAT, 32, cudaChannelFormatKindFloat}};

template <class Test> const FormatRow &findFormat(const Test &Matches) {
  const FormatRow *Found = std::find_if(std::begin(Formats), std::end(Formats), Matches);
  require(Found != std::end(Formats));
  return *Found;
}

cudaChannelFormatDesc describeChannels(CUarray_format Name, unsigned Count) {
  const auto &[Same, Bits, Kind] =
      findFormat([&](const FormatRow &Row) { return Row.Name == Name; });
  require(Count == 1 || Count == 2 || Count == 4);
  return {Bits, Count > 1 ? Bits : 0, Count > 2 ? Bits : 0, Count > 2 ? Bits : 0, Kind};
}

cudaResourceDesc describeResource(const CUDA_RESOURCE_DESC &Given) {
  cudaResourceDesc Result{static_cast<cudaResourceType>(Given.resType), {}};
  if (const auto &Line = Given.res.linear; Given.resType == CU_RESOURCE_TYPE_LINEAR)
    Result.res.linear = {asPointer(Line.devPtr), describeChannels(Line.format, Line.numChannels),
                         Line.sizeInBytes};
  else if (const auto &Rows = Given.res.pitch2D; Given.resType == CU_RESOURCE_TYPE_PITCH2D)
    Result.res.pitch2D = {asPointer(Rows.devPtr), describeChannels(Rows.format, Rows.numChannels),
                          Rows.width, Rows.height, Rows.pitchInBytes};
  else if (Given.resType == CU_RESOURCE_TYPE_MIPMAPPED_ARRAY)
    Result.res.mipmap.mipmap =
        reinterpret_cast<cudaMipmappedArray_t>(Given.res.mipmap.hMipmappedArray);
  else
    Result.res.array.array = asArray(Given.res.array.hArray);
  return Result;
}

cudaTextureDesc describeSampling(const CUDA_TEXTURE_DESC &Given, int ChannelBits) {
  cudaTextureDesc Result{};
  for (size_t I = 0; I < 3; ++I)
    Result.addressMode[I] = static_cast<cudaTextureAddressMode>(Given.addressMode[I]);
  Result.filterMode = static_cast<cudaTextureFilterMode>(Given.filterMode);
  bool AsStored = (Given.flags & CU_TRSF_READ_AS_INTEGER) || ChannelBits == 32;
  Result.readMode = AsStored ? cudaReadModeElementType : cudaReadModeNormalizedFloat;
  Result.sRGB = (Given.flags & CU_TRSF_SRGB) != 0;
  std::copy_n(Given.borderColor, 4, Result.borderColor);
  Result.normalizedCoords = (Given.flags & CU_TRSF_NORMALIZED_COORDINATES) != 0;
  Result.maxAnisotropy = Given.maxAnisotropy;
  Result.mipmapFilterMode = static_cast<cudaTextureFilterMode>(Given.mipmapFilterMode);
  Result.mipmapLevelBias = Given.mipmapLevelBias;
  Result.minMipmapLevelClamp = Given.minMipmapLevelClamp;
  Result.maxMipmapLevelClamp = Given.maxMipmapLevelClamp;
  Result.disableTrilinearOptimization = (Given.flags & CU_TRSF_DISABLE_TRILINEAR_OPTIMIZATION) != 0;
  return Result;
}

} // namespace

CUresult cuArray3DCreate(CUarray *Handle, const CUDA_ARRAY3D_DESCRIPTOR *Given) {
  return driverApi(__func__, [&] {
    cudaChannelFormatDesc Format = describeChannels(required(Given).Format, Given->NumChannels);
    call(cudaMalloc3DArray, reinterpret_cast<cudaArray_t *>(Handle), &Format,
         cudaExtent{Given->Width, Given->Height, Given->Depth}, Given->Flags);
  });
}

CUresult cuArrayCreate(CUarray *Handle, const CUDA_ARRAY_DESCRIPTOR *Given) {
  if (!Given)
    return CUDA_ERROR_INVALID_VALUE;
  CUDA_ARRAY3D_DESCRIPTOR Flat{Given->Width,  Given->Height,      0,
                               Given->Format, Given->NumChannels, 0};
  return cuArray3DCreate(Handle, &Flat);
}

CUresult cuArray3DGetDescriptor(CUDA_ARRAY3D_DESCRIPTOR *Result, CUarray Handle) {
  return driverApi(__func__, [&] {
    const Array &Found = *findArray(asArray(Handle));
    ChannelFormat Format(Found.Format);
    const FormatRow &Row = findFormat([&](const FormatRow &Each) {
      return Each.Bits == Format.Bits && Each.Kind == Format.Kind;
    });
    required(Result) = {Found.Extent.width,
                        Found.Extent.height,
                        Found.Extent.depth,
                        Row.Name,
                        static_cast<unsigned>(Format.Channels),
                        Found.Flags};
  });
}

CUresult cuArrayGetDescriptor(CUDA_ARRAY_DESCRIPTOR *Result, CUarray Handle) {
  CUDA_ARRAY3D_DESCRIPTOR Whole;
  CUresult Status = cuArray3DGetDescriptor(Result ? &Whole : nullptr, Handle);
  if (Status == CUDA_SUCCESS)
    *Result = {Whole.Width, Whole.Height, Whole.Format, Whole.NumChannels};
  return Status;
}

CUresult cuArrayDestroy(CUarray Handle) { return forward(cudaFreeArray, asArray(Handle)); }

CUresult cuMipmappedArrayCreate(CUmipmappedArray *Handle, const CUDA_ARRAY3D_DESCRIPTOR *Given,
                                unsigned Levels) {
  return driverApi(__func__, [&] {
    cudaChannelFormatDesc Format = describeChannels(required(Given).Format, Given->NumChannels);
    call(cudaMallocMipmappedArray, reinterpret_cast<cudaMipmappedArray_t *>(Handle), &Format,
         cudaExtent{Given->Width, Given->Height, Given->Depth}, Levels, Given->Flags);
  });
}

CUresult cuMipmappedArrayGetLevel(CUarray *Result, CUmipmappedArray Handle, unsigned Level) {
  return forward(cudaGetMipmappedArrayLevel, reinterpret_cast<cudaArray_t *>(Result),
                 reinterpret_cast<cudaMipmappedArray_t>(Handle), Level);
}

CUresult cuMipmappedArrayDestroy(CUmipmappedArray Handle) {
  return forward(cudaFreeMipmappedArray, reinterpret_cast<cudaMipmappedArray_t>(Handle));
}

CUresult cuTexObjectCreate(CUtexObject *Handle, const CUDA_RESOURCE_DESC *Given,
                           const CUDA_TEXTURE_DESC *Modes, const CUDA_RESOURCE_VIEW_DESC *View) {
  return driverApi(__func__, [&] {
    cudaResourceDesc Resource = describeResource(required(Given));
    cudaTextureDesc Sampling =
        describeSampling(required(Modes), describeLayout(currentContext(), Resource).channelBits);
    call(cudaCreateTextureObject, Handle, &Resource, &Sampling,
         reinterpret_cast<const cudaResourceViewDesc *>(View));
  });
}

CUresult cuTexObjectDestroy(CUtexObject Handle) {
  return forward(cudaDestroyTextureObject, Handle);
}

CUresult cuSurfObjectCreate(CUsurfObject *Handle, const CUDA_RESOURCE_DESC *Given) {
  return driverApi(__func__, [&] {
    cudaResourceDesc Resource = describeResource(required(Given));
    call(cudaCreateSurfaceObject, Handle, &Resource);
  });
}

CUresult cuSurfObjectDestroy(CUsurfObject Handle) {
  return forward(cudaDestroySurfaceObject, Handle);
}

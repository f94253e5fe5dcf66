#include "Harness.h"

#include <cu2cl/texture_descriptor.h>

#include <algorithm>

static cudaArray_t newArray(cudaChannelFormatDesc Format, cudaExtent Extent, unsigned Flags = 0) {
  cudaArray_t Array = nullptr;
  OK(cudaMalloc3DArray(&Array, &Format, Extent, Flags));
  return Array;
}

/// Blocks enough for a thread to each word of a descriptor.
constexpr unsigned DescriptorBlocks = (sizeof(cu2cl_texture) / sizeof(int) + Threads - 1) / Threads;

static int *descriptorRoom() { return toDevice(Ints(DescriptorBlocks * Threads)); }

static cu2cl_texture readDescriptor(const int *Copied) {
  cu2cl_texture Descriptor{};
  OK(cudaMemcpy(&Descriptor, Copied, sizeof Descriptor, cudaMemcpyDeviceToHost));
  return Descriptor;
}

static cu2cl_texture seenByKernels(cudaTextureObject_t Object) {
  int *Out = descriptorRoom();
  OK(launchIn(nullptr, Follow, DescriptorBlocks, Out, ulonglong2{Object, 0}));
  return readDescriptor(Out);
}

CASE(texture, array_copies) {
  cudaChannelFormatDesc Format = cudaCreateChannelDesc(32, 0, 0, 0, cudaChannelFormatKindSigned);
  cudaArray_t Plane = nullptr, Cube = newArray(Format, {2, 2, 2});
  constexpr cudaMemcpyKind In = cudaMemcpyHostToDevice, Out = cudaMemcpyDeviceToHost;
  OK(cudaMallocArray(&Plane, &Format, 3, 3));
  OK(cudaMemcpyToArray(Plane, 0, 0, sequence(9).data(), 36, In));
  OK(cudaMemcpyToArrayAsync(Plane, 8, 0, Ints{20, 30}.data(), 8, In));
  OK(cudaMemcpy2DToArray(Plane, 4, 1, Ints{40, 0, 70}.data(), 8, 4, 2, In));
  OK(cudaMemcpy2DToArrayAsync(Plane, 8, 2, Ints{80}.data(), 4, 4, 1, In));
  OK(cudaMemcpy2DArrayToArray(Plane, 0, 0, Plane, 8, 2, 4, 1));
  Ints Host(9);
  OK(cudaMemcpyFromArray(Host.data(), Plane, 0, 0, 24, Out));
  OK(cudaMemcpyFromArrayAsync(&Host[6], Plane, 0, 2, 12, Out));
  EXPECT(Host == Ints{80, 1, 20, 30, 40, 5, 6, 70, 80});

  cudaMemcpy3DParms Copy = {Plane,     {1, 1, 0}, {},        Cube,
                            {0, 0, 1}, {},        {2, 2, 1}, cudaMemcpyDeviceToDevice};
  OK(cudaMemcpy3D(&Copy));
  Copy = {Cube, {0, 0, 1}, {}, nullptr, {}, {Host.data(), 8, 2, 2}, {2, 2, 1}, Out};
  OK(cudaMemcpy3D(&Copy));
  OK(cudaMemcpy2DFromArray(&Host[4], 4, Plane, 0, 0, 4, 3, Out));
  OK(cudaMemcpy2DFromArrayAsync(&Host[7], 4, Plane, 8, 0, 4, 2, Out));
  EXPECT(Host == Ints{40, 5, 70, 80, 80, 30, 6, 20, 5});
  FAILS(cudaErrorInvalidValue, cudaMemcpy2DFromArray(Host.data(), 8, Plane, 8, 0, 8, 1, Out));
  FAILS(cudaErrorInvalidValue, cudaMemcpyFromArray(Host.data(), Plane, 4, 2, 12, Out));

  cudaExtent Extent{};
  OK(cudaArrayGetInfo(nullptr, &Extent, nullptr, Plane));
  OK(cudaGetChannelDesc(&(Format = {}), Plane));
  EXPECT(Extent.width == 3 && Extent.depth == 0 && Format.x == 32);
  OK(cudaFreeArray(Plane));
  FAILS(cudaErrorInvalidResourceHandle, cudaFreeArray(Plane));
  FAILS(cudaErrorInvalidValue, cudaMalloc3DArray(&Plane, &Format, {4, 4, 5}, cudaArrayCubemap));
  Format = cudaCreateChannelDesc<float3>();
  FAILS(cudaErrorInvalidChannelDescriptor, cudaMallocArray(&Plane, &Format, 4));
}

CASE(texture, runs_skip_the_gaps_between_rows) {
  constexpr size_t Width = 32, Height = 4, RowBytes = Width * sizeof(int);
  cudaArray_t Plane = newArray(cudaCreateChannelDesc<int>(), {Width, Height, 0});
  Ints Expected(Width * Height), Run = sequence(2 * Width + 5), Host(Width * Height);
  OK(cudaMemcpyToArray(Plane, 0, 0, Expected.data(), Height * RowBytes, cudaMemcpyHostToDevice));
  OK(cudaMemcpyToArray(Plane, RowBytes - 8, 0, toDevice(Run), Run.size() * sizeof(int),
                       cudaMemcpyDeviceToDevice));
  std::copy(Run.begin(), Run.end(), &Expected[Width - 2]);
  OK(cudaMemcpy2DFromArray(Host.data(), RowBytes, Plane, 0, 0, RowBytes, Height,
                           cudaMemcpyDeviceToHost));
  EXPECT(Host == Expected);
  Host.assign(Run.size(), -1);
  OK(cudaMemcpyFromArray(Host.data(), Plane, RowBytes - 8, 0, Run.size() * sizeof(int),
                         cudaMemcpyDeviceToHost));
  EXPECT(Host == Run);
}

CASE(texture, objects) {
  cudaResourceDesc Resource{};
  cudaTextureDesc Sampling{};
  cudaTextureObject_t Object = 0;
  cudaSurfaceObject_t Surface = 0;
  Resource.res.array.array = newArray(cudaCreateChannelDesc<uchar4>(), {5, 3, 2}, cudaArrayLayered);
  Sampling.filterMode = cudaFilterModeLinear;
  FAILS(cudaErrorInvalidFilterSetting,
        cudaCreateTextureObject(&Object, &Resource, &Sampling, nullptr));
  Sampling.readMode = cudaReadModeNormalizedFloat;
  Sampling.addressMode[1] = cudaAddressModeBorder;
  Sampling.borderColor[3] = 0.5f;
  OK(cudaCreateTextureObject(&Object, &Resource, &Sampling, nullptr));
  OK(cudaCreateSurfaceObject(&Surface, &Resource));
  if (hasSvm()) {
    cu2cl_texture Seen = seenByKernels(Object);
    EXPECT(Seen.width == 5 && Seen.height == 3 && Seen.depth == 2);
    EXPECT(Seen.rowPitch == 20 && Seen.slicePitch == 60 && Seen.channels == 4 &&
           Seen.channelBits == 8);
    EXPECT(Seen.addressMode[0] == cudaAddressModeClamp &&
           Seen.addressMode[1] == cudaAddressModeBorder);
    EXPECT(Seen.filterMode == cudaFilterModeLinear && Seen.borderColor[3] == 0.5f);
    EXPECT(seenByKernels(Surface).data == Seen.data);
  }
  cudaResourceDesc OfTexture{}, OfSurface{};
  OK(cudaGetTextureObjectResourceDesc(&OfTexture, Object));
  OK(cudaGetSurfaceObjectResourceDesc(&OfSurface, Surface));
  OK(cudaGetTextureObjectTextureDesc(&(Sampling = {}), Object));
  EXPECT(OfTexture.res.array.array == OfSurface.res.array.array && Sampling.borderColor[3] == 0.5f);
  OK(cudaDestroySurfaceObject(Surface));
  OK(cudaDestroyTextureObject(Object));
  FAILS(cudaErrorInvalidValue, cudaDestroyTextureObject(Object));

  Resource.resType = cudaResourceTypeLinear;
  Resource.res.linear = {toDevice(Ints(4)), cudaCreateChannelDesc<int>(), 16};
  FAILS(cudaErrorInvalidNormSetting,
        cudaCreateTextureObject(&Object, &Resource, &Sampling, nullptr));
  Sampling.readMode = cudaReadModeElementType;
  OK(cudaCreateTextureObject(&Object, &Resource, &Sampling, nullptr));
  Resource.res.linear.sizeInBytes = 20;
  FAILS(cudaErrorInvalidValue, cudaCreateTextureObject(&Object, &Resource, &Sampling, nullptr));
}

CASE(texture, references) {
  if (!hasSvm())
    return;
  int *Data = toDevice(Ints(64)), *Before = descriptorRoom(), *After = descriptorRoom();
  auto Snapshot = [](int *Out, int Surface) {
    OK(launchIn(nullptr, Describe, DescriptorBlocks, Out, Surface));
  };
  size_t Offset = 1;
  OK(cudaBindTexture(&Offset, Picture, Data + 4));
  Snapshot(Before, 0);
  OK(cudaBindTexture2D(nullptr, Picture, Data, 3, 2, 32));
  Picture.normalized = 1;
  Picture.addressMode[0] = cudaAddressModeMirror;
  Snapshot(After, 0);
  cu2cl_texture Linear = readDescriptor(Before), Pitched = readDescriptor(After);
  EXPECT(Offset == 0 && Linear.data == reinterpret_cast<char *>(Data + 4) && Linear.width == 60 &&
         Linear.scale[0] == 1);
  EXPECT(Pitched.rowPitch == 32 && Pitched.height == 2 &&
         Pitched.addressMode[0] == cudaAddressModeMirror);

  cudaArray_t Array =
      newArray(cudaCreateChannelDesc<float>(), {7, 2, 0}, cudaArraySurfaceLoadStore);
  OK(cudaBindTextureToArray(Picture, Array));
  OK(cudaBindSurfaceToArray(Canvas, Array));
  Snapshot(Before, 0);
  Snapshot(After, 1);
  EXPECT(readDescriptor(Before).width == 7 &&
         readDescriptor(After).data == readDescriptor(Before).data);
  OK(cudaUnbindTexture(Picture));
  FAILS(cudaErrorInvalidTexture, cudaBindTexture(nullptr, texture<float>(), Data));
}

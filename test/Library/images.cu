// With --images, a handle that is a parameter gives what one in memory gives, which
// textures.cu holds against CUDA's formulas. An image follows every change to its memory.
// RUN: cu2cl-nvcc --images -w %s -o %t && %t 2> %t.err
// RUN: FileCheck %s < %t.err
//
// Oclgrind has no shared virtual memory, so only images work there.
// RUN: env CU2CL_DEVICE=oclgrind oclgrind --check-api --log %t.log %t changes
// RUN: count 0 < %t.log

#include "Inputs/check.h"

#include <algorithm>

typedef cudaTextureObject_t Handle;

// As wide as a row of floats that gets a gap.
constexpr int Width = 32, Height = 4, Depth = 2, Threads = 64;

template <class Channel>
cudaArray_t makeArray(cudaExtent Extent, int Channels, unsigned Flags = 0) {
  int Bits = 8 * sizeof(Channel), Upper = Channels == 4 ? Bits : 0;
  cudaChannelFormatDesc Format = {Bits, Channels > 1 ? Bits : 0, Upper, Upper,
                                  !std::is_integral_v<Channel> ? cudaChannelFormatKindFloat
                                  : std::is_signed_v<Channel>  ? cudaChannelFormatKindSigned
                                                               : cudaChannelFormatKindUnsigned};
  cudaMemcpy3DParms Copy = {};
  cudaMalloc3DArray(&Copy.dstArray, &Format, Extent, Flags);
  Copy.extent = {Width, std::max<size_t>(Extent.height, 1), std::max<size_t>(Extent.depth, 1)};
  std::vector<int> Levels = randomInts(Width * Height * Depth * Channels, -100, 100);
  std::vector<Channel> Texels(Levels.begin(), Levels.end());
  Copy.srcPtr = {Texels.data(), Width * Channels * sizeof(Channel), Width, Copy.extent.height};
  Copy.kind = cudaMemcpyHostToDevice;
  expect("cudaMemcpy3D", 0, cudaMemcpy3D(&Copy), cudaSuccess);
  return Copy.dstArray;
}

cudaResourceDesc resourceOf(cudaArray_t Array) {
  cudaResourceDesc Resource = {cudaResourceTypeArray};
  Resource.res.array.array = Array;
  return Resource;
}

Handle textureOf(cudaResourceDesc Resource, cudaTextureDesc Modes = {}) {
  Handle Texture = 0;
  expect("create", 0, cudaCreateTextureObject(&Texture, &Resource, &Modes, nullptr), cudaSuccess);
  return Texture;
}

Handle surfaceOf(cudaArray_t Array) {
  cudaResourceDesc Resource = resourceOf(Array);
  Handle Surface = 0;
  expect("create", 0, cudaCreateSurfaceObject(&Surface, &Resource), cudaSuccess);
  return Surface;
}

#define FETCHES(ROW)                                                                               \
  ROW(tex1D<float>(A, x))                                                                          \
  ROW(tex2D<float4>(B, x, y).w * 255)                                                              \
  ROW(tex3D<float2>(C, x, y, z).y)                                                                 \
  ROW(tex1DLayered<float>(D, x, Thread % 3) * 32767)                                               \
  ROW(tex2DLayered<short2>(E, x, y, Thread % 3).y)                                                 \
  ROW(surf2Dread<unsigned char>(F, 3 * Thread - 5, Thread % 6 - 1, cudaBoundaryModeZero))          \
  ROW(surf3Dread<long long>(G, 8 * Thread - 8, Thread % 6, Thread % 3, cudaBoundaryModeClamp) % 999)
constexpr int Fetches = Threads * (0 FETCHES(COUNT_ROW));

__device__ void fetch(Handle A, Handle B, Handle C, Handle D, Handle E, Handle F, Handle G,
                      const float3 *Places, float *Out) {
  int Thread = threadIdx.x, Row = 0;
  float x = Places[Thread].x, y = Places[Thread].y, z = Places[Thread].z;
  FETCHES(STORE_ROW)
}

__global__ void fetchTwice(Handle A, Handle B, Handle C, Handle D, Handle E, Handle F, Handle G,
                           const Handle *All, const float3 *Places, float *Out) {
  fetch(A, B, C, D, E, F, G, Places, Out);
  fetch(All[0], All[1], All[2], All[3], All[4], All[5], All[6], Places, Out + Fetches);
}

void testModes(cudaTextureAddressMode Mode, cudaTextureFilterMode Filter, bool IsNormalized) {
  cudaTextureDesc Plain = {{Mode, Mode, Mode}, Filter};
  Plain.normalizedCoords = IsNormalized;
  cudaTextureDesc Scaled = Plain, Nearest = Plain;
  Scaled.readMode = cudaReadModeNormalizedFloat;
  Nearest.filterMode = cudaFilterModePoint;
  cudaExtent Plane = {Width, Height, 0}, Volume = {Width, Height, Depth};
  std::vector<Handle> All = {
      textureOf(resourceOf(makeArray<float>({Width, 0, 0}, 1)), Plain),
      textureOf(resourceOf(makeArray<unsigned char>(Plane, 4)), Scaled),
      textureOf(resourceOf(makeArray<float>(Volume, 2)), Plain),
      textureOf(resourceOf(makeArray<short>({Width, 0, Depth}, 1, cudaArrayLayered)), Scaled),
      textureOf(resourceOf(makeArray<short>(Volume, 2, cudaArrayLayered)), Nearest),
      surfaceOf(makeArray<int>(Plane, 1, cudaArraySurfaceLoadStore)),
      surfaceOf(makeArray<int>(Volume, 2, cudaArraySurfaceLoadStore))};
  // Odd quarters of a texel have exact weights, and lie on no edge.
  auto Anywhere = [&](int Size) {
    return (int(Random() % (6 * Size)) - 2 * Size + 0.5f) / 2 / (IsNormalized ? Size : 1);
  };
  std::vector<float3> Places(Threads);
  for (float3 &At : Places)
    At = {Anywhere(Width), Anywhere(Height), Anywhere(Depth)};
  float *Out = zeros<float>(2 * Fetches);
  fetchTwice<<<1, Threads>>>(All[0], All[1], All[2], All[3], All[4], All[5], All[6], upload(All),
                             upload(Places), Out);
  std::vector<float> Results = download(Out, 2 * Fetches);
  // A texture unit filters narrow integers with little more than their own precision.
  for (int Index = 0; Index < Fetches; ++Index)
    expectNear("fetch", 100000 * Mode + 10000 * Filter + Index, Results[Index],
               Results[Fetches + Index], Index / Threads % 2 && Index < 4 * Threads ? 1 : 1e-3);
}

__global__ void readPlane(Handle Plane, int *Out) {
  Out[threadIdx.x] = tex2D<int>(Plane, threadIdx.x, 1);
}
__global__ void readLine(Handle Line, int *Out) {
  Out[threadIdx.x] = tex1Dfetch<int>(Line, threadIdx.x - 1);
}
__global__ void count(int *Out, int First) { Out[threadIdx.x] = First + threadIdx.x; }
__global__ void increment(Handle Surface) {
  int Level;
  surf2Dread(&Level, Surface, 4 * threadIdx.x, 1);
  surf2Dwrite(Level + 1, Surface, 4 * threadIdx.x, 1);
}
__global__ void negateInMemory(const Handle *Surface) {
  surf2Dwrite(-int(threadIdx.x), *Surface, 4 * threadIdx.x, 1);
}

// Only some threads reach the barrier, so the function is inlined or gets a mask.
__device__ int readAfterBarrier(Handle Plane) {
  __syncthreads();
  return tex2D<int>(Plane, threadIdx.x, 1);
}
__global__ void readSome(Handle Plane, int *Out) {
  if (threadIdx.x < Width)
    Out[threadIdx.x] = readAfterBarrier(Plane);
}

template <class Launch> void expectRow(const char *What, Launch Read, int First, int Step = 1) {
  static int *Out = zeros<int>(Width + 1) + 1;
  Read(Out);
  std::vector<int> Row = download(Out, Width);
  for (int Index = 0; Index < Width; ++Index)
    expect(What, Index, Row[Index], First + Step * Index);
}

void testChanges(bool HasSvm) {
  int *Rows = zeros<int>(4 * Width);
  cudaArray_t Array = makeArray<int>({Width, 2, 0}, 1, cudaArraySurfaceLoadStore);
  Handle Plane = textureOf(resourceOf(Array)), Surface = surfaceOf(Array);
  auto ReadArray = [&](int *Out) { readPlane<<<1, Width>>>(Plane, Out); };
  for (int First : {0, 100}) {
    count<<<1, Width>>>(Rows, First);
    cudaMemcpy2DToArray(Array, 0, 1, Rows, 4 * Width, 4 * Width, 1, cudaMemcpyDeviceToDevice);
    expectRow("copied", ReadArray, First);
  }
  increment<<<1, Width>>>(Surface);
  increment<<<1, Width>>>(Surface);
  expectRow("incremented", [&](int *Out) { readSome<<<1, 2 * Width>>>(Plane, Out); }, 102);
  expectRow(
      "copied back",
      [&](int *Out) {
        cudaMemcpy2DFromArray(Out, 4 * Width, Array, 0, 1, 4 * Width, 1, cudaMemcpyDeviceToDevice);
      },
      102);
  if (HasSvm) {
    negateInMemory<<<1, Width>>>(upload<Handle>({Surface}));
    expectRow("written in memory", ReadArray, 0, -1);
  }
  expectRow("null", [&](int *Out) { readPlane<<<1, Width>>>(0, Out); }, 0, 0);

  cudaResourceDesc Pitched = {cudaResourceTypePitch2D}, Linear = {cudaResourceTypeLinear};
  Pitched.res.pitch2D = {Rows, cudaCreateChannelDesc<int>(), Width, 2, 8 * Width};
  Handle InRows = textureOf(Pitched);
  for (int First : {0, 100}) {
    count<<<1, 4 * Width>>>(Rows, First);
    expectRow("pitched", [&](int *Out) { readPlane<<<1, Width>>>(InRows, Out); }, First + 2 * Width);
  }
  // Without shared virtual memory, the first is read in place.
  for (int Offset : {0, 1}) {
    Linear.res.linear = {Rows + Offset, cudaCreateChannelDesc<int>(), 4 * Width};
    Handle Line = textureOf(Linear);
    for (int Round = 0; Round < 2; ++Round) {
      cudaMemset(Rows, 0, 16 * Width);
      if (Round)
        count<<<1, 2 * Width>>>(Rows, 1 - Offset);
      expectRow("linear", [&](int *Out) { readLine<<<1, Width>>>(Line, Out); }, 0, Round);
    }
  }
  // No other allocation lies beside a large one, so only these changes renew its image.
  int *Large = zeros<int>(1 << 18);
  Linear.res.linear = {Large + 1, cudaCreateChannelDesc<int>(), 4 * Width};
  Handle Line = textureOf(Linear);
  auto ReadLine = [&](int *Out) { readLine<<<1, Width>>>(Line, Out); };
  expectRow("at first", ReadLine, 0, 0);
  count<<<1, 2 * Width>>>(Large, 0);
  expectRow("after a kernel", ReadLine, 0);
  cudaMemset(Large, 0, 8 * Width);
  expectRow("after a fill", ReadLine, 0, 0);
  cudaMemcpy(Large, Rows, 8 * Width, cudaMemcpyDeviceToDevice);
  expectRow("after a copy", ReadLine, 0);
}

void testRefusals() {
  auto ExpectRefused = [](cudaArray_t Array, cudaTextureDesc Modes) {
    readPlane<<<1, 1>>>(textureOf(resourceOf(Array), Modes), zeros<int>(1));
    expect("refused", 0, cudaGetLastError(), cudaErrorNotSupported);
  };
  cudaArray_t Array = makeArray<int>({Width, Height, 0}, 1);
  // CHECK: 'Plane' of kernel 'readPlane' cannot be an OpenCL image: its axes have different
  ExpectRefused(Array, {{cudaAddressModeBorder, cudaAddressModeClamp}});
  // CHECK: its border is not zero; build this file without --images
  ExpectRefused(Array, {{cudaAddressModeBorder, cudaAddressModeBorder}, {}, {}, 0, {1}});
  // CHECK: the kernel reads it as a type that is not its format's
  ExpectRefused(makeArray<unsigned char>({Width, Height, 0}, 1), {});
}

int main(int ArgumentCount, char **) {
  bool RunsAll = ArgumentCount == 1;
  testChanges(RunsAll);
  if (!RunsAll)
    return finish();
  for (auto Filter : {cudaFilterModePoint, cudaFilterModeLinear})
    for (auto Mode :
         {cudaAddressModeWrap, cudaAddressModeClamp, cudaAddressModeMirror, cudaAddressModeBorder})
      for (bool IsNormalized : {false, true})
        testModes(Mode, Filter, IsNormalized);
  testRefusals();
  return finish();
}

// Textures and surfaces, against the formulas of CUDA's programming guide.
// RUN: cu2cl-nvcc %s -o %t && %t

#include "Inputs/check.h"

#include <algorithm>
#include <cuda_fp16.h>

constexpr int Side = 4, Height = 8, Depth = 12, Threads = 256;
constexpr float Border = 7;

// The texel that holds an index's place, in every texture here.
int level(int Column, int Row, int Slice) { return (Column * 37 + Row * 101 + Slice * 59) % 256; }

template <class Texel, class Maker>
cudaArray_t makeArray(cudaExtent Extent, unsigned Flags, Maker Make,
                      cudaChannelFormatDesc Format = cudaCreateChannelDesc<Texel>()) {
  cudaArray_t Array;
  cudaMalloc3DArray(&Array, &Format, Extent, Flags);
  cudaMemcpy3DParms Copy = {};
  Copy.extent = {Extent.width, std::max<size_t>(Extent.height, 1),
                 std::max<size_t>(Extent.depth, 1)};
  std::vector<Texel> Texels;
  for (size_t Slice = 0; Slice < Copy.extent.depth; ++Slice)
    for (size_t Row = 0; Row < Copy.extent.height; ++Row)
      for (size_t Column = 0; Column < Extent.width; ++Column)
        Texels.push_back(Make(level(Column, Row, Slice)));
  Copy.srcPtr = {Texels.data(), Extent.width * sizeof(Texel), Extent.width, Copy.extent.height};
  Copy.dstArray = Array;
  Copy.kind = cudaMemcpyHostToDevice;
  expect("cudaMemcpy3D", 0, cudaMemcpy3D(&Copy), cudaSuccess);
  return Array;
}

cudaArray_t floats(cudaExtent Extent, unsigned Flags = 0) {
  return makeArray<float>(Extent, Flags, [](int Level) { return Level; });
}

cudaResourceDesc resourceOf(cudaArray_t Array) {
  cudaResourceDesc Resource = {cudaResourceTypeArray};
  Resource.res.array.array = Array;
  return Resource;
}

struct Sampler {
  cudaTextureAddressMode Mode;
  cudaTextureFilterMode Filter;
  bool IsNormalized;

  cudaTextureObject_t create(cudaArray_t Array,
                             cudaTextureReadMode Read = cudaReadModeElementType) const {
    cudaResourceDesc Resource = resourceOf(Array);
    cudaTextureDesc Description = {{Mode, Mode, Mode}, Filter, Read};
    Description.borderColor[0] = Border;
    Description.normalizedCoords = IsNormalized;
    cudaTextureObject_t Texture = 0;
    expect("create", 0, cudaCreateTextureObject(&Texture, &Resource, &Description, nullptr),
           cudaSuccess);
    return Texture;
  }

  int address(int Index, int Size) const {
    while (Index < 0 || Index >= Size) {
      if (Mode == cudaAddressModeBorder)
        return -1;
      if (Mode == cudaAddressModeClamp)
        Index += Index < 0 ? 1 : -1;
      else if (Mode == cudaAddressModeWrap)
        Index += Index < 0 ? Size : -Size;
      else
        Index = Index < 0 ? -1 - Index : 2 * Size - 1 - Index;
    }
    return Index;
  }

  // The indices that a coordinate, in texels, reaches, with their weights.
  std::vector<std::pair<int, double>> taps(double At, int Size) const {
    if (Filter == cudaFilterModePoint)
      return {{address(floor(At), Size), 1}};
    double Weight = round((At - 0.5 - floor(At - 0.5)) * 256) / 256;
    return {{address(floor(At - 0.5), Size), 1 - Weight}, {address(floor(At + 0.5), Size), Weight}};
  }

  double sample(int Axes, float4 At, int Layer = 0, double Outside = Border) const {
    std::vector<std::pair<int, double>> Flat = {{0, 1}}, InLayer = {{Layer, 1}};
    double Sum = 0;
    for (auto [Column, Across] : taps(At.x, Side))
      for (auto [Row, Down] : Axes > 1 ? taps(At.y, Height) : Flat)
        for (auto [Slice, Deep] : Axes > 2 ? taps(At.z, Side) : InLayer)
          Sum += Across * Down * Deep *
                 ((Column | Row | Slice) < 0 ? Outside : level(Column, Row, Slice));
    return Sum;
  }
};

struct Textures {
  cudaTextureObject_t Line, Plane, Volume, Lines, Planes, Bytes, Shorts, Halves;
};

#define ROWS(ROW)                                                                                  \
  ROW(tex1D<float>(All.Line, x), How.sample(1, At))                                                \
  ROW(tex2D<float>(All.Plane, x, y), How.sample(2, At))                                            \
  ROW(tex2DLod<float>(All.Plane, x, y, 0), How.sample(2, At))                                      \
  ROW(tex3D<float>(All.Volume, x, y, z), How.sample(3, At))                                        \
  ROW(tex1DLayered<float>(All.Lines, x, At.w), How.sample(1, At, std::min<int>(At.w, Depth - 1)))  \
  ROW(tex2DLayered<float2>(All.Planes, x, y, At.w).y,                                              \
      -How.sample(2, At, std::min<int>(At.w, Depth - 1), 0))                                       \
  ROW(tex2D<float4>(All.Bytes, x, y).z * 255, How.sample(2, At, 0, 0))                             \
  ROW(tex2D<float2>(All.Shorts, x, y).y * 32767, -How.sample(2, At, 0, 0))                         \
  ROW(tex2D<float>(All.Halves, x, y), How.sample(2, At))
#define CHECK_NEAR(Actual, Expected)                                                               \
  expectNear(#Actual, Thread, Results[Row++ * Threads + Thread], Expected, 1e-3);

__global__ void sample(Textures All, const float4 *Places, bool IsNormalized, float *Out) {
  int Thread = threadIdx.x, Row = 0;
  float4 At = Places[Thread];
  float x = At.x / (IsNormalized ? Side : 1), y = At.y / (IsNormalized ? Height : 1),
        z = At.z / (IsNormalized ? Side : 1);
  ROWS(STORE_ROW)
}

void testSampler(Sampler How) {
  cudaExtent Plane = {Side, Height, 0};
  Textures All = {
      How.create(floats({Side, 0, 0})),
      How.create(floats(Plane)),
      How.create(floats({Side, Height, Side})),
      How.create(floats({Side, 0, Depth}, cudaArrayLayered)),
      How.create(makeArray<float2>({Side, Height, Depth}, cudaArrayLayered,
                                   [](int Level) { return make_float2(1, -Level); })),
      How.create(makeArray<uchar4>(Plane, 0, [](int Level) { return make_uchar4(1, 2, Level, 3); }),
                 cudaReadModeNormalizedFloat),
      How.create(makeArray<short2>(Plane, 0, [](int Level) { return make_short2(1, -Level); }),
                 cudaReadModeNormalizedFloat),
      How.create(
          makeArray<half>(Plane, 0, [](int Level) { return Level; }, cudaCreateChannelDescHalf()))};
  std::vector<float4> Places(Threads);
  auto Anywhere = [] { return (int)(Random() % 24576) / 1024.0f - 10; };
  for (float4 &At : Places)
    At = {Anywhere() / 2, Anywhere(), Anywhere() / 2, float(Random() % (Depth + 2))};
  constexpr int Count = Threads * (0 ROWS(COUNT_ROW));
  float *Out = zeros<float>(Count);
  sample<<<1, Threads>>>(All, upload(Places), How.IsNormalized, Out);
  std::vector<float> Results = download(Out, Count);
  for (int Thread = 0; Thread < Threads; ++Thread) {
    int Row = 0;
    float4 At = Places[Thread];
    ROWS(CHECK_NEAR)
  }
}

texture<int2> Table;
texture<unsigned char, 2, cudaReadModeNormalizedFloat> Grey;
surface<void, 2> Canvas;

// Each ray meets its face in column 3 and row 1.
__constant__ float3 Rays[] = {{1, 0.25f, -0.75f}, {-1, 0.25f, 0.75f}, {0.75f, 1, -0.25f},
                              {0.75f, -1, 0.25f}, {0.75f, 0.25f, 1},  {-0.75f, 0.25f, -1}};

#define OTHER_ROWS(ROW)                                                                            \
  ROW(tex1Dfetch(Table, Thread - 1).y, Thread == 1 || Thread == 2 ? 2 * Thread : 0)                \
  ROW(tex2D(Grey, Thread, 0), level(Thread, 0, 0) / 255.0f)                                        \
  ROW(texCubemapLayered<float>(Cube, 2 * Ray.x, 2 * Ray.y, 2 * Ray.z, Thread / 6 % 2),             \
      level(3, 1, Thread % 12))                                                                    \
  ROW(tex2Dgather<float4>(Plane, 1, 1 + Thread % 7).x, level(0, Thread % 7 + 1, 0))                \
  ROW(tex2Dgather<float4>(Plane, 1, 1 + Thread % 7).z, level(1, Thread % 7, 0))                    \
  ROW(surf3Dread<float>(Volume, 4 * Thread, 2, Thread - 1, cudaBoundaryModeClamp),                 \
      level(std::min(Thread, 3), 2, std::clamp(Thread - 1, 0, 3)))                                 \
  ROW(surf3Dread<float>(Volume, 4 * Thread, 2, Thread - 1, cudaBoundaryModeZero),                  \
      Thread >= 1 && Thread <= 3 ? level(Thread, 2, Thread - 1) : 0)

__global__ void others(cudaTextureObject_t Cube, cudaTextureObject_t Plane,
                       cudaSurfaceObject_t Volume, float *Out) {
  int Thread = threadIdx.x, Row = 0;
  float3 Ray = Rays[Thread % 6];
  OTHER_ROWS(STORE_ROW)
  surf2Dwrite(-1.0f - Thread, Canvas, 4 * Thread, 1, cudaBoundaryModeZero);
}

__global__ void writeOutside() { surf2Dwrite(1.0f, Canvas, 0, Height); }

void testOthers() {
  Sampler How = {cudaAddressModeClamp, cudaFilterModePoint, false};
  cudaArray_t Drawn = floats({Side, Height, 0}, cudaArraySurfaceLoadStore);
  cudaBindSurfaceToArray(Canvas, Drawn);
  cudaBindTexture(nullptr, Table, upload<int2>({{1, 2}, {3, 4}, {5, 6}}), 2 * sizeof(int2));
  cudaBindTextureToArray(
      Grey, makeArray<unsigned char>({Threads, 1, 0}, 0, [](int Level) { return Level; }));
  cudaResourceDesc Resource = resourceOf(floats({Side, Height, Side}, cudaArraySurfaceLoadStore));
  cudaSurfaceObject_t Volume;
  cudaCreateSurfaceObject(&Volume, &Resource);
  constexpr int Count = Threads * (0 OTHER_ROWS(COUNT_ROW));
  float *Out = zeros<float>(Count), Pixels[Height][Side];
  others<<<1, Threads>>>(How.create(floats({Side, Side, 12}, cudaArrayCubemap | cudaArrayLayered)),
                         How.create(floats({Side, Height, 0}, cudaArrayTextureGather)), Volume,
                         Out);
  std::vector<float> Results = download(Out, Count);
  for (int Thread = 0; Thread < Threads; ++Thread) {
    int Row = 0;
    OTHER_ROWS(CHECK_ROW)
  }
  cudaMemcpy2DFromArray(Pixels, sizeof *Pixels, Drawn, 0, 0, sizeof *Pixels, Height,
                        cudaMemcpyDeviceToHost);
  for (int Row = 0; Row < Height; ++Row)
    for (int Column = 0; Column < Side; ++Column)
      expect("surf2Dwrite", Row, Pixels[Row][Column],
             Row == 1 ? -1 - Column : level(Column, Row, 0));
  writeOutside<<<1, 1>>>();
  expect("trap", 0, cudaDeviceSynchronize() != cudaSuccess, true);
}

int main() {
  for (auto Filter : {cudaFilterModePoint, cudaFilterModeLinear}) {
    for (auto Mode :
         {cudaAddressModeWrap, cudaAddressModeClamp, cudaAddressModeMirror, cudaAddressModeBorder})
      testSampler({Mode, Filter, true});
    testSampler({cudaAddressModeClamp, Filter, false});
    testSampler({cudaAddressModeBorder, Filter, false});
  }
  testOthers();
  return finish();
}

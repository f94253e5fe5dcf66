// A fetch reads the texture that its handle names then, however the handle got there. A filter
// takes nothing from a texel that has no weight.
// RUN: cu2cl-nvcc %s -o %t && %t

#include "Inputs/check.h"

typedef cudaTextureObject_t Handle;

// As wide as a row that gets a gap.
constexpr int Width = 32, Height = 3, Threads = 2;

Handle createTexture(const std::vector<float> &Texels, cudaTextureFilterMode Filter) {
  cudaResourceDesc Resource = {cudaResourceTypeArray};
  cudaChannelFormatDesc Format = cudaCreateChannelDesc<float>();
  cudaMallocArray(&Resource.res.array.array, &Format, Width, Height);
  cudaMemcpy2DToArray(Resource.res.array.array, 0, 0, Texels.data(), Width * sizeof(float),
                      Width * sizeof(float), Height, cudaMemcpyHostToDevice);
  cudaTextureDesc Sampling = {{cudaAddressModeClamp, cudaAddressModeClamp}, Filter};
  Handle Texture = 0;
  expect("create", 0, cudaCreateTextureObject(&Texture, &Resource, &Sampling, nullptr),
         cudaSuccess);
  return Texture;
}

Handle filledWith(float Level) {
  return createTexture(std::vector<float>(Width * Height, Level), cudaFilterModePoint);
}

__device__ float read(Handle Texture) { return tex2D<float>(Texture, 1, 2); }
__device__ float readIfAny(Handle Texture) { return Texture ? read(Texture) : -1; }
__device__ void replace(Handle &Texture, Handle With) { Texture = With; }
__device__ float readInTurn(Handle First, Handle Second, int Steps) {
  return Steps ? read(First) + 10 * readInTurn(Second, First, Steps - 1) : 0;
}

#define ROWS(ROW)                                                                                  \
  ROW(read(One), 1)                                                                                \
  ROW(read(Thread ? One : Two), 2 - Thread)                                                        \
  ROW(read(Table[Thread]), 3 + Thread)                                                             \
  ROW(readIfAny(Two), 2)                                                                           \
  ROW(None ? read(None) : readIfAny(None), -1)                                                     \
  ROW(readInTurn(One, Two, 2 + Thread), Thread ? 121 : 21)                                         \
  ROW(read(Assigned), 1)                                                                           \
  ROW((Assigned = Two, read(Assigned)), 2)                                                         \
  ROW((replace(Replaced, Table[Thread]), read(Replaced)), 3 + Thread)                              \
  ROW(([&] { Captured = Two; }(), read(Captured)), 2)

__global__ void routes(Handle One, Handle Two, Handle None, const Handle *Table, Handle Assigned,
                       Handle Replaced, Handle Captured, float *Out) {
  int Thread = threadIdx.x, Row = 0;
  ROWS(STORE_ROW)
}

void testRoutes() {
  constexpr int Count = Threads * (0 ROWS(COUNT_ROW));
  float *Out = zeros<float>(Count);
  Handle One = filledWith(1), *Table = upload<Handle>({filledWith(3), filledWith(4)});
  routes<<<1, Threads>>>(One, filledWith(2), 0, Table, One, One, One, Out);
  std::vector<float> Results = download(Out, Count);
  for (int Thread = 0; Thread < Threads; ++Thread) {
    int Row = 0;
    ROWS(CHECK_ROW)
  }
}

template <class... Handles> __global__ void readAll(float *Out, Handles... Textures) {
  ((*Out++ = read(Textures)), ...);
}

// More descriptors than a kernel's parameters can hold.
template <int... Levels> void testMany(std::integer_sequence<int, Levels...>) {
  float *Out = zeros<float>(sizeof...(Levels));
  readAll<<<1, 1>>>(Out, filledWith(Levels)...);
  std::vector<float> Results = download(Out, sizeof...(Levels));
  (expect("many", Levels, Results[Levels], Levels), ...);
}

__global__ void filter(Handle Texture, const float2 *Places, float *Out) {
  Out[threadIdx.x] = tex2D<float>(Texture, Places[threadIdx.x].x, Places[threadIdx.x].y);
}

void testWeightless() {
  std::vector<float> Texels(Width * Height, NAN);
  Texels[0] = 2, Texels[1] = 4, Texels[Width + 5] = INFINITY, Texels.back() = 6;
  std::vector<float2> Places = {{0.5f, 0.5f}, {1, 0.5f}, {-9, -9}, {5.5f, 1.5f}, {1e9f, 1e9f}};
  std::vector<float> Expected = {2, 3, 2, INFINITY, 6};
  float *Out = zeros<float>(Places.size());
  filter<<<1, Places.size()>>>(createTexture(Texels, cudaFilterModeLinear), upload(Places), Out);
  std::vector<float> Results = download(Out, Places.size());
  for (size_t Index = 0; Index < Places.size(); ++Index)
    expect("weightless", Index, Results[Index], Expected[Index]);
}

int main() {
  testRoutes();
  testMany(std::make_integer_sequence<int, 20>());
  testWeightless();
  return finish();
}

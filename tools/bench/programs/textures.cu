// An image rotated with a linear filter, and toned through a table.
#include "bench.h"

__global__ void rotate(cudaTextureObject_t Image, cudaTextureObject_t Tones, float *Out, int Size) {
  int Column = blockIdx.x * blockDim.x + threadIdx.x, Row = blockIdx.y * blockDim.y + threadIdx.y;
  float Across = Column - Size / 2, Down = Row - Size / 2;
  float Level = tex2D<float>(Image, 0.8125f * Across - 0.5625f * Down + Size / 2,
                             0.5625f * Across + 0.8125f * Down + Size / 2);
  Out[Row * Size + Column] = Level * tex1Dfetch<float>(Tones, Column);
}

cudaTextureObject_t createTexture(cudaResourceDesc Resource, cudaTextureFilterMode Filter) {
  cudaTextureDesc Sampling = {};
  Sampling.addressMode[0] = Sampling.addressMode[1] = cudaAddressModeClamp;
  Sampling.filterMode = Filter;
  cudaTextureObject_t Texture;
  check(cudaCreateTextureObject(&Texture, &Resource, &Sampling, nullptr));
  return Texture;
}

int main() {
  int Size = scaled(4096, 256), Count = Size * Size;
  size_t RowBytes = Size * sizeof(float);
  cudaChannelFormatDesc Format = cudaCreateChannelDesc<float>();
  cudaResourceDesc Array = {cudaResourceTypeArray}, Linear = {cudaResourceTypeLinear};
  check(cudaMallocArray(&Array.res.array.array, &Format, Size, Size));
  check(cudaMemcpy2DToArray(Array.res.array.array, 0, 0, randomFloats(Count), RowBytes, RowBytes,
                            Size, cudaMemcpyDeviceToDevice));
  Linear.res.linear.devPtr = randomFloats(Size, 2);
  Linear.res.linear.desc = Format;
  Linear.res.linear.sizeInBytes = RowBytes;
  cudaTextureObject_t Image = createTexture(Array, cudaFilterModeLinear),
                      Tones = createTexture(Linear, cudaFilterModePoint);
  float *Out = zeros<float>(Count);
  benchmark(Out, Count,
            [=] { rotate<<<dim3(Size / 16, Size / 16), dim3(16, 16)>>>(Image, Tones, Out, Size); });
}

// A 13-point stencil in three dimensions, with its weights in constant memory.
#include "bench.h"

constexpr int Radius = 2;
__constant__ float Weights[Radius + 1];

__global__ void diffuse(const float *__restrict__ In, float *__restrict__ Out, int Size) {
  int Column = blockIdx.x * blockDim.x + threadIdx.x, Row = blockIdx.y * blockDim.y + threadIdx.y;
  if (min(Column, Row) < Radius || max(Column, Row) >= Size - Radius)
    return;
  int Plane = Size * Size;
  for (int Slice = Radius; Slice < Size - Radius; ++Slice) {
    int At = Slice * Plane + Row * Size + Column;
    float Sum = Weights[0] * In[At];
    for (int Step = 1; Step <= Radius; ++Step)
      Sum += Weights[Step] * (In[At - Step] + In[At + Step] + In[At - Step * Size] +
                              In[At + Step * Size] + In[At - Step * Plane] + In[At + Step * Plane]);
    Out[At] = Sum;
  }
}

int main() {
  int Size = scaled(320, 32), Count = Size * Size * Size;
  const float Values[] = {0.4f, 0.075f, 0.025f};
  check(cudaMemcpyToSymbol(Weights, Values, sizeof Values));
  float *In = randomFloats(Count), *Out = zeros<float>(Count);
  benchmark(Out, Count,
            [=] { diffuse<<<dim3(Size / 32, Size / 4), dim3(32, 4)>>>(In, Out, Size); });
}

#include <cstdio>

__constant__ int weight = 3;

// Each thread takes its mirror image's value.
__global__ void turn(int *data, int bias) {
  __shared__ int tile[4];
  tile[threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  data[threadIdx.x] = tile[3 - threadIdx.x] * weight + bias + 100;
}

int main() {
  int values[5] = {0, 1, 2, 3, 4}, *data;
  cudaMalloc(&data, sizeof values);
  cudaMemcpy(data, values, sizeof values, cudaMemcpyHostToDevice);
  turn<<<1, 4>>>(data + 1, 10);
  cudaMemcpy(values, data, sizeof values, cudaMemcpyDeviceToHost);
  printf("turned %d %d\n", values[1], values[4]);
}

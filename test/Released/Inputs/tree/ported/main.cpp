#include <cu2cl/migrated.h>
#include <cstdio>

int weight = 3;

// Each thread takes its mirror image's value.
void turn(int *data, int bias) {
  CU2CL_ENQUEUE(turn, data, bias);
}

int main() {
  int values[5] = {0, 1, 2, 3, 4}, *data;
  cudaMalloc(&data, sizeof values);
  cudaMemcpy(data, values, sizeof values, cudaMemcpyHostToDevice);
  CU2CL_LAUNCH(turn, 1, 4)(data + 1, 10);
  cudaMemcpy(values, data, sizeof values, cudaMemcpyDeviceToHost);
  printf("turned %d %d\n", values[1], values[4]);
}

#include "main.kernels.inc"

// The order of launches from kernels: a stream's own, tail launches after all descendants, and
// events. Also template children, structs as arguments, copies and a bad configuration.
// flags: -rdc=true
#include <cstdio>

struct Step {
  char factor;
  double term;
  int *cell;
};

template <class Number> __global__ void apply(Step step, Number extra) {
  step.cell[threadIdx.x] = step.cell[threadIdx.x] * step.factor + int(step.term) + extra + threadIdx.x;
}

__global__ void count(int *total, int depth) {
  atomicAdd(total, 1);
  if (depth > 0 && threadIdx.x % 2) count<<<2, 3, 0, cudaStreamFireAndForget>>>(total, depth - 1);
}

__global__ void copyTotal(int *cells) { cells[9] = cells[8]; }

__global__ void parent(int *cells) {
  copyTotal<<<1, 1, 0, cudaStreamTailLaunch>>>(cells);
  count<<<1, 4, 0, cudaStreamFireAndForget>>>(cells + 8, 4);
  cudaStream_t first, second;
  cudaEvent_t done;
  cudaStreamCreateWithFlags(&first, cudaStreamNonBlocking);
  cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking);
  cudaEventCreateWithFlags(&done, cudaEventDisableTiming);
  apply<<<1, 4, 0, first>>>(Step{3, 1.5, cells}, 2.0f);
  apply<<<1, 3, 0, first>>>(Step{5, 2.5, cells}, short(4));
  cudaEventRecord(done, first);
  cudaStreamWaitEvent(second, done, 0);
  cudaMemcpyAsync(cells + 4, cells, 4 * sizeof(int), cudaMemcpyDeviceToDevice, second);
  cudaStreamDestroy(first), cudaStreamDestroy(second), cudaEventDestroy(done);
  cells[10] = cudaGetLastError();
  count<<<1, 2000>>>(cells + 8, 0);
  cells[11] = cudaGetLastError() != cudaSuccess;
}

int main() {
  int *cells, host[12] = {};
  cudaMalloc(&cells, sizeof host);
  cudaMemset(cells, 0, sizeof host);
  parent<<<1, 1>>>(cells);
  puts(cudaGetErrorName(cudaMemcpy(host, cells, sizeof host, cudaMemcpyDeviceToHost)));
  for (int value : host) printf("%d\n", value);
}

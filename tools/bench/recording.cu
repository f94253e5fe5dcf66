// The costs that docs/verify.md gives: `recording LAUNCHES WORDS` stirs a buffer of that many words.
#include <cstdio>
#include <cstdlib>

// No two blocks of the buffer are equal, so a recording cannot share them.
__global__ void stir(unsigned *words, size_t count) {
  size_t i = blockIdx.x * size_t(blockDim.x) + threadIdx.x;
  if (i < count) words[i] = (words[i] + i) * 2654435761u;
}

int main(int argc, char **argv) {
  if (argc != 3) return 2;
  size_t count = atoll(argv[2]);
  unsigned *words, last;
  cudaMalloc(&words, count * sizeof *words);
  cudaMemset(words, 0, count * sizeof *words);
  for (int left = atoi(argv[1]); left > 0; --left) stir<<<(count + 255) / 256, 256>>>(words, count);
  if (cudaMemcpy(&last, words + count - 1, sizeof last, cudaMemcpyDeviceToHost)) return 1;
  printf("%u\n", last);
}

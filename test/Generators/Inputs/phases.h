// The fixed parts of the phases generator's programs. On the host, each thread is a coroutine.

#ifndef __CUDACC__
#include <ucontext.h>

#include <vector>

struct Index {
  unsigned x, y;
};
inline Index threadIdx, blockDim, blockIdx;
inline ucontext_t scheduler, *running;

inline void __syncthreads() { swapcontext(running, &scheduler); }

inline unsigned __shfl_xor_sync(unsigned, unsigned value, unsigned lanes) {
  static unsigned offered[1024];
  unsigned thread = threadIdx.y * blockDim.x + threadIdx.x;
  offered[thread] = value;
  __syncthreads();
  value = offered[thread ^ lanes];
  __syncthreads();
  return value;
}

template <void (*kernel)(unsigned *, unsigned)> void runBlock(unsigned *memory, unsigned n) {
  static unsigned *given, number, unfinished;
  given = memory;
  number = n;
  unfinished = blockDim.x * blockDim.y;
  std::vector<ucontext_t> threads(unfinished);
  std::vector<std::vector<char>> stacks(unfinished, std::vector<char>(65536));
  for (unsigned thread = 0; thread < threads.size(); ++thread) {
    getcontext(&threads[thread]);
    threads[thread].uc_stack = {stacks[thread].data(), 0, stacks[thread].size()};
    threads[thread].uc_link = &scheduler;
    makecontext(&threads[thread], +[] { kernel(given, number), --unfinished; }, 0);
  }
  while (unfinished) {
    for (unsigned thread = 0; thread < threads.size(); ++thread) {
      threadIdx = {thread % blockDim.x, thread / blockDim.x};
      swapcontext(&scheduler, running = &threads[thread]);
    }
  }
}
#endif

/// Runs two blocks on a word for each thread, and sums up those words.
template <void (*kernel)(unsigned *, unsigned), unsigned width, unsigned height>
unsigned runTwoBlocks(unsigned n) {
  unsigned host[2 * width * height], sum = 0;
  for (unsigned &word : host)
    word = sum = sum * 69069 + 1;
#ifdef __CUDACC__
  unsigned *device;
  require(cudaMalloc(&device, sizeof host));
  require(cudaMemcpy(device, host, sizeof host, cudaMemcpyHostToDevice));
  kernel<<<2, dim3(width, height)>>>(device, n);
  collect(host, device, 2 * width * height);
#else
  blockDim = {width, height};
  for (blockIdx.x = 0; blockIdx.x < 2; ++blockIdx.x)
    runBlock<kernel>(host, n);
#endif
  for (unsigned word : host)
    sum = sum * 1000003 + word;
  return sum;
}

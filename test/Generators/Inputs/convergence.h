#include <vector>

#define TID (threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z))
#define THREADS (blockDim.x * blockDim.y * blockDim.z)
#define GID (blockIdx.x * THREADS + TID)
#define LANE (TID % 32)
#define WARP (TID / 32)

typedef void (*Kernel)(unsigned *memory, unsigned stride, unsigned n);

/// `warps` has, for each warp of the grid, the masks of its warp operations in order. Each thread
/// gets a row of memory: its result, then `n` again, then the masks that name it.
inline unsigned runGrid(Kernel kernel, unsigned blocks, dim3 block, unsigned n,
                        const std::vector<std::vector<unsigned>> &warps) {
  const unsigned threads = block.x * block.y * block.z;
  size_t stride = 2;
  for (const std::vector<unsigned> &masks : warps)
    if (stride < masks.size() + 2)
      stride = masks.size() + 2;
  std::vector<unsigned> memory(blocks * threads * stride);
  for (unsigned thread = 0; thread < blocks * threads; ++thread) {
    unsigned *next = &memory[thread * stride + 1], tid = thread % threads;
    *next++ = n;
    for (unsigned mask : warps[thread / threads * (warps.size() / blocks) + tid / 32])
      if (mask >> tid % 32 & 1)
        *next++ = mask;
  }

  unsigned *device, sum = 0;
  require(cudaMalloc(&device, memory.size() * sizeof *device));
  require(
      cudaMemcpy(device, memory.data(), memory.size() * sizeof *device, cudaMemcpyHostToDevice));
  kernel<<<blocks, block>>>(device, stride, n);
  collect(memory.data(), device, memory.size());
  for (unsigned thread = 0; thread < blocks * threads; ++thread)
    sum = sum * 1000003 + memory[thread * stride];
  return sum;
}

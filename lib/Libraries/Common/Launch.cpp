#include "Launch.h"

#include "cu2cl/registration.h"

#include <map>
#include <mutex>
#include <string_view>

namespace cu2cl::libraries {

/// The address that stands for the kernel.
static const void *handleOf(const char *Image, const char *Kernel) {
  struct Module {
    cu2clModule Handle = nullptr;
    std::map<std::string_view, char> Kernels;
  };
  static std::mutex Lock;
  // A program's static destructors may still call a library.
  static auto *Modules = new std::map<const char *, Module>;
  std::lock_guard Guard(Lock);
  Module &Home = (*Modules)[Image];
  if (!Home.Handle)
    Home.Handle = cu2clLoadImage(Image);
  auto [Entry, IsNew] = Home.Kernels.try_emplace(Kernel);
  if (IsNew)
    cu2clRegisterKernel(Home.Handle, &Entry->second, Kernel);
  return &Entry->second;
}

void launch(const char *Image, const char *Kernel, cudaStream_t Stream, Index Blocks,
            void **Arguments) {
  requireSupport(Blocks <= INT_MAX);
  if (Blocks > 0)
    check(cudaLaunchKernel(handleOf(Image, Kernel), Blocks, BlockThreads, Arguments, 0, Stream));
}

Scratch::~Scratch() {
  if (Memory)
    cudaFreeAsync(Memory, Stream);
}

void *Scratch::allocate(size_t Bytes) {
  check(cudaMallocAsync(&Memory, Bytes, Stream));
  return Memory;
}

DeviceArray::~DeviceArray() {
  if (Memory)
    cudaFree(Memory);
}

void *DeviceArray::resize(size_t Bytes) {
  if (Bytes != Size) {
    check(cudaFree(Memory));
    Size = 0;
    check(cudaMalloc(&Memory, Bytes));
    Size = Bytes;
  }
  return Memory;
}

void copyAndWait(void *To, const void *From, size_t Bytes, cudaStream_t Stream) {
  check(cudaMemcpyAsync(To, From, Bytes, cudaMemcpyDefault, Stream));
  check(cudaStreamSynchronize(Stream));
}

} // namespace cu2cl::libraries

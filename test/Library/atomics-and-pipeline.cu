// cuda::atomic, cuda::atomic_ref and the primitives of asynchronous copies. Also a __device__
// operator given to CUB from the host.
// RUN: cu2cl-nvcc %s -o %t && %t

#include "Inputs/check.h"

#include <cub/device/device_reduce.cuh>
#include <cuda/std/atomic>
#include <cuda_pipeline.h>

struct Totals {
  cuda::atomic<int, cuda::thread_scope_device> Count;
  cuda::std::atomic<float> Sum;
  long long Largest;
  unsigned Bits;
};

__global__ void gather(Totals *All) {
  __shared__ int Own;
  if (threadIdx.x == 0)
    Own = 0;
  __syncthreads();
  cuda::atomic_ref<int, cuda::thread_scope_block> InBlock(Own);
  InBlock -= 2;
  __syncthreads();
  if (threadIdx.x == 0)
    All->Count.fetch_add(InBlock.load(cuda::memory_order_acquire), cuda::std::memory_order_relaxed);
  All->Sum += 0.5f;
  cuda::atomic_ref<long long>(All->Largest).fetch_max((1ll << 40) - blockIdx.x * threadIdx.x);
  cuda::atomic_ref<unsigned>(All->Bits) |= 1u << blockIdx.x;
}

__global__ void stage(const int *In, int *Out) {
  __shared__ __align__(16) int Tile[12];
  __pipeline_memcpy_async(Tile, In, 16);
  __pipeline_memcpy_async(Tile + 4, In + 4, 16, 8);
  __pipeline_memcpy_async(Tile + 8, In, 8);
  __pipeline_memcpy_async(Tile + 10, In + 7, 4);
  __pipeline_commit();
  __pipeline_wait_prior(0);
  for (int Index = 0; Index < 11; ++Index)
    Out[Index] = Tile[Index];
}

struct Larger {
  __device__ int operator()(int Lhs, int Rhs) const { return max(Lhs, Rhs); }
};

int main() {
  Totals *Device = (Totals *)zeros<long long>(3), Host;
  gather<<<5, 64>>>(Device);
  cudaMemcpy((void *)&Host, Device, sizeof Host, cudaMemcpyDeviceToHost);
  expect("count", 0, Host.Count++, -2 * 5 * 64);
  expect("count on the host", 0, Host.Count.exchange(7), 1 - 2 * 5 * 64);
  expect("sum", 0, Host.Sum.load(), 160);
  expect("largest", 0, Host.Largest, 1ll << 40);
  expect("bits", 0, Host.Bits, 31);

  int *In = upload<int>({1, 2, 3, 4, 5, 6, 7, 8}), *Out = zeros<int>(11);
  stage<<<1, 1>>>(In, Out);
  std::vector<int> Staged = download(Out, 11), Wanted = {1, 2, 3, 4, 5, 6, 0, 0, 1, 2, 8};
  for (int Index = 0; Index < 11; ++Index)
    expect("staged", Index, Staged[Index], Wanted[Index]);

  size_t Bytes = 1 << 16;
  cub::DeviceReduce::Reduce(zeros<char>(Bytes), Bytes, In, Out, 7, Larger(), 0);
  expect("reduced", 0, download(Out, 1)[0], 7);
  return finish();
}

// The facts that native code rests on. Each thread sets a bit for each that it finds untrue.
//
// SelfTest.inc is this file's translation, so a device is tried with the very helpers that programs
// get. `tools/dev snapshots` renews it. SelfTest.cpp names the bits.

#include <cuda_fp16.h>

enum { Shuffles = 1, Votes = 2, Ordering = 4, Divergence = 8, FloatAtomics = 16, Halves = 32 };

extern "C" __global__ void warps(unsigned *Untrue) {
  __shared__ unsigned Board[1024];
  unsigned Thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  unsigned Lane = Thread % 32, First = Thread - Lane;
  unsigned Lanes = min(32u, blockDim.x * blockDim.y * blockDim.z - First);
  unsigned All = ~0u >> (32 - Lanes), Mirror = Lanes - 1 - Lane, Found = 0;
  if (__shfl_sync(~0u, Thread, Mirror) != First + Mirror)
    Found |= Shuffles;
  unsigned Pattern = 0x9e3779b9u * (First + 1);
  if (__ballot_sync(~0u, Pattern >> Lane & 1) != (Pattern & All))
    Found |= Votes;
  Board[Thread] = Pattern + Lane;
  __syncwarp();
  if (Board[First + Mirror] != Pattern + Mirror)
    Found |= Ordering;
  if (Lane % 2 == 0) {
    unsigned Even = __activemask();
    if (Even != (0x55555555 & All) || __shfl_sync(Even, Thread, Mirror & ~1) != First + (Mirror & ~1))
      Found |= Divergence;
  }
  Untrue[Thread] = Found;
}

// For one block of 64 threads. `Untrue` starts as all ones, and has room for a float.
extern "C" __global__ void arithmetic(unsigned *Untrue) {
  __shared__ float Shared;
  float *Global = (float *)(Untrue + blockDim.x);
  unsigned Thread = threadIdx.x, Ones = Untrue[Thread], Found = 0;
  if (Thread == 0)
    Shared = *Global = 0;
  __syncthreads();
  float Before = atomicAdd(Global, 1.5f) + atomicAdd(&Shared, 2.0f);
  __syncthreads();
  if (atomicAdd(Global, 0.0f) != 96 || Shared != 128 || !(Before >= 0 && Before < 224))
    Found |= FloatAtomics;
  auto Half = [=](unsigned short Bits) { return __ushort_as_half(Bits & Ones); };
  // A subnormal sum, and a product that a second rounding would get wrong.
  if (__half_as_ushort(__hadd(Half(1), Half(2))) != 3 ||
      __half_as_ushort(__hfma(Half(0x3e00), Half(0x3c01), Half(0x8001))) != 0x3e01)
    Found |= Halves;
  Untrue[Thread] = Found;
}

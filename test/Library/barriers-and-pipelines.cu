// cuda::barrier with a completion function and on the host, pipelines whose threads have roles, and
// copies of odd sizes.
// RUN: cu2cl-nvcc %s -o %t && %t

#include "Inputs/check.h"

#include <cooperative_groups.h>
#include <cuda/pipeline>
#include <cuda_pipeline.h>

namespace cg = cooperative_groups;

constexpr int Threads = 48, Producers = 7, Batches = 5, Bytes = 61;

struct Doubler {
  int *Value;
  __host__ __device__ void operator()() const { *Value *= 2; }
};

__global__ void complete(int *Out) {
  typedef cuda::barrier<cuda::thread_scope_block, Doubler> Barrier;
  __shared__ int Sum;
  __shared__ alignas(Barrier) char Storage[sizeof(Barrier)];
  Barrier *Meeting = (Barrier *)Storage;
  if (threadIdx.x == 0)
    Sum = 0, new (Meeting) Barrier(Threads + 2, Doubler{&Sum});
  __syncthreads();
  for (int Round = 0; Round < 2; ++Round) {
    atomicAdd(&Sum, 1);
    Meeting->wait(Meeting->arrive(threadIdx.x == 5 ? 3 : 1));
  }
  Out[threadIdx.x] = Sum;
}

// The roles do not follow the warps.
__global__ void stream(const char *In, int *Out) {
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> State;
  __shared__ char Stages[2][Producers][64];
  bool Produces = threadIdx.x % Producers == 0;
  auto Pipe = cuda::make_pipeline(cg::this_thread_block(), &State,
                                  Produces ? cuda::pipeline_role::producer
                                           : cuda::pipeline_role::consumer);
  int Own = threadIdx.x / Producers, Sum = 0;
  for (int Batch = 0; Batch < Batches; ++Batch)
    if (Produces) {
      Pipe.producer_acquire();
      cuda::memcpy_async(Stages[Batch % 2][Own], In + 4 * Own + Batch, Bytes - Own % 2, Pipe);
      Pipe.producer_commit();
    } else {
      Pipe.consumer_wait();
      Sum = 3 * Sum + Stages[Batch % 2][Producers - 1 - Own][threadIdx.x];
      Pipe.consumer_release();
    }
  Out[threadIdx.x] = Sum;
  atomicAdd(Out + Threads, Pipe.quit());
}

__global__ void primitives(const int *In, int *Out) {
  __shared__ __mbarrier_t Meeting;
  __shared__ int Tile[2][Threads];
  int Thread = threadIdx.x;
  if (Thread == 0)
    __mbarrier_init(&Meeting, Threads);
  __syncthreads();
  auto Pipe = cuda::make_pipeline();
  for (int Stage = 0; Stage < 2; ++Stage) {
    cuda::memcpy_async(&Tile[Stage][Thread], In + Thread + Stage, cuda::aligned_size_t<4>(4), Pipe);
    Pipe.producer_commit();
  }
  cuda::pipeline_consumer_wait_prior<1>(Pipe);
  int First = Tile[0][Thread];
  __pipeline_arrive_on(&Meeting);
  __mbarrier_token_t Token = __mbarrier_arrive(&Meeting);
  while (!__mbarrier_test_wait(&Meeting, Token))
    continue;
  Out[Thread] = First - Tile[1][Threads - 1 - Thread];
}

int main() {
  int *Out = zeros<int>(Threads + 1);
  complete<<<1, Threads>>>(Out);
  for (int Sum : download(Out, Threads))
    expect("completed", 0, Sum, 6 * Threads);

  std::vector<int> In = randomInts(128, -100, 100);
  stream<<<1, Threads>>>(upload(std::vector<char>(In.begin(), In.end())), Out);
  std::vector<int> Results = download(Out, Threads + 1);
  for (int Thread = 0; Thread < Threads; ++Thread) {
    int Sum = 0;
    for (int Batch = 0; Batch < Batches && Thread % Producers != 0; ++Batch)
      Sum = 3 * Sum + In[4 * (Producers - 1 - Thread / Producers) + Batch + Thread];
    expect("streamed", Thread, Results[Thread], Sum);
  }
  expect("last to quit", 0, Results[Threads], 1);

  primitives<<<1, Threads>>>(upload(In), Out);
  Results = download(Out, Threads);
  for (int Thread = 0; Thread < Threads; ++Thread)
    expect("primitives", Thread, Results[Thread], In[Thread] - In[Threads - Thread]);

  int Value = 1;
  cuda::barrier<cuda::thread_scope_system, Doubler> OnHost(2, Doubler{&Value});
  OnHost.arrive_and_drop();
  OnHost.arrive_and_wait();
  OnHost.arrive_and_wait();
  expect("on the host", 0, Value, 4);
  return finish();
}

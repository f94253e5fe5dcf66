// Every kind of group, in two-dimensional blocks, against loops on the host.
// RUN: cu2cl-nvcc %s -o %t && %t

#include "Inputs/check.h"

#include <algorithm>
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace cg = cooperative_groups;

constexpr int BlockSize = 128, Threads = 2 * BlockSize;
const std::vector<int> Values = randomInts(Threads, 0, 99);

__device__ int sumThroughMemory(cg::thread_group Group, int *Slots, int Value) {
  int Sum = 0;
  Slots[Group.thread_rank()] = Value;
  Group.sync();
  for (unsigned Rank = 0; Rank < Group.size(); ++Rank)
    Sum += Slots[Rank];
  Group.sync();
  return Sum;
}

template <class Test> unsigned votesOf(const std::vector<int> &Members, Test Holds) {
  unsigned Votes = 0;
  for (size_t Rank = 0; Rank < Members.size(); ++Rank)
    Votes |= (unsigned)Holds(Members[Rank]) << Rank;
  return Votes;
}

// The host has the group's values in Members, and the thread's Rank and their number, Size.
#define GROUP_ROWS(ROW, Group)                                                                     \
  ROW(Group.thread_rank() + 1000 * Group.size(), Rank + 1000 * Size)                               \
  ROW(Group.shfl(Affine(x), Group.size() / 2).code(), Affine(Members[Size / 2]).code())            \
  ROW(!!Group.any(x > 95) + 2 * !!Group.all(x > 4),                                                \
      (*std::max_element(Members.begin(), Members.end()) > 95) +                                   \
          2 * (*std::min_element(Members.begin(), Members.end()) > 4))                             \
  ROW(cg::reduce(Group, x, cg::plus<int>()), sumOf(Members, 0, Size))                              \
  ROW(cg::reduce(Group, (float)x, cg::less<float>()),                                              \
      *std::min_element(Members.begin(), Members.end()))                                           \
  ROW(cg::inclusive_scan(Group, Affine(x), Compose()).code(), composeOf(Members, 0, Rank + 1))     \
  ROW(cg::exclusive_scan(Group, x), sumOf(Members, 0, Rank))

#define LANE_ROWS(ROW, Group)                                                                      \
  GROUP_ROWS(ROW, Group)                                                                           \
  ROW(Group.shfl_up(x, 2), Members[Rank >= 2 ? Rank - 2 : Rank])                                   \
  ROW(Group.shfl_down(x, 3), Members[Rank + 3 < Size ? Rank + 3 : Rank])                           \
  ROW(Group.ballot(x & 1), votesOf(Members, [](int Other) { return Other & 1; }))                  \
  ROW(Group.match_any(x % 3), votesOf(Members, [=](int Other) { return Other % 3 == x % 3; }))

#define BLOCK_ROWS(ROW)                                                                            \
  ROW(Grid.thread_rank() + 1000 * Grid.size(), Thread + 1000 * Threads)                            \
  ROW(Grid.block_rank() + 10 * Grid.num_blocks(), Thread / BlockSize + 20)                         \
  ROW(Block.thread_index().y + 10 * Block.group_index().y,                                         \
      Thread % BlockSize / 16 + Thread / BlockSize * 10)                                           \
  ROW(Eight.meta_group_rank() + 10 * Eight.meta_group_size(), Thread % 32 / 8 + 40)                \
  ROW(Eight.shfl_xor(x, 5), Values[Thread ^ 5])                                                    \
  ROW(cg::invoke_one_broadcast(Eight, [=] { return x; }), Values[Thread & ~7])                     \
  ROW(Copy[BlockSize - 1 - Block.thread_rank()], Values[Thread ^ (BlockSize - 1)])                 \
  ROW(sumThroughMemory(Block, Slots, x),                                                           \
      sumOf(Values, Thread & -BlockSize, (Thread & -BlockSize) + BlockSize))                       \
  ROW(sumThroughMemory(cg::tiled_partition(Block, 4), Slots + (Block.thread_rank() & ~3), x),      \
      sumOf(Values, Thread & ~3, (Thread & ~3) + 4))

__global__ void blocksAndTiles(const int *In, long long *Out) {
  __shared__ int Slots[BlockSize], Copy[BlockSize];
  cg::grid_group Grid = cg::this_grid();
  cg::thread_block Block = cg::this_thread_block();
  cg::thread_block_tile<32, cg::thread_block> Warp = cg::tiled_partition<32>(Block);
  cg::thread_block_tile<8> Eight = cg::tiled_partition<8>(Warp);
  auto Wide = cg::tiled_partition<64>(Block);
  int Thread = Grid.thread_rank(), Row = 0, x = In[Thread];
  cg::memcpy_async(Block, Copy, In + Grid.block_rank() * BlockSize, sizeof Copy);
  cg::wait(Block);
  BLOCK_ROWS(STORE_ROW)
  LANE_ROWS(STORE_ROW, Eight)
  GROUP_ROWS(STORE_ROW, Warp)
  GROUP_ROWS(STORE_ROW, Wide)
}

#define SIZE_ROW(ROW, Group) ROW(Group.thread_rank() + 1000 * Group.size(), Rank + 1000 * Size)

__global__ void coalesced(const int *In, long long *Out) {
  int Thread = cg::this_grid().thread_rank(), Row = 0, x = In[Thread];
  auto Warp = cg::tiled_partition<32>(cg::this_thread_block());
  auto Labelled = cg::labeled_partition(Warp, x % 5), Odd = cg::binary_partition(Warp, x & 1);
  SIZE_ROW(STORE_ROW, Labelled)
  SIZE_ROW(STORE_ROW, Odd)
  if (x % 3 != 0) {
    cg::coalesced_group Active = cg::coalesced_threads();
    LANE_ROWS(STORE_ROW, Active)
    auto Four = cg::tiled_partition(Active, 4);
    SIZE_ROW(STORE_ROW, Four)
  }
}

std::vector<long long> run(void (*Kernel)(const int *, long long *)) {
  long long *Out = zeros<long long>(64 * Threads);
  Kernel<<<dim3(1, 2), dim3(16, BlockSize / 16)>>>(upload(Values), Out);
  return download(Out, 64 * Threads);
}

// The group of the threads that lie in the same Span as Thread and whose values pass a test.
std::vector<int> Members;
int Rank, Size;
template <class Test> void gather(int Thread, int Span, Test IsMember) {
  Members.clear();
  for (int Other = Thread & -Span; Other < (Thread & -Span) + Span; ++Other) {
    if (Other == Thread)
      Rank = Members.size();
    if (IsMember(Values[Other]))
      Members.push_back(Values[Other]);
  }
  Size = Members.size();
}

void checkTiles(const std::vector<long long> &Results, int Thread) {
  int Row = 0, x = Values[Thread];
  auto All = [](int) { return true; };
  BLOCK_ROWS(CHECK_ROW)
  gather(Thread, 8, All);
  LANE_ROWS(CHECK_ROW, Eight)
  gather(Thread, 32, All);
  GROUP_ROWS(CHECK_ROW, Warp)
  gather(Thread, 64, All);
  GROUP_ROWS(CHECK_ROW, Wide)
}

void checkCoalesced(const std::vector<long long> &Results, int Thread) {
  int Row = 0, x = Values[Thread];
  gather(Thread, 32, [=](int Other) { return Other % 5 == x % 5; });
  SIZE_ROW(CHECK_ROW, Labelled)
  gather(Thread, 32, [=](int Other) { return Other % 2 == x % 2; });
  SIZE_ROW(CHECK_ROW, Odd)
  if (x % 3 == 0)
    return;
  gather(Thread, 32, [](int Other) { return Other % 3 != 0; });
  LANE_ROWS(CHECK_ROW, Active)
  Size = std::min(4, Size - Rank / 4 * 4);
  Rank %= 4;
  SIZE_ROW(CHECK_ROW, Four)
}

int main() {
  std::vector<long long> Tiles = run(blocksAndTiles), Lanes = run(coalesced);
  for (int Thread = 0; Thread < Threads; ++Thread) {
    checkTiles(Tiles, Thread);
    checkCoalesced(Lanes, Thread);
  }
  return finish();
}

// Moves items between a block's threads.
#pragma once

#include "../detail/neighbours.cuh"

namespace cub {

#ifdef __CUDACC__
template <class Type, int Width, int Height = 1, int Depth = 1, int Architecture = 0>
class BlockShuffle : public detail::Neighbours<Type, detail::BlockTeam<Width, Height, Depth>> {
  typedef detail::BlockTeam<Width, Height, Depth> Team;

public:
  using detail::Neighbours<Type, Team>::Neighbours;

  __device__ void Offset(Type Input, Type &Output, int Distance = 1) {
    this->Shared.Firsts[Team::rank()] = Input;
    __syncthreads();
    if (Team::rank() + Distance >= 0 && Team::rank() + Distance < Team::Size)
      Output = this->Shared.Firsts[Team::rank() + Distance];
  }
  __device__ void Rotate(Type Input, Type &Output, unsigned Distance = 1) {
    Offset(Input, Output, (int)((Team::rank() + Distance) % Team::Size) - Team::rank());
  }

  template <int Count> __device__ void Up(const Type (&Input)[Count], Type (&Before)[Count]) {
    this->shiftUp(Input, Before, Before[0]);
  }
  template <int Count>
  __device__ void Up(const Type (&Input)[Count], Type (&Before)[Count], Type &Last) {
    Up(Input, Before);
    Last = this->Shared.Lasts[Team::Size - 1];
  }
  template <int Count> __device__ void Down(const Type (&Input)[Count], Type (&After)[Count]) {
    this->shiftDown(Input, After, After[Count - 1]);
  }
  template <int Count>
  __device__ void Down(const Type (&Input)[Count], Type (&After)[Count], Type &First) {
    Down(Input, After);
    First = this->Shared.Firsts[0];
  }
};
#endif

} // namespace cub

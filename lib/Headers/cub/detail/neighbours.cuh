// Gives each thread of a block the items next to its own.
#pragma once

#include "team.cuh"

namespace cub {

#ifdef __CUDACC__
namespace detail {

template <class Type, class Team> class Neighbours {
public:
  struct TempStorage {
    cu2cl::SharedArray<Type, Team::Size> Firsts, Lasts;
  };
  CU2CL_COLLECTIVE(Neighbours);

protected:
  // Edge is what precedes the tile.
  template <int Count>
  __device__ void shiftUp(const Type (&Items)[Count], Type (&Before)[Count], Type Edge) {
    Shared.Lasts[Team::rank()] = Items[Count - 1];
    __syncthreads();
    CU2CL_FOR_ITEMS (Item, Count - 1)
      Before[Count - 1 - Item] = Items[Count - 2 - Item];
    Before[0] = Team::rank() == 0 ? Edge : Shared.Lasts[Team::rank() - 1];
  }

  // Edge is what follows the tile.
  template <int Count>
  __device__ void shiftDown(const Type (&Items)[Count], Type (&After)[Count], Type Edge) {
    Shared.Firsts[Team::rank()] = Items[0];
    __syncthreads();
    CU2CL_FOR_ITEMS (Item, Count - 1)
      After[Item] = Items[Item + 1];
    After[Count - 1] = Team::rank() == Team::Size - 1 ? Edge : Shared.Firsts[Team::rank() + 1];
  }
};

} // namespace detail
#endif

} // namespace cub

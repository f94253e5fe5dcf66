// Flags the items at which runs start and end.
#pragma once

#include "../detail/neighbours.cuh"

namespace cub {

#ifdef __CUDACC__
template <class Type, int Width, int Height = 1, int Depth = 1, int Architecture = 0>
class BlockDiscontinuity
    : public detail::Neighbours<Type, detail::BlockTeam<Width, Height, Depth>> {
  typedef detail::BlockTeam<Width, Height, Depth> Team;

public:
  using detail::Neighbours<Type, Team>::Neighbours;

  // An Edge is the item before or after the tile. Without one, the tile's end is flagged.
  template <int Count, class Flag, class Test, class... Optional>
  __device__ void FlagHeads(Flag (&Heads)[Count], const Type (&Input)[Count], Test Differ,
                            Optional... Edge) {
    Type Before[Count];
    this->shiftUp(Input, Before, firstOf(Edge..., Input[0]));
    CU2CL_FOR_ITEMS (Item, Count) {
      int Place = Team::rank() * Count + Item;
      bool IsEnd = sizeof...(Edge) == 0 && Place == 0;
      Heads[Item] = IsEnd || apply(Differ, Before[Item], Input[Item], Place, true);
    }
  }

  template <int Count, class Flag, class Test, class... Optional>
  __device__ void FlagTails(Flag (&Tails)[Count], const Type (&Input)[Count], Test Differ,
                            Optional... Edge) {
    Type After[Count];
    this->shiftDown(Input, After, firstOf(Edge..., Input[0]));
    CU2CL_FOR_ITEMS (Item, Count) {
      int Next = Team::rank() * Count + Item + 1;
      bool IsEnd = sizeof...(Edge) == 0 && Next == Team::Size * Count;
      Tails[Item] = IsEnd || apply(Differ, Input[Item], After[Item], Next, true);
    }
  }

  template <int Count, class Flag, class Test>
  __device__ void FlagHeadsAndTails(Flag (&Heads)[Count], Flag (&Tails)[Count],
                                    const Type (&Input)[Count], Test Differ) {
    FlagHeads(Heads, Input, Differ);
    FlagTails(Tails, Input, Differ);
  }
  template <int Count, class Flag, class Test>
  __device__ void FlagHeadsAndTails(Flag (&Heads)[Count], Flag (&Tails)[Count], Type After,
                                    const Type (&Input)[Count], Test Differ) {
    FlagHeads(Heads, Input, Differ);
    FlagTails(Tails, Input, Differ, After);
  }
  template <int Count, class Flag, class Test>
  __device__ void FlagHeadsAndTails(Flag (&Heads)[Count], Type Before, Flag (&Tails)[Count],
                                    const Type (&Input)[Count], Test Differ) {
    FlagHeads(Heads, Input, Differ, Before);
    FlagTails(Tails, Input, Differ);
  }
  template <int Count, class Flag, class Test>
  __device__ void FlagHeadsAndTails(Flag (&Heads)[Count], Type Before, Flag (&Tails)[Count],
                                    Type After, const Type (&Input)[Count], Test Differ) {
    FlagHeads(Heads, Input, Differ, Before);
    FlagTails(Tails, Input, Differ, After);
  }

private:
  static __device__ Type firstOf(Type First) { return First; }
  static __device__ Type firstOf(Type First, Type) { return First; }

  // A test may also take the second item's place. The last argument prefers that form.
  template <class Test>
  static __device__ auto apply(Test Differ, Type Lhs, Type Rhs, int Place, bool)
      -> decltype(Differ(Lhs, Rhs, Place)) {
    return Differ(Lhs, Rhs, Place);
  }
  template <class Test> static __device__ bool apply(Test Differ, Type Lhs, Type Rhs, int, int) {
    return Differ(Lhs, Rhs);
  }
};
#endif

} // namespace cub

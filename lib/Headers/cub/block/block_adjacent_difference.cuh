// The differences of adjacent items. An item that lacks its neighbour is copied.
#pragma once

#include "../detail/neighbours.cuh"

namespace cub {

#ifdef __CUDACC__
template <class Type, int Width, int Height = 1, int Depth = 1, int Architecture = 0>
class BlockAdjacentDifference
    : public detail::Neighbours<Type, detail::BlockTeam<Width, Height, Depth>> {
  typedef detail::BlockTeam<Width, Height, Depth> Team;

public:
  using detail::Neighbours<Type, Team>::Neighbours;

#define CU2CL_DEFINE(Name, Shift, Edge, Begin, End, ...)                                           \
  template <int Count, class Result, class Operator>                                               \
  __device__ void Name(const Type(&Input)[Count], Result(&Output)[Count], __VA_ARGS__) {           \
    Type Other[Count];                                                                             \
    this->Shift(Input, Other, Edge);                                                               \
    CU2CL_FOR_ITEMS (Item, Count) {                                                                \
      int Place = Team::rank() * Count + Item;                                                     \
      Type Own = Input[Item];                                                                      \
      if (Place >= Begin && Place < End)                                                           \
        Output[Item] = Subtract(Own, Other[Item]);                                                 \
      else                                                                                         \
        Output[Item] = Own;                                                                        \
    }                                                                                              \
  }
  CU2CL_DEFINE(SubtractLeft, shiftUp, Input[0], 1, Team::Size *Count, Operator Subtract)
  CU2CL_DEFINE(SubtractLeft, shiftUp, Edge, 0, Team::Size *Count, Operator Subtract, Type Edge)
  CU2CL_DEFINE(SubtractLeftPartialTile, shiftUp, Input[0], 1, Valid, Operator Subtract, int Valid)
  CU2CL_DEFINE(SubtractLeftPartialTile, shiftUp, Edge, 0, Valid, Operator Subtract, int Valid,
               Type Edge)
  CU2CL_DEFINE(SubtractRight, shiftDown, Input[0], 0, Team::Size *Count - 1, Operator Subtract)
  CU2CL_DEFINE(SubtractRight, shiftDown, Edge, 0, Team::Size *Count, Operator Subtract, Type Edge)
  CU2CL_DEFINE(SubtractRightPartialTile, shiftDown, Input[0], 0, Valid - 1, Operator Subtract,
               int Valid)
#undef CU2CL_DEFINE
};
#endif

} // namespace cub

// A stable sort of a team's tile, by any comparison.
#pragma once

#include "team.cuh"

namespace cub {

#ifdef __CUDACC__
namespace detail {

template <class Key, class Value, class Team, int Count> class MergeSort {
  static constexpr int Total = Team::Size * Count;

public:
  union TempStorage {
    cu2cl::SharedArray<Key, Total> Keys;
    cu2cl::SharedArray<Value, IsNull<Value>::value ? 1 : Total> Values;
  };
  CU2CL_COLLECTIVE(MergeSort);

  // Places from Valid on get the key Last, and keep their values.
  template <class Less>
  __device__ void Sort(Key (&Keys)[Count], Value (&Values)[Count], Less IsLess, int Valid,
                       Key Last) {
    CU2CL_FOR_ITEMS (Item, Count)
      Keys[Item] = first() + Item < Valid ? Keys[Item] : Last;
    sortValid(Keys, Values, IsLess, CUB_MIN(Valid, +Total));
  }
  template <class Less>
  __device__ void Sort(Key (&Keys)[Count], Value (&Values)[Count], Less IsLess) {
    sortValid(Keys, Values, IsLess, Total);
  }
  template <class Less> __device__ void Sort(Key (&Keys)[Count], Less IsLess, int Valid, Key Last) {
    Value None[Count] = {};
    Sort(Keys, None, IsLess, Valid, Last);
  }
  template <class Less> __device__ void Sort(Key (&Keys)[Count], Less IsLess) {
    Value None[Count] = {};
    sortValid(Keys, None, IsLess, Total);
  }
  template <class... Arguments> __device__ void StableSort(Arguments &&...All) { Sort(All...); }

private:
  static __device__ int first() { return Team::rank() * Count; }

  // Keys stay with their threads, and only learn their place in ever longer sorted runs.
  template <class Less>
  __device__ void sortValid(Key (&Keys)[Count], Value (&Values)[Count], Less IsLess, int Valid) {
    int Places[Count];
    CU2CL_FOR_ITEMS (Item, Count)
      Places[Item] = first() + Item;
    for (int Run = 1; Run < Total; Run *= 2) {
      CU2CL_FOR_ITEMS (Item, Count)
        Shared.Keys[Places[Item]] = Keys[Item];
      Team::sync();
      CU2CL_FOR_ITEMS (Item, Count) {
        if (Places[Item] < Valid)
          Places[Item] = mergedPlace(Keys[Item], Places[Item], Run, Valid, IsLess);
      }
      Team::sync();
    }
    permute(Shared.Keys, Keys, Places);
    if constexpr (!IsNull<Value>::value)
      permute(Shared.Values, Values, Places);
  }

  template <class Less>
  __device__ int mergedPlace(Key Own, int Place, int Run, int Valid, Less IsLess) {
    int Other = (Place & -Run) ^ Run, Low = Other, High = CUB_MIN(Other + Run, Valid);
    while (Low < High) {
      int Middle = (Low + High) / 2;
      if (Other < Place ? !IsLess(Own, Shared.Keys[Middle]) : IsLess(Shared.Keys[Middle], Own))
        Low = Middle + 1;
      else
        High = Middle;
    }
    return (Place & ~Run) + Low - Other;
  }

  template <class Slots, class Type>
  static __device__ void permute(Slots &Tile, Type (&Items)[Count], const int (&Places)[Count]) {
    CU2CL_FOR_ITEMS (Item, Count)
      Tile[Places[Item]] = Items[Item];
    Team::sync();
    CU2CL_FOR_ITEMS (Item, Count)
      Items[Item] = Tile[first() + Item];
    Team::sync();
  }
};

} // namespace detail
#endif

} // namespace cub

// The ways in which a team's threads hold a tile of items, and the moves between them.
#pragma once

#include "team.cuh"

namespace cub {

#ifdef __CUDACC__
namespace detail {

// Each gives the place in the tile of one of a thread's Count items.
template <int Count> struct Blocked {
  static __device__ int place(int Rank, int Item) { return Rank * Count + Item; }
};
template <int Threads> struct Striped {
  static __device__ int place(int Rank, int Item) { return Item * Threads + Rank; }
};
template <int Count> struct WarpStriped {
  static __device__ int place(int Rank, int Item) {
    return (Rank & ~31) * Count + Item * 32 + (Rank & 31);
  }
};

template <class Layout, class Iterator, class Type, int Count>
__device__ void load(int Rank, Iterator Tile, Type (&Items)[Count]) {
  for (int Item = 0; Item < Count; ++Item)
    Items[Item] = Tile[Layout::place(Rank, Item)];
}

template <class Layout, class Iterator, class Type, int Count>
__device__ void load(int Rank, Iterator Tile, Type (&Items)[Count], int Valid) {
  for (int Item = 0; Item < Count; ++Item) {
    if (Layout::place(Rank, Item) < Valid)
      Items[Item] = Tile[Layout::place(Rank, Item)];
  }
}

template <class Layout, class Iterator, class Type, int Count, class Filler>
__device__ void load(int Rank, Iterator Tile, Type (&Items)[Count], int Valid, Filler Default) {
  for (int Item = 0; Item < Count; ++Item)
    Items[Item] = Default;
  load<Layout>(Rank, Tile, Items, Valid);
}

template <class Layout, class Iterator, class Type, int Count>
__device__ void store(int Rank, Iterator Tile, Type (&Items)[Count]) {
  for (int Item = 0; Item < Count; ++Item)
    Tile[Layout::place(Rank, Item)] = Items[Item];
}

template <class Layout, class Iterator, class Type, int Count>
__device__ void store(int Rank, Iterator Tile, Type (&Items)[Count], int Valid) {
  for (int Item = 0; Item < Count; ++Item) {
    if (Layout::place(Rank, Item) < Valid)
      Tile[Layout::place(Rank, Item)] = Items[Item];
  }
}

template <class Type, class Team, int Count> class Exchange {
  // A gap after every 32 items keeps a stride of a power of two from meeting one bank.
  static constexpr bool IsPadded = Count > 4 && PowerOfTwo<Count>::VALUE;
  static constexpr int Total = Team::Size * Count;

public:
  struct alignas(16) alignas(Type) TempStorage {
    cu2cl::SharedArray<Type, Total + (IsPadded ? Total / 32 : 0)> Items;
  };
  CU2CL_COLLECTIVE(Exchange);

#define CU2CL_ITEMS const Type(&Input)[Count], Result(&Output)[Count]
#define CU2CL_DEFINE_MOVE(Name, From, To, Sync)                                                    \
  template <class Result> __device__ void Name(CU2CL_ITEMS) {                                      \
    for (int Item = 0; Item < Count; ++Item)                                                       \
      Shared.Items[pad(From::place(Team::rank(), Item))] = Input[Item];                            \
    Sync();                                                                                        \
    gather<To>(Output);                                                                            \
  }                                                                                                \
  __device__ void Name(Type(&Items)[Count]) { Name(Items, Items); }
  CU2CL_DEFINE_MOVE(BlockedToStriped, Blocked<Count>, Striped<Team::Size>, Team::sync)
  CU2CL_DEFINE_MOVE(StripedToBlocked, Striped<Team::Size>, Blocked<Count>, Team::sync)
  CU2CL_DEFINE_MOVE(BlockedToWarpStriped, Blocked<Count>, WarpStriped<Count>, syncWholeWarp)
  CU2CL_DEFINE_MOVE(WarpStripedToBlocked, WarpStriped<Count>, Blocked<Count>, syncWholeWarp)
#undef CU2CL_DEFINE_MOVE

#define CU2CL_DEFINE_SCATTER(Name, To, IsWanted)                                                   \
  template <class Result, class Offset> __device__ void Name(CU2CL_ITEMS, Offset(&Ranks)[Count]) { \
    for (int Item = 0; Item < Count; ++Item) {                                                     \
      if (IsWanted)                                                                                \
        Shared.Items[pad(Ranks[Item])] = Input[Item];                                              \
    }                                                                                              \
    Team::sync();                                                                                  \
    gather<To>(Output);                                                                            \
  }                                                                                                \
  template <class Offset> __device__ void Name(Type(&Items)[Count], Offset(&Ranks)[Count]) {       \
    Name(Items, Items, Ranks);                                                                     \
  }
  CU2CL_DEFINE_SCATTER(ScatterToBlocked, Blocked<Count>, true)
  CU2CL_DEFINE_SCATTER(ScatterToStriped, Striped<Team::Size>, true)
  CU2CL_DEFINE_SCATTER(ScatterToStripedGuarded, Striped<Team::Size>, Ranks[Item] >= 0)
#undef CU2CL_DEFINE_SCATTER

  template <class Result, class Offset, class Flag>
  __device__ void ScatterToStripedFlagged(CU2CL_ITEMS, Offset (&Ranks)[Count],
                                          Flag (&IsValid)[Count]) {
    int Guarded[Count];
    for (int Item = 0; Item < Count; ++Item)
      Guarded[Item] = IsValid[Item] ? (int)Ranks[Item] : -1;
    ScatterToStripedGuarded(Input, Output, Guarded);
  }
  template <class Offset, class Flag>
  __device__ void ScatterToStripedFlagged(Type (&Items)[Count], Offset (&Ranks)[Count],
                                          Flag (&IsValid)[Count]) {
    ScatterToStripedFlagged(Items, Items, Ranks, IsValid);
  }
#undef CU2CL_ITEMS

private:
  static __device__ int pad(int Place) { return IsPadded ? Place + (Place >> 5) : Place; }

  static __device__ void syncWholeWarp() {
    static_assert(Team::Size % 32 == 0, "a warp-striped arrangement needs whole warps");
    __syncwarp();
  }

  template <class To, class Result> __device__ void gather(Result (&Output)[Count]) {
    for (int Item = 0; Item < Count; ++Item)
      Output[Item] = Shared.Items[pad(To::place(Team::rank(), Item))];
  }
};

enum class Route { Direct, Striped, Transposed, WarpTransposed };

// Loads and stores a tile. A transposed route reaches memory in stripes, but threads hold blocks.
template <class Type, class Team, int Count, Route Way> class Transfer {
  typedef Exchange<Type, Team, Count> Transposer;
  typedef typename If<Way == Route::Direct, Blocked<Count>,
                      typename If<Way == Route::WarpTransposed, WarpStriped<Count>,
                                  Striped<Team::Size>>::Type>::Type InMemory;
  struct NoStorage {};

public:
  typedef typename If<Way == Route::Direct || Way == Route::Striped, NoStorage,
                      typename Transposer::TempStorage>::Type TempStorage;
  CU2CL_COLLECTIVE(Transfer);

  template <class Iterator, class... Limits>
  __device__ void Load(Iterator Tile, Type (&Items)[Count], Limits... ValidAndDefault) {
    load<InMemory>(Team::rank(), Tile, Items, ValidAndDefault...);
    if constexpr (Way == Route::Transposed)
      Transposer(Shared).StripedToBlocked(Items, Items);
    else if constexpr (Way == Route::WarpTransposed)
      Transposer(Shared).WarpStripedToBlocked(Items, Items);
  }

  template <class Iterator, class... Limits>
  __device__ void Store(Iterator Tile, Type (&Items)[Count], Limits... Valid) {
    if constexpr (Way == Route::Transposed)
      Transposer(Shared).BlockedToStriped(Items, Items);
    else if constexpr (Way == Route::WarpTransposed)
      Transposer(Shared).BlockedToWarpStriped(Items, Items);
    store<InMemory>(Team::rank(), Tile, Items, Valid...);
  }
};

// CUB's four enumerations of load and store algorithms all have this order.
constexpr Route Routes[] = {Route::Direct,     Route::Striped,        Route::Direct,
                            Route::Transposed, Route::WarpTransposed, Route::WarpTransposed};

} // namespace detail
#endif

} // namespace cub

// Defines LoadDirectBlocked and its kin, or the stores.
#define CU2CL_DIRECT_TRANSFER(Name, Function, Layout)                                              \
  __device__ void Name(int Rank, Iterator Tile, Type(&Items)[Count], Limits... Rest) {             \
    detail::Function<detail::Layout>(Rank, Tile, Items, Rest...);                                  \
  }
#define CU2CL_DIRECT_TRANSFERS(Verb, Function)                                                     \
  template <class Type, int Count, class Iterator, class... Limits>                                \
  CU2CL_DIRECT_TRANSFER(Verb##DirectBlocked, Function, Blocked<Count>)                             \
  template <class Type, int Count, class Iterator, class... Limits>                                \
  CU2CL_DIRECT_TRANSFER(Verb##DirectBlockedVectorized, Function, Blocked<Count>)                   \
  template <class Type, int Count, class Iterator, class... Limits>                                \
  CU2CL_DIRECT_TRANSFER(Verb##DirectWarpStriped, Function, WarpStriped<Count>)                     \
  template <int Threads, class Type, int Count, class Iterator, class... Limits>                   \
  CU2CL_DIRECT_TRANSFER(Verb##DirectStriped, Function, Striped<Threads>)

// Prefix scans over a warp.
#pragma once

#include "../detail/team.cuh"
#include "../thread/thread_operators.cuh"

namespace cub {

#ifdef __CUDACC__
namespace detail {

template <int Width, class Type, class Operator>
__device__ Type scanLanes(unsigned Mask, Type Value, Operator Combine) {
  int Lane = cu2cl::laneId() % Width;
#pragma unroll
  for (int Offset = 1; Offset < Width; Offset *= 2) {
    Type Earlier = cu2cl::shuffleUp(Mask, Value, Offset, Width);
    if (Lane >= Offset)
      Value = Combine(Earlier, Value);
  }
  return Value;
}

} // namespace detail

template <class Type, int Lanes = 32, int Architecture = 0> class WarpScan {
  typedef detail::WarpTeam<Lanes> Team;

public:
  struct TempStorage {};
  __device__ WarpScan(TempStorage &) {}

  static __device__ Type Broadcast(Type Value, unsigned Lane) {
    return cu2cl::shuffle(Team::mask(), Value, Lane, Team::Width);
  }

  template <class Operator>
  static __device__ void InclusiveScan(Type Input, Type &Output, Operator Combine) {
    Output = detail::scanLanes<Team::Width>(Team::mask(), Input, Combine);
  }
  template <class Operator>
  static __device__ void InclusiveScan(Type Input, Type &Output, Operator Combine, Type &Total) {
    InclusiveScan(Input, Output, Combine);
    Total = Broadcast(Output, Lanes - 1);
  }
  template <class Operator>
  static __device__ void InclusiveScan(Type Input, Type &Output, Type Initial, Operator Combine) {
    InclusiveScan(Input, Output, Combine);
    Output = Combine(Initial, Output);
  }
  template <class Operator>
  static __device__ void InclusiveScan(Type Input, Type &Output, Type Initial, Operator Combine,
                                       Type &Total) {
    InclusiveScan(Input, Output, Combine, Total);
    Output = Combine(Initial, Output);
  }

  // Without an initial value, the first lane's exclusive result is undefined.
  template <class Operator>
  static __device__ void ExclusiveScan(Type Input, Type &Output, Operator Combine) {
    InclusiveScan(Input, Input, Combine);
    Output = previous(Input);
  }
  template <class Operator>
  static __device__ void ExclusiveScan(Type Input, Type &Output, Operator Combine, Type &Total) {
    InclusiveScan(Input, Input, Combine, Total);
    Output = previous(Input);
  }
  template <class Operator>
  static __device__ void ExclusiveScan(Type Input, Type &Output, Type Initial, Operator Combine) {
    Scan(Input, Input, Output, Initial, Combine);
  }
  template <class Operator>
  static __device__ void ExclusiveScan(Type Input, Type &Output, Type Initial, Operator Combine,
                                       Type &Total) {
    ExclusiveScan(Input, Output, Combine, Total);
    Output = Team::rank() == 0 ? Initial : Type(Combine(Initial, Output));
  }

  template <class Operator>
  static __device__ void Scan(Type Input, Type &Inclusive, Type &Exclusive, Operator Combine) {
    InclusiveScan(Input, Inclusive, Combine);
    Exclusive = previous(Inclusive);
  }
  template <class Operator>
  static __device__ void Scan(Type Input, Type &Inclusive, Type &Exclusive, Type Initial,
                              Operator Combine) {
    InclusiveScan(Input, Inclusive, Initial, Combine);
    Exclusive = previous(Inclusive);
    if (Team::rank() == 0)
      Exclusive = Initial;
  }

  static __device__ void InclusiveSum(Type Input, Type &Output) {
    InclusiveScan(Input, Output, Sum());
  }
  static __device__ void InclusiveSum(Type Input, Type &Output, Type &Total) {
    InclusiveScan(Input, Output, Sum(), Total);
  }
  static __device__ void ExclusiveSum(Type Input, Type &Output) {
    ExclusiveScan(Input, Output, Type(), Sum());
  }
  static __device__ void ExclusiveSum(Type Input, Type &Output, Type &Total) {
    ExclusiveScan(Input, Output, Type(), Sum(), Total);
  }

private:
  static __device__ Type previous(Type Value) {
    return cu2cl::shuffleUp(Team::mask(), Value, 1, Team::Width);
  }
};
#endif

} // namespace cub

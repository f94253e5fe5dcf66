// How a pseudo-random generator fills an array. The host and the device run the same code.

#ifndef CU2CL_LIBRARIES_RAND_KERNELS_FILL_H
#define CU2CL_LIBRARIES_RAND_KERNELS_FILL_H

#include "Request.h"

#include <type_traits>

namespace cu2cl::libraries {

/// The variant of the kernels is twice this, plus one for the distributions that need doubles.
enum Engine { Xorwow, Mrg, Philox };

/// Lanes take turns, each with a subsequence of its own. `Turn` counts those so far.
struct Sequence {
  unsigned long long Seed, Turn;
  int Lanes;
  /// Whether each lane has a seed of its own, in place of a subsequence.
  int SeedsEach;
};

/// A normal turn makes two numbers. Philox's turns always make one.
inline __host__ __device__ Index turnsOf(const Request &Wanted, Engine Source) {
  return Source != Philox && Wanted.isNormal() ? Wanted.Count / 2 : Wanted.Count;
}

extern const char *const RandFillImages[];
CU2CL_KERNEL seedLanes(Sequence From, void *States);
CU2CL_KERNEL fillArray(Sequence From, Request Wanted, void *States, void *Out);

template <Engine Source>
using StateOf = std::conditional_t<
    Source == Philox, curandStatePhilox4_32_10_t,
    std::conditional_t<Source == Mrg, curandStateMRG32k3a_t, curandStateXORWOW_t>>;

/// How many turns a lane takes in a row.
constexpr __host__ __device__ int runOf(Engine Source) { return Source == Philox ? 4 : 1; }

template <Engine Source>
__host__ __device__ void seedLane(const Sequence &From, unsigned Lane, void *States) {
  unsigned long long Runs = From.Turn / runOf(Source);
  StateOf<Source> Generator;
  curand_init(From.Seed + (From.SeedsEach ? 3133713ull * Lane : 0), From.SeedsEach ? 0 : Lane,
              (Runs / From.Lanes + (Lane < Runs % From.Lanes)) * runOf(Source), &Generator);
  static_cast<StateOf<Source> *>(States)[Lane] = Generator;
}

/// Makes the numbers of the request's turn `At`.
template <class Real, class State>
__host__ __device__ void takeRun(const Request &Wanted, Index At, State &Generator, void *Out) {
  constexpr bool IsDouble = sizeof(Real) == sizeof(double);
  auto *Integers = static_cast<unsigned *>(Out);
  auto *Reals = static_cast<Real *>(Out);
  if (Wanted.isNormal()) {
    std::conditional_t<IsDouble, double2, float2> Pair;
    if constexpr (IsDouble)
      Pair = curand_normal2_double(&Generator);
    else
      Pair = curand_normal2(&Generator);
    Reals[2 * At] = shaped(Wanted, Pair.x);
    Reals[2 * At + 1] = shaped(Wanted, Pair.y);
  } else if constexpr (IsDouble) {
    if (Wanted.Kind == Uniform)
      Reals[At] = curand_uniform_double(&Generator);
    else
      Integers[At] = curand_poisson(&Generator, parameterOf<Real>(Wanted.Mean));
  } else if (Wanted.Kind == Uniform) {
    Reals[At] = curand_uniform(&Generator);
  } else {
    Integers[At] = curand(&Generator);
  }
}

/// The same for four turns. A run that two requests share is made again for the second.
template <class Real>
__host__ __device__ void takeRun(const Request &Wanted, Index First, StateOf<Philox> &Kept,
                                 void *Out) {
  constexpr bool IsDouble = sizeof(Real) == sizeof(double);
  StateOf<Philox> Generator = Kept;
  std::conditional_t<IsDouble, double4, float4> Four = {};
  uint4 Words = {};
  if constexpr (IsDouble) {
    if (Wanted.Kind == Poisson)
      Words = curand_poisson4(&Generator, parameterOf<Real>(Wanted.Mean));
    else
      Four = Wanted.Kind == Uniform ? curand_uniform4_double(&Generator)
                                    : curand_normal4_double(&Generator);
  } else if (Wanted.Kind == Bits) {
    Words = curand4(&Generator);
  } else {
    Four = Wanted.Kind == Uniform ? curand_uniform4(&Generator) : curand_normal4(&Generator);
  }
  const Real Reals[] = {Four.x, Four.y, Four.z, Four.w};
  const unsigned Integers[] = {Words.x, Words.y, Words.z, Words.w};
  for (int Part = 0; Part < 4; ++Part) {
    Index At = First + Part;
    if (At < 0 || At >= Wanted.Count)
      continue;
    if (Wanted.Kind == Bits || Wanted.Kind == Poisson)
      static_cast<unsigned *>(Out)[At] = Integers[Part];
    else
      static_cast<Real *>(Out)[At] =
          Wanted.Kind == Uniform ? Reals[Part] : shaped(Wanted, Reals[Part]);
  }
  if (First + 4 <= Wanted.Count)
    Kept = Generator;
}

/// Takes all the turns of the lane that comes `Slot` places after the next one.
template <Engine Source, class Real>
__host__ __device__ void fillLane(const Sequence &From, const Request &Wanted, int Slot,
                                  void *States, void *Out) {
  constexpr int Run = runOf(Source);
  auto &Kept = static_cast<StateOf<Source> *>(States)[(From.Turn / Run + Slot) % From.Lanes];
  StateOf<Source> Generator = Kept;
  for (Index At = Run * Slot - Index(From.Turn % Run), End = turnsOf(Wanted, Source); At < End;
       At += Run * From.Lanes)
    takeRun<Real>(Wanted, At, Generator, Out);
  Kept = Generator;
}

} // namespace cu2cl::libraries

#endif

// Level 1.
// variants: 4

#define CU2CL_NARROW_TYPES
#include "Common/Values.cuh"
#include "Kernels.h"

namespace cu2cl::libraries {

CU2CL_KERNEL mapVectors(VectorPair Pair, VectorMap Map, const void *FirstAt, const void *SecondAt,
                        void *X, void *Y) {
  Index At = threadIndex();
  if (At >= Pair.Count)
    return;
  Index InX = Pair.XOffset + At * Pair.XStep, InY = Pair.YOffset + At * Pair.YStep;
  Value First = valueOf(Map.Factors[0], FirstAt), OldX = load(X, InX, Pair.Type);
  if (Map.Kind == VectorMap::Scale)
    return store(X, InX, Pair.Type, First * OldX);
  if (Map.Kind == VectorMap::Copy)
    return store(Y, InY, Pair.Type, OldX);
  Value OldY = load(Y, InY, Pair.Type), NewX = OldY, NewY = OldX;
  if (Map.Kind == VectorMap::Axpy)
    return store(Y, InY, Pair.Type, scaled(First, OldX) + OldY);
  if (Map.Kind == VectorMap::Rotate) {
    Value Sine = valueOf(Map.Factors[1], SecondAt);
    NewX = First * OldX + Sine * OldY;
    NewY = First * OldY - conjugateIf(true, Sine) * OldX;
  } else if (Map.Kind == VectorMap::RotateModified) {
    Real Flag = realPart(First);
    if (Flag == -2)
      return;
    Value H11 = Flag == 0 ? makeValue(1) : valueOf(Map.Factors[1], FirstAt, 1);
    Value H21 = Flag > 0 ? makeValue(-1) : valueOf(Map.Factors[2], FirstAt, 2);
    Value H12 = Flag > 0 ? makeValue(1) : valueOf(Map.Factors[3], FirstAt, 3);
    Value H22 = Flag == 0 ? makeValue(1) : valueOf(Map.Factors[4], FirstAt, 4);
    NewX = H11 * OldX + H12 * OldY;
    NewY = H21 * OldX + H22 * OldY;
  }
  store(X, InX, Pair.Type, NewX);
  store(Y, InY, Pair.Type, NewY);
}

struct Partial {
  /// A sum's two parts, an extreme, or a norm's three sums.
  Real Parts[3];
  /// Of an extreme, from 1. It is 0 while there is none.
  Index Position;
};
static_assert(sizeof(Partial) <= PartialBytes);

/// A norm sums small, middling and large squares apart, each scaled so that none is lost or
/// overflows (Blue, "A portable Fortran program to find the Euclidean norm of a vector").
constexpr bool IsDouble = sizeof(Real) == 8;
constexpr Real Small = IsDouble ? 0x1p-511 : 0x1p-63, Large = IsDouble ? 0x1p486 : 0x1p52;
constexpr Real Growth = IsDouble ? 0x1p537 : 0x1p75, Shrinkage = IsDouble ? 0x1p-538 : 0x1p-76;

__device__ void addSquare(Partial &Sum, Real X) {
  if (fabs(X) > Large)
    Sum.Parts[2] += (X * Shrinkage) * (X * Shrinkage);
  else if (fabs(X) < Small)
    Sum.Parts[0] += (X * Growth) * (X * Growth);
  else
    Sum.Parts[1] += X * X;
}

__device__ Real normOf(const Partial &Sum) {
  if (Sum.Parts[2] > 0)
    return sqrt(Sum.Parts[2] + Sum.Parts[1] * Shrinkage * Shrinkage) / Shrinkage;
  Real Middling = sqrt(Sum.Parts[1]), Least = sqrt(Sum.Parts[0]) / Growth;
  if (Least == 0 || Middling == 0)
    return Least + Middling;
  return Middling * sqrt(1 + (Least / Middling) * (Least / Middling));
}

__device__ void merge(Reduction::Operation Kind, Partial &Into, Partial Other) {
  if (Kind != Reduction::Largest && Kind != Reduction::Smallest) {
    for (int Part = 0; Part < 3; ++Part)
      Into.Parts[Part] += Other.Parts[Part];
    return;
  }
  Real Ours = Into.Parts[0], Theirs = Other.Parts[0];
  bool Wins = Theirs == Ours ? Other.Position < Into.Position
                             : (Kind == Reduction::Largest ? Theirs > Ours : Theirs < Ours);
  if (Other.Position != 0 && (Wins || Into.Position == 0))
    Into = Other;
}

__device__ Partial reduceOwnShare(const VectorPair &Pair, Reduction::Operation Kind, const void *X,
                                  const void *Y) {
  Partial Own = {};
  for (Index At = threadIndex(); At < Pair.Count; At += gridDim.x * BlockThreads) {
    Value Element = load(X, Pair.XOffset + At * Pair.XStep, Pair.Type);
    if (Kind == Reduction::Dot || Kind == Reduction::ConjugateDot) {
      Value Term = conjugateIf(Kind == Reduction::ConjugateDot, Element) *
                   load(Y, Pair.YOffset + At * Pair.YStep, Pair.Type);
      Own.Parts[0] += realPart(Term);
      Own.Parts[1] += imaginaryPart(Term);
    } else if (Kind == Reduction::Norm) {
      addSquare(Own, realPart(Element));
      addSquare(Own, imaginaryPart(Element));
    } else {
      merge(Kind, Own, {{magnitude(Element)}, At + 1});
    }
  }
  return Own;
}

__device__ void writeResult(const Reduction &Job, Partial Total, void *Out) {
  if (Job.Kind == Reduction::Norm)
    store(Out, 0, Job.ResultType, makeValue(normOf(Total)));
  else if (Job.Kind != Reduction::Largest && Job.Kind != Reduction::Smallest)
    store(Out, 0, Job.ResultType, makeValue(Total.Parts[0], Total.Parts[1]));
  else if (Job.HasWideIndex)
    *static_cast<Index *>(Out) = Total.Position;
  else
    *static_cast<int *>(Out) = Total.Position;
}

CU2CL_KERNEL reduceVectors(VectorPair Pair, Reduction Job, const void *X, const void *Y, void *Out) {
  constexpr int Groups = 16;
  __shared__ Partial OfThread[BlockThreads], OfGroup[Groups];
  Partial Own = Job.Partials ? Partial{} : reduceOwnShare(Pair, Job.Kind, X, Y);
  for (int At = threadIdx.x; At < Job.Partials; At += BlockThreads)
    merge(Job.Kind, Own, static_cast<const Partial *>(X)[At]);
  OfThread[threadIdx.x] = Own;
  __syncthreads();
  if (threadIdx.x < Groups) {
    for (int At = threadIdx.x + Groups; At < BlockThreads; At += Groups)
      merge(Job.Kind, Own, OfThread[At]);
    OfGroup[threadIdx.x] = Own;
  }
  __syncthreads();
  if (threadIdx.x == 0) {
    for (int At = 1; At < Groups; ++At)
      merge(Job.Kind, Own, OfGroup[At]);
    if (gridDim.x == 1)
      writeResult(Job, Own, Out);
    else
      static_cast<Partial *>(Out)[blockIdx.x] = Own;
  }
}

} // namespace cu2cl::libraries

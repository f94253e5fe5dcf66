// Operations on vectors. A size that is not positive is no error here.

#include "Call.h"
#include "Kernels/Kernels.h"
#include "Rotations.h"

#include <algorithm>

namespace cu2cl::libraries::blas {
namespace {

VectorPair pairOf(const Call &Work, Index Count, Index XStep, Index YStep) {
  auto Start = [&](Index Step) { return Step < 0 ? (1 - Count) * Step : 0; };
  return {std::max<Index>(Count, 0), XStep, YStep, Start(XStep), Start(YStep), Work.Type};
}

void map(const Call &Work, VectorMap::Operation Kind, std::initializer_list<Factor> Factors,
         Index Count, const void *X, Index XStep, const void *Y, Index YStep) {
  require(X && Y);
  VectorMap Map = {Kind};
  const void *OnDevice[5] = {};
  for (size_t At = 0; At < Factors.size(); ++At) {
    Map.Factors[At] = Factors.begin()[At].Parameter;
    OnDevice[At] = Factors.begin()[At].OnDevice;
  }
  CU2CL_LAUNCHER(BlasVectorImages[Work.Kind], mapVectors, Work.Stream,
                 blocksFor(Count))(pairOf(Work, Count, XStep, YStep), Map, OnDevice[0], OnDevice[1],
                                   const_cast<void *>(X), const_cast<void *>(Y));
}

void reduce(const Call &Work, Reduction Job, const VectorPair &Pair, const void *X, const void *Y,
            void *Result) {
  constexpr Index MostBlocks = 2048, LeastShare = 8;
  require(Result && (Pair.Count == 0 || (X && Y)));
  int Blocks = std::clamp<Index>(blocksFor(Pair.Count / LeastShare), 1, MostBlocks);
  Scratch Partials(Work.Stream), Answer(Work.Stream);
  const char *Image = BlasVectorImages[Work.Kind];
  if (Blocks > 1) {
    CU2CL_LAUNCHER(Image, reduceVectors, Work.Stream,
                   Blocks)(Pair, Job, X, Y, Partials.allocate(Blocks * PartialBytes));
    Job.Partials = Blocks;
    X = Partials.get();
  }
  size_t Bytes = Job.HasWideIndex ? sizeof(Index) : sizeOf(Job.ResultType);
  CU2CL_LAUNCHER(Image, reduceVectors, Work.Stream,
                 1)(Pair, Job, X, Y, Work.ScalarsOnDevice ? Result : Answer.allocate(Bytes));
  if (!Work.ScalarsOnDevice)
    copyAndWait(Result, Answer.get(), Bytes, Work.Stream);
}

template <Reduction::Operation Kind, class Position>
void findExtreme(Call &Work, Index Count, const void *X, Index Step, Position *Result) {
  reduce(Work, {Kind, 0, CUDA_R_32I, sizeof(Position) == sizeof(Index)},
         pairOf(Work, Step > 0 ? Count : 0, Step, Step), X, X, Result);
}

template <Reduction::Operation Kind>
void measure(Call &Work, Index Count, const void *X, Index Step, void *Result) {
  reduce(Work, {Kind, 0, realTypeOf(Work.Type)}, pairOf(Work, Step > 0 ? Count : 0, Step, Step), X,
         X, Result);
}

template <Reduction::Operation Kind>
void dot(Call &Work, Index Count, const void *X, Index XStep, const void *Y, Index YStep,
         void *Result) {
  reduce(Work, {Kind, 0, Work.Type}, pairOf(Work, Count, XStep, YStep), X, Y, Result);
}

void axpyWith(Call &Work, Index Count, const void *Alpha, cudaDataType AlphaType, const void *X,
              Index XStep, void *Y, Index YStep) {
  if (Count > 0)
    map(Work, VectorMap::Axpy, {Work.factor(Alpha, AlphaType)}, Count, X, XStep, Y, YStep);
}

void axpy(Call &Work, Index Count, const void *Alpha, const void *X, Index XStep, void *Y,
          Index YStep) {
  axpyWith(Work, Count, Alpha, Work.Type, X, XStep, Y, YStep);
}

void scalWith(Call &Work, Index Count, const void *Alpha, cudaDataType AlphaType, void *X,
              Index Step) {
  if (Count > 0 && Step > 0)
    map(Work, VectorMap::Scale, {Work.factor(Alpha, AlphaType)}, Count, X, Step, X, Step);
}

template <bool ByReal> void scal(Call &Work, Index Count, const void *Alpha, void *X, Index Step) {
  scalWith(Work, Count, Alpha, ByReal ? realTypeOf(Work.Type) : Work.Type, X, Step);
}

template <VectorMap::Operation Kind>
void transfer(Call &Work, Index Count, const void *X, Index XStep, void *Y, Index YStep) {
  if (Count > 0)
    map(Work, Kind, {}, Count, X, XStep, Y, YStep);
}

template <bool ByReal>
void rot(Call &Work, Index Count, void *X, Index XStep, void *Y, Index YStep, const void *Cosine,
         const void *Sine) {
  cudaDataType Real = realTypeOf(Work.Type);
  if (Count > 0)
    map(Work, VectorMap::Rotate,
        {Work.factor(Cosine, Real), Work.factor(Sine, ByReal ? Real : Work.Type)}, Count, X, XStep,
        Y, YStep);
}

void rotm(Call &Work, Index Count, void *X, Index XStep, void *Y, Index YStep,
          const void *Rotation) {
  auto Part = [&](int At) {
    return Factor(Work.Kind, Rotation, Work.Type, Work.ScalarsOnDevice, At);
  };
  if (Count > 0)
    map(Work, VectorMap::RotateModified, {Part(0), Part(1), Part(2), Part(3), Part(4)}, Count, X,
        XStep, Y, YStep);
}

/// Calls `Function` with the objects, which visit the host for that if they are on the device.
template <class Function, class... T>
void computeOnHost(const Call &Work, const Function &Compute, T *...Objects) {
  require((Objects && ...));
  if (!Work.ScalarsOnDevice)
    return Compute(*Objects...);
  [&](auto... Copies) {
    (copyAndWait(&Copies, Objects, sizeof(T), Work.Stream), ...);
    Compute(Copies...);
    (copyAndWait(Objects, &Copies, sizeof(T), Work.Stream), ...);
  }(T()...);
}

template <class T, class Real> void rotg(Call &Work, T *A, T *B, Real *Cosine, T *Sine) {
  computeOnHost(Work, makeRotation<T, Real>, A, B, Cosine, Sine);
}

template <class Real>
void rotmg(Call &Work, Real *D1, Real *D2, Real *X, const Real *Y, Real *Rotation) {
  struct Five {
    Real Parts[5];
  };
  auto Compute = [](Real &D1, Real &D2, Real &X, Real Y, Five &Out) {
    makeModifiedRotation(D1, D2, X, Y, Out.Parts);
  };
  computeOnHost(Work, Compute, D1, D2, X, const_cast<Real *>(Y),
                reinterpret_cast<Five *>(Rotation));
}

/// The vectors have one type, and 16-bit floats are computed as floats.
void useType(Call &Work, cudaDataType X, cudaDataType Y, cudaDataType Execution) {
  Work.Type = X;
  Work.Kind = precisionOf(X);
  requireSupport(X == Y && Work.Kind != Integer && sizeOf(X) > 1 &&
                 realTypeOf(Execution) == realTypeOf(typeOf(Work.Kind)));
}

void axpyEx(Call &Work, int Count, const void *Alpha, cudaDataType AlphaType, const void *X,
            cudaDataType XType, int XStep, void *Y, cudaDataType YType, int YStep,
            cudaDataType Execution) {
  useType(Work, XType, YType, Execution);
  requireSupport(AlphaType == Execution);
  axpyWith(Work, Count, Alpha, AlphaType, X, XStep, Y, YStep);
}

void scalEx(Call &Work, int Count, const void *Alpha, cudaDataType AlphaType, void *X,
            cudaDataType XType, int Step, cudaDataType Execution) {
  useType(Work, XType, XType, Execution);
  requireSupport(AlphaType == typeOf(Work.Kind) || AlphaType == realTypeOf(Execution));
  scalWith(Work, Count, Alpha, AlphaType, X, Step);
}

template <Reduction::Operation Kind>
void dotEx(Call &Work, int Count, const void *X, cudaDataType XType, int XStep, const void *Y,
           cudaDataType YType, int YStep, void *Result, cudaDataType ResultType,
           cudaDataType Execution) {
  useType(Work, XType, YType, Execution);
  requireSupport(ResultType == XType);
  dot<Kind>(Work, Count, X, XStep, Y, YStep, Result);
}

void nrm2Ex(Call &Work, int Count, const void *X, cudaDataType XType, int Step, void *Result,
            cudaDataType ResultType, cudaDataType Execution) {
  useType(Work, XType, XType, Execution);
  requireSupport(ResultType == realTypeOf(XType));
  measure<Reduction::Norm>(Work, Count, X, Step, Result);
}

} // namespace

#define CU2CL_BLAS_FILE "Blas/Level1.def"
#include "Entries.inc"

CU2CL_ENTRY(cublasAxpyEx, 11, run, axpyEx, CUDA_R_32F)
CU2CL_ENTRY(cublasScalEx, 8, run, scalEx, CUDA_R_32F)
CU2CL_ENTRY(cublasDotEx, 11, run, dotEx<Reduction::Dot>, CUDA_R_32F)
CU2CL_ENTRY(cublasDotcEx, 11, run, dotEx<Reduction::ConjugateDot>, CUDA_R_32F)
CU2CL_ENTRY(cublasNrm2Ex, 8, run, nrm2Ex, CUDA_R_32F)

} // namespace cu2cl::libraries::blas

// LAPACK's routines for batches of small matrices.

#include "Call.h"
#include "Kernels/Kernels.h"

#include <algorithm>

#define CU2CL_FOR_EACH_MATRIX(Kernel)                                                              \
  CU2CL_LAUNCHER(BlasFactorImages[Work.Kind], Kernel, Work.Stream, Work.Batches)

namespace cu2cl::libraries::blas {
namespace {

void *const *listOf(const void *List) { return static_cast<void *const *>(List); }

/// `Info` gets the negated position of the first argument that is not valid.
void checkArguments(int *Info, std::initializer_list<std::pair<int, bool>> Validities) {
  required(Info) = 0;
  for (auto [Position, IsValid] : Validities) {
    if (!IsValid)
      *Info = -Position;
    require(IsValid);
  }
}

bool fits(Index Rows, Index Ld) { return Ld >= std::max<Index>(Rows, 1); }

/// Solves with the factors of `getrf`. `Start` says what the right-hand sides are.
void solveFactored(const Call &Work, cublasOperation_t Operation, const Matrix &Factors,
                   const int *Pivots, Permutation::Start Start, const Matrix &B) {
  Matrix Lower =
      triangular(triangleOf(Factors, CUBLAS_FILL_MODE_LOWER), Operation, CUBLAS_DIAG_UNIT);
  Matrix Upper = apply(Operation, triangleOf(Factors, CUBLAS_FILL_MODE_UPPER));
  bool IsTransposed = Operation != CUBLAS_OP_N;
  auto Permute = [&] {
    CU2CL_FOR_EACH_MATRIX(permuteRows)(B, {Start, IsTransposed}, Pivots, nullptr, listOf(B.Data));
  };
  if (B.isEmpty())
    return;
  require(B.Data);
  if (!IsTransposed)
    Permute();
  Work.solve(IsTransposed ? Upper : Lower, B);
  Work.solve(IsTransposed ? Lower : Upper, B);
  if (IsTransposed)
    Permute();
}

void getrf(Call &Work, Index Size, const void *A, Index Ld, int *Pivots, int *Infos,
           Index Batches) {
  Work.setBatches(Batches, /*AreListed=*/true);
  if (Matrix Square = Work.general(A, Size, Size, Ld); Size > 0 && Batches > 0) {
    require(A);
    CU2CL_FOR_EACH_MATRIX(factorLu)(Square, Size, listOf(A), Pivots, Infos);
  }
}

void getrs(Call &Work, cublasOperation_t Operation, Index Size, Index Sides, const void *A,
           Index LdA, const int *Pivots, const void *B, Index LdB, int *Info, Index Batches) {
  checkArguments(Info, {{1, Operation >= CUBLAS_OP_N && Operation <= CUBLAS_OP_C},
                        {2, Size >= 0},
                        {3, Sides >= 0},
                        {5, fits(Size, LdA)},
                        {8, fits(Size, LdB)}});
  Work.setBatches(Batches, /*AreListed=*/true);
  solveFactored(Work, Operation, Work.general(A, Size, Size, LdA), Pivots, Permutation::FromItself,
                Work.general(B, Size, Sides, LdB));
}

void getri(Call &Work, Index Size, const void *A, Index LdA, const int *Pivots, const void *C,
           Index LdC, int *Infos, Index Batches) {
  Work.setBatches(Batches, /*AreListed=*/true);
  Matrix Factors = Work.general(A, Size, Size, LdA);
  solveFactored(Work, CUBLAS_OP_N, Factors, Pivots, Permutation::FromIdentity,
                Work.general(C, Size, Size, LdC));
  if (Infos && Size > 0)
    CU2CL_FOR_EACH_MATRIX(findZeroPivots)(Factors, listOf(A), Infos);
}

void matinv(Call &Work, Index Size, const void *A, Index LdA, const void *C, Index LdC, int *Infos,
            Index Batches) {
  constexpr Index Largest = 32;
  Work.setBatches(Batches, /*AreListed=*/true);
  Matrix Source = Work.general(A, Size, Size, LdA);
  require(Size <= Largest);
  if (Size == 0 || Batches == 0)
    return;
  require(A);
  Scratch Room(Work.Stream), List(Work.Stream, Batches * sizeof(void *));
  Scratch Pivots(Work.Stream, Batches * Size * sizeof(int));
  Matrix Copy = Work.allocateLike(Source, Room);
  CU2CL_LAUNCHER(BlasFactorImages[Work.Kind], listMatrices, Work.Stream,
                 blocksFor(Batches))(Copy.Data, Copy.BatchStep, Batches, List.get<void *>());
  CU2CL_FOR_EACH_MATRIX(permuteRows)(Copy, {Permutation::FromSource, false, Source}, nullptr,
                                     listOf(A), List.get<void *>());
  getrf(Work, Size, List.get(), Size, Pivots.get<int>(), nullptr, Batches);
  getri(Work, Size, List.get(), Size, Pivots.get<int>(), C, LdC, Infos, Batches);
}

void geqrf(Call &Work, Index Rows, Index Columns, const void *A, Index Ld, const void *Taus,
           int *Info, Index Batches) {
  checkArguments(Info, {{1, Rows >= 0}, {2, Columns >= 0}, {4, fits(Rows, Ld)}, {7, Batches >= 0}});
  Work.setBatches(Batches, /*AreListed=*/true);
  if (Matrix Shape = Work.general(A, Rows, Columns, Ld); !Shape.isEmpty() && Batches > 0) {
    require(A && Taus);
    CU2CL_FOR_EACH_MATRIX(factorQr)(Shape, std::min(Rows, Columns), Shape, listOf(A), listOf(Taus),
                                    nullptr);
  }
}

void gels(Call &Work, cublasOperation_t Operation, Index Rows, Index Columns, Index Sides,
          const void *A, Index LdA, const void *C, Index LdC, int *Info, int *Infos,
          Index Batches) {
  checkArguments(Info, {{2, Rows >= 0},
                        {3, Columns >= 0},
                        {4, Sides >= 0},
                        {6, fits(Rows, LdA)},
                        {8, fits(Rows, LdC)},
                        {11, Batches >= 0}});
  requireSupport(Operation == CUBLAS_OP_N && Rows >= Columns);
  Work.setBatches(Batches, /*AreListed=*/true);
  Matrix Shape = Work.general(A, Rows, Columns, LdA), Wanted = Work.general(C, Rows, Sides, LdC);
  if (Shape.isEmpty() || Batches == 0)
    return;
  require(A && C);
  CU2CL_FOR_EACH_MATRIX(factorQr)(Shape, Columns, Wanted, listOf(A), nullptr, listOf(C));
  Work.solve(triangleOf(Shape.block(0, 0, Columns, Columns), CUBLAS_FILL_MODE_UPPER),
             Wanted.block(0, 0, Columns, Sides));
  if (Infos)
    CU2CL_FOR_EACH_MATRIX(findZeroPivots)(Shape, listOf(A), Infos);
}

} // namespace

#define CU2CL_BLAS_FILE "Blas/Factors.def"
#include "Entries.inc"

} // namespace cu2cl::libraries::blas

// The kernels under cuBLAS, by file.

#ifndef CU2CL_LIBRARIES_BLAS_KERNELS_KERNELS_H
#define CU2CL_LIBRARIES_BLAS_KERNELS_KERNELS_H

#include "Common/Parameters.h"

namespace cu2cl::libraries {

struct VectorPair {
  Index Count, XStep, YStep;
  /// Of the first elements. With a negative step that is the last in memory.
  Index XOffset, YOffset;
  cudaDataType Type;
};

struct VectorMap {
  enum Operation { Axpy, Scale, Copy, Swap, Rotate, RotateModified } Kind;
  /// Alpha; the cosine and the sine; or the flag and the matrix of a modified rotation.
  Scalar Factors[5];
};

struct Reduction {
  enum Operation { Dot, ConjugateDot, AbsoluteSum, Norm, Largest, Smallest } Kind;
  /// With none, the kernel reads the vectors. With one block, it writes the result.
  int Partials;
  cudaDataType ResultType;
  int HasWideIndex;
};
constexpr int PartialBytes = 32;

extern const char *const BlasVectorImages[];
CU2CL_KERNEL mapVectors(VectorPair Pair, VectorMap Map, const void *FirstAt, const void *SecondAt,
                        void *X, void *Y);
CU2CL_KERNEL reduceVectors(VectorPair Pair, Reduction Job, const void *X, const void *Y, void *Out);

/// C = Alpha A B + Beta C. `B` is the transpose of the right operand, so both have rows to
/// multiply.
struct Product {
  Layout A, B, C;
  Scalar Alpha, Beta;
};

/// The side of the square of C that a block of `multiplyTiles` computes.
constexpr int ProductTile = 64;

extern const char *const BlasMatrixImages[];
CU2CL_KERNEL multiplyTiles(Product Job, const void *AlphaAt, const void *BetaAt, const void *A,
                           const void *B, void *C);
/// C has one column. A block computes `BlockRows` elements, a power of two.
CU2CL_KERNEL multiplyColumn(Product Job, int BlockRows, const void *AlphaAt, const void *BetaAt,
                            const void *A, const void *B, void *C);
/// C = Alpha A + Beta B, or else the product of A's and B's elements. None is transposed.
CU2CL_KERNEL combineElements(Product Job, int BlockRows, int Multiplies, const void *AlphaAt,
                             const void *BetaAt, const void *A, const void *B, void *C);
/// Solves A X = B in place, with a thread for each column.
CU2CL_KERNEL substitute(Layout Triangle, Layout Sides, Index Batches, const void *A, void *B);

/// The same for arrays of pointers to matrices, which need shared virtual memory.
extern const char *const BlasListedImages[];
CU2CL_KERNEL multiplyListedTiles(Product Job, const void *AlphaAt, const void *BetaAt,
                                 const void *A, const void *B, void *C);
CU2CL_KERNEL substituteListed(Layout Triangle, Layout Sides, Index Batches, const void *A, void *B);

/// A block for each matrix. `Pivots`, `Infos`, `Taus` and `C` may be null. The number of steps is
/// a parameter of its own, so that cu2cl can prove that all threads take as many.
extern const char *const BlasFactorImages[];
CU2CL_KERNEL factorLu(Layout Shape, int Size, void *const *A, int *Pivots, int *Infos);
/// Also multiplies C by the conjugate transpose of Q.
CU2CL_KERNEL factorQr(Layout Shape, int Steps, Layout Sides, void *const *A, void *const *Taus,
                      void *const *C);
CU2CL_KERNEL findZeroPivots(Layout Shape, const void *const *A, int *Infos);

struct Permutation {
  enum Start { FromItself, FromIdentity, FromSource } First;
  int IsBackward;
  Layout Source;
};
CU2CL_KERNEL permuteRows(Layout Shape, Permutation Job, const int *Pivots,
                         const void *const *Sources, void *const *B);
CU2CL_KERNEL listMatrices(void *First, Index Step, Index Count, void **List);

/// What follows a product of cuBLASLt. These matrices have the same size.
struct Epilogue {
  enum Activation { None, Relu, Gelu, ReluGradient, GeluGradient } Kind;
  /// `Sums` holds the product, and keeps a gradient in full precision. Relu's `Aux` counts bits.
  Layout Sums, C, Bias, Aux, D;
  Scalar Beta;
};

/// All pointers but `D` may be null.
extern const char *const BlasEpilogueImages[];
CU2CL_KERNEL finishProduct(Epilogue Job, Index Count, const void *BetaAt, const float *AScale,
                           const float *BScale, const float *CScale, const float *DScale,
                           void *Sums, const void *C, const void *Bias, void *Aux, void *D,
                           int *Largest);

} // namespace cu2cl::libraries

#endif

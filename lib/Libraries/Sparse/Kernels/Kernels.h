// The kernels under cuSPARSE, by file.

#ifndef CU2CL_LIBRARIES_SPARSE_KERNELS_KERNELS_H
#define CU2CL_LIBRARIES_SPARSE_KERNELS_KERNELS_H

#include "Common/Parameters.h"

namespace cu2cl::libraries {

/// The entries of a sparse matrix, line by line. A line is a row, or in CSC a column. One array has
/// each entry's line, or else each line's first entry; another has its place in the line. Without
/// the first array there is one line.
struct Pattern {
  Index Lines, Places, Entries;
  cudaDataType Type;
  int Base;
  int IsCompressed, HasWideLines, HasWidePlaces;
  int IsConjugated;
};

/// C = Alpha A B + Beta C, where one of them is sparse.
struct SparseProduct {
  Pattern Sparse;
  Layout First, Second;
  Scalar Alpha, Beta;
};

extern const char *const SparseProductsImages[];
/// A is compressed by rows. `1 << LaneBits` threads share each row of the first kernel.
CU2CL_KERNEL multiplyVector(SparseProduct Job, int LaneBits, const void *AlphaAt,
                            const void *BetaAt, const void *Lines, const void *Places,
                            const void *Values, const void *B, void *C);
CU2CL_KERNEL multiplyMatrix(SparseProduct Job, const void *AlphaAt, const void *BetaAt,
                            const void *Lines, const void *Places, const void *Values,
                            const void *B, void *C);
/// C is sparse, with lines that are rows.
CU2CL_KERNEL sampleProduct(SparseProduct Job, const void *AlphaAt, const void *BetaAt,
                           const void *Lines, const void *Places, void *Values, const void *A,
                           const void *B);

/// These need atomics, of 64 bits for doubles.
extern const char *const SparseScatterImages[];
CU2CL_KERNEL scaleDense(Layout From, Layout To, Scalar Beta, const void *BetaAt, const void *In,
                        void *Out);
/// Adds Alpha A B to C. A null B is all ones.
CU2CL_KERNEL addProducts(SparseProduct Job, int LinesAreColumns, const void *AlphaAt,
                         const void *Lines, const void *Places, const void *Values, const void *B,
                         void *C);

/// A key is an entry's position in the dense matrix, line by line. These kernels move values as
/// bytes, so one variant serves all types.
extern const char *const SparseIndicesImages[];
CU2CL_KERNEL makeKeys(Pattern Shape, int Transposes, const void *Lines, const void *Places,
                      Index *Keys, Index *Order);
/// One pass of a stable merge sort, over sorted runs of length `Run`.
CU2CL_KERNEL mergeRuns(Index Count, Index Run, const Index *Keys, const Index *Order,
                       Index *NewKeys, Index *NewOrder);
/// From sorted keys. An array that is null is left out.
CU2CL_KERNEL writePattern(Pattern Shape, const Index *Keys, void *Lines, void *Places);
/// One pass of a running sum.
CU2CL_KERNEL addEarlier(Index Count, Index Distance, const Index *In, Index *Out);
/// Null `In` counts from 0.
CU2CL_KERNEL narrowIndices(Index Count, const Index *In, int *Out);
/// Between the entries and a dense matrix whose rows are the lines.
CU2CL_KERNEL moveEntries(Pattern Shape, Layout Dense, int Bytes, int ToDense, const void *Lines,
                         const void *Places, void *Values, void *Elements);
/// Counts each row's nonzero elements; or, with `Keys`, lists them before the rows' `Ends`.
CU2CL_KERNEL findNonzeros(Layout Dense, int Bytes, int Parts, const void *Elements, Index *Ends,
                          Index *Keys);

/// The product or the sum of two CSR matrices: lists the terms, and sums those of one key.
extern const char *const SparseExpandImages[];
/// Counts the products of each entry of A; or, with `Keys`, lists them before the entries' `Ends`.
CU2CL_KERNEL listProducts(Pattern A, Pattern B, const void *ALines, const void *APlaces,
                          const void *AValues, const void *BLines, const void *BPlaces,
                          const void *BValues, Index *Ends, Index *Keys, Index *Order,
                          void *Products);
/// Lists Alpha A from the place `First` on. Here and below, null `Products` leaves the values out.
CU2CL_KERNEL listEntries(Pattern A, Scalar Alpha, Index First, const void *AlphaAt,
                         const void *Lines, const void *Places, const void *Values, Index *Keys,
                         Index *Order, void *Products);
CU2CL_KERNEL markNewKeys(Index Count, const Index *Keys, Index *Marks);
CU2CL_KERNEL sumProducts(Index Count, Scalar Alpha, const void *AlphaAt, const Index *Keys,
                         const Index *Order, const Index *Ranks, const void *Products,
                         Index *NewKeys, void *Sums);

/// The rows of a triangle, in levels whose rows need only those of earlier levels. Each member is
/// where an array starts in the table that comes with it.
struct Schedule {
  /// The levels' starts in `Rows`.
  Index Levels, Rows;
  /// For each row its start in `Columns` and `Entries`, and its diagonal's entry or -1.
  Index Starts, Columns, Entries, Diagonals;
};

/// Several levels in one launch need a single block for each column.
struct LevelRange {
  int First, End, Blocks;
};

extern const char *const SparseTrianglesImages[];
CU2CL_KERNEL solveLevels(Schedule Plan, LevelRange Range, SparseProduct Job, int HasUnitDiagonal,
                         const void *AlphaAt, const int *Table, const void *Values, const void *B,
                         void *C);
/// ILU(0), or else IC(0). Lowers `ZeroPivot` to the first row whose pivot is zero.
CU2CL_KERNEL factorLevels(Schedule Plan, LevelRange Range, int Base, int IsCholesky,
                          const int *Table, const int *Starts, const int *Columns, void *Values,
                          int *ZeroPivot);

} // namespace cu2cl::libraries

#endif

// Batches that are arrays of pointers.
// variants: 5

#include "Matrices.cuh"

namespace cu2cl::libraries {

/// An operand that is not read may have no list.
__device__ void *listed(const void *List, Index Batch) {
  return List ? static_cast<void *const *>(List)[Batch] : nullptr;
}

CU2CL_KERNEL multiplyListedTiles(Product Job, const void *AlphaAt, const void *BetaAt,
                                 const void *A, const void *B, void *C) {
  BlockPlace Place = placeBlock(Job.C, ProductTile, ProductTile);
  multiplyTile(Job, Place, valueOf(Job.Alpha, AlphaAt), valueOf(Job.Beta, BetaAt),
               listed(A, Place.Batch), listed(B, Place.Batch), listed(C, Place.Batch));
}

#if CU2CL_VARIANT != 4
CU2CL_KERNEL substituteListed(Layout Triangle, Layout Sides, Index Batches, const void *A, void *B) {
  if (Index Batch = threadIndex() / Sides.Columns; Batch < Batches)
    substituteColumn(Triangle, Sides, threadIndex() % Sides.Columns, listed(A, Batch),
                     listed(B, Batch));
}
#endif

} // namespace cu2cl::libraries

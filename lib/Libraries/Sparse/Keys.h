// Every conversion goes through keys: each entry's position in the dense matrix, as one number.

#ifndef CU2CL_LIBRARIES_SPARSE_KEYS_H
#define CU2CL_LIBRARIES_SPARSE_KEYS_H

#include "Descriptors.h"

#define CU2CL_INDEX_LAUNCHER(Kernel, Stream, Threads)                                              \
  CU2CL_LAUNCHER(SparseIndicesImages[0], Kernel, Stream, blocksFor(Threads))

namespace cu2cl::libraries::sparse {

class KeyList {
public:
  KeyList(cudaStream_t Stream, Index Count);
  /// In the order of the entries.
  KeyList(cudaStream_t Stream, const SparseMatrix &Source, bool Transposes);

  /// Stable. `Order` moves with the keys.
  void sort();
  /// Fills those of `Target`'s arrays of indices that are not null.
  void write(const SparseMatrix &Target) const;
  /// To[I] = From[Order[I]].
  void gather(const void *From, void *To, cudaDataType Type) const;

  Index Count;
  Index *Keys, *Order;

private:
  cudaStream_t Stream;
  Scratch Room, Spare;
};

/// Turns counts into their running sums, and returns the last. Waits for the stream.
Index accumulate(cudaStream_t Stream, Index *Counts, Index Length);

/// Copies each entry of `Sparse` to or from its element of `Dense`.
void transferEntries(cudaStream_t Stream, const SparseMatrix &Sparse, const Matrix &Dense,
                     bool ToDense);

} // namespace cu2cl::libraries::sparse

#endif

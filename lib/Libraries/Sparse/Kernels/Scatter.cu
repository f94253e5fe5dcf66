// Products in which each entry adds its share to the result.
// variants: 4

#define CU2CL_NARROW_TYPES
#include "Patterns.cuh"

namespace cu2cl::libraries {

CU2CL_KERNEL scaleDense(Layout From, Layout To, Scalar Beta, const void *BetaAt, const void *In,
                        void *Out) {
  if (Cell At = cellOfThread(To); At.Row < To.Rows && At.Column < To.Columns)
    store(Out, offsetOf(To, At.Row, At.Column), To.Type,
          scaled(valueOf(Beta, BetaAt), elementOf(From, In, At.Row, At.Column)));
}

CU2CL_KERNEL addProducts(SparseProduct Job, int LinesAreColumns, const void *AlphaAt,
                         const void *Lines, const void *Places, const void *Values, const void *B,
                         void *C) {
  Index Entry = threadIndex() / Job.Second.Columns, Column = threadIndex() % Job.Second.Columns;
  if (Entry >= Job.Sparse.Entries)
    return;
  Index Line = lineOf(Job.Sparse, Lines, Entry), Place = placeOf(Job.Sparse, Places, Entry);
  Value Term = entryOf(Job.Sparse, Values, Entry);
  if (B)
    Term = Term * elementOf(Job.First, B, LinesAreColumns ? Line : Place, Column);
  Term = scaled(valueOf(Job.Alpha, AlphaAt), Term);
  Index At = offsetOf(Job.Second, LinesAreColumns ? Place : Line, Column);
  Real *Parts = static_cast<Real *>(C) + (CU2CL_IS_COMPLEX ? 2 * At : At);
  atomicAdd(Parts, realPart(Term));
  if (CU2CL_IS_COMPLEX)
    atomicAdd(Parts + 1, imaginaryPart(Term));
}

} // namespace cu2cl::libraries

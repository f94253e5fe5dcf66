// variants: 4

#include "Sobol.h"

#include <type_traits>

namespace cu2cl::libraries {

CU2CL_KERNEL fillSobol(Request Wanted, Index Points, unsigned long long First,
                       const void *Directions, void *Out) {
  using Word = std::conditional_t<CU2CL_VARIANT / 2, unsigned long long, unsigned>;
  using Real = std::conditional_t<CU2CL_VARIANT % 2, double, float>;
  Index At = Index(blockIdx.x) * BlockThreads + threadIdx.x;
  if (At < Wanted.Count)
    fillSobolElement<Word, Real>(Wanted, Points, First, Directions, At, Out);
}

} // namespace cu2cl::libraries

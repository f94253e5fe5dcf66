// variants: 6

#include "Fill.h"

namespace cu2cl::libraries {

constexpr Engine Source = Engine(CU2CL_VARIANT / 2);

#if CU2CL_VARIANT % 2 == 0
CU2CL_KERNEL seedLanes(Sequence From, void *States) {
  seedLane<Source>(From, blockIdx.x * BlockThreads + threadIdx.x, States);
}
#endif

CU2CL_KERNEL fillArray(Sequence From, Request Wanted, void *States, void *Out) {
  using Real = std::conditional_t<CU2CL_VARIANT % 2, double, float>;
  fillLane<Source, Real>(From, Wanted, blockIdx.x * BlockThreads + threadIdx.x, States, Out);
}

} // namespace cu2cl::libraries

// variants: 2

#if CU2CL_VARIANT == 0
#undef CU2CL_VARIANT
#define CU2CL_VARIANT 2
#else
#undef CU2CL_VARIANT
#define CU2CL_VARIANT 3
#endif

#include "Common/Values.cuh"
#include "Relayout.h"

namespace cu2cl::libraries {

CU2CL_KERNEL relayout(ArrayLayout From, ArrayLayout To, const void *In, void *Out) {
  Index Rest = threadIndex(), Source = 0, Target = 0;
  if (Rest >= To.count())
    return;
  bool Mirrors = Rest % To.Sizes[0] >= From.Sizes[0];
  for (int Axis = 0; Axis < Axes; ++Axis) {
    Index At = Rest % To.Sizes[Axis];
    Rest /= To.Sizes[Axis];
    Target += At * To.Steps[Axis];
    Source += (Mirrors && Axis < Axes - 1 && At != 0 ? To.Sizes[Axis] - At : At) * From.Steps[Axis];
  }
  store(Out, Target, To.Type, conjugateIf(Mirrors, load(In, Source, From.Type)));
}

} // namespace cu2cl::libraries

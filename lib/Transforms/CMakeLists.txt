cu2cl_add_library(cu2clTransforms
  AddressSpaces.cpp AfterBarriers.cpp BarrierLoops.cpp Conversions.cpp CrossingWaits.cpp
  DemoteDoubles.cpp Drivers.cpp Flatten.cpp Idioms.cpp ImplicitCasts.cpp InlinePtx.cpp
  KernelParameters.cpp Lockstep.cpp Names.cpp Pipeline.cpp Printf.cpp PtxLowering.cpp PtxParser.cpp
  PtxRegisters.cpp PtxState.cpp PtxTable.cpp Recursion.cpp ReferencesByValue.cpp Reporter.cpp
  ReservedNames.cpp Sequencer.cpp Shifts.cpp Slots.cpp SpaceConstraints.cpp SpaceSolver.cpp
  TaggedPointers.cpp TailPadding.cpp TexturesByValue.cpp Tidy.cpp UnevenLoops.cpp Uniformity.cpp
  UnsetVariables.cpp VariablesAsParameters.cpp VectorComponents.cpp
  LINK cu2clIR)
target_precompile_headers(cu2clTransforms PRIVATE <llvm/ADT/DenseSet.h> <llvm/ADT/STLExtras.h>
  <llvm/ADT/StringExtras.h> <deque> <map> <set> <string> <variant> <vector>)
target_compile_options(cu2clTransforms PRIVATE "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")

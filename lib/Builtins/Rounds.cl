// For kernels that run in rounds. A thread's state is one of these, or the number of what it awaits.

//@ CU2CL_RUNNING
#define CU2CL_RUNNING 0

//@ CU2CL_SPINNING
#define CU2CL_SPINNING (-1)

//@ CU2CL_FINISHED
#define CU2CL_FINISHED (-2)

//@ cu2cl_warp_is_ready
// Whether a lane that `waits` may do its warp operation: all lanes of its mask that still live are
// at the same one. If that holds for no lane, those furthest behind go on with whoever is there. A
// mask of 0 asks only for that, and any other also waits for lanes that spin.
CU2CL_INLINE bool cu2cl_warp_is_ready(LANE_PARAMETERS, bool waits, int state, uint mask, int next) {
  uint living = cu2cl_ballot(LANES, ~0u, state != CU2CL_FINISHED);
  uint spinning = cu2cl_ballot(LANES, ~0u, state == CU2CL_SPINNING);
  uint met = cu2cl_match_any64(LANES, ~0u, upsample((uint)state, mask));
  bool complete = waits && mask != 0 && (mask & living & ~met) == 0;
  int some_complete = cu2cl_any(LANES, ~0u, complete);
  bool stuck = waits && (mask == 0 || spinning == 0);
  int furthest_behind = cu2cl_reduce_min_int(LANES, ~0u, stuck ? next : INT_MAX);
  return some_complete ? complete : stuck && next == furthest_behind;
}

// For kernels that run in rounds. A thread's state is one of these, or the number of what it awaits.

//@ CU2CL_RUNNING
#define CU2CL_RUNNING 0

//@ CU2CL_SPINNING
#define CU2CL_SPINNING (-1)

//@ CU2CL_FINISHED
#define CU2CL_FINISHED (-2)

//@ cu2cl_warp_is_ready
// Whether this lane goes on. The first of these that a warp has does so:
//   1. the lanes whose whole mask, as far as it lives, waits at the same operation;
//   2. of those that wait without a mask, the ones furthest behind;
//   3. the lanes that spin, which so never starve the others;
//   4. of those whose mask is incomplete, the ones furthest behind.
CU2CL_INLINE bool cu2cl_warp_is_ready(LANE_PARAMETERS, bool waits, int state, uint mask, int next) {
  uint living = cu2cl_ballot(LANES, ~0u, state != CU2CL_FINISHED);
  uint met = cu2cl_match_any64(LANES, ~0u, upsample((uint)state, mask));
  int rank = mask == 0 ? 1 + next : (mask & living & ~met) == 0 ? 0 : (2 << 28) + next;
  rank = waits ? rank : state == CU2CL_SPINNING ? 1 << 28 : INT_MAX;
  return (rank == cu2cl_reduce_min_int(LANES, ~0u, rank)) & (rank != INT_MAX);
}

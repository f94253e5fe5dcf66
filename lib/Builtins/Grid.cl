// Grid-wide sync, and dynamic shared memory that lies in global memory. docs/manifest.md says what
// the host does for each.

//@ cu2cl_parking
// The first bytes of the `parking` parameter. The threads' variables follow, then shared memory.
typedef __global struct {
  uint again, resumes, cooperative, patience, crowded, shared_bytes, started, arrivals;
  ulong size, needed, unused[26];
} *cu2cl_parking;

//@ cu2cl_block_in_grid
static inline ulong cu2cl_block_in_grid(void) {
  return ((ulong)get_group_id(2) * get_num_groups(1) + get_group_id(1)) * get_num_groups(0) +
         get_group_id(0);
}

//@ cu2cl_blocks_in_grid
static inline ulong cu2cl_blocks_in_grid(void) {
  return (ulong)get_num_groups(0) * get_num_groups(1) * get_num_groups(2);
}

//@ cu2cl_threads_in_block
static inline uint cu2cl_threads_in_block(void) {
  return get_local_size(0) * get_local_size(1) * get_local_size(2);
}

//@ cu2cl_is_cooperative
static inline bool cu2cl_is_cooperative(__global uint *parking) {
  return ((cu2cl_parking)parking)->cooperative;
}

//@ cu2cl_resumes
static inline bool cu2cl_resumes(__global uint *parking) {
  return ((cu2cl_parking)parking)->resumes;
}

//@ cu2cl_dynamic_bytes
static inline uint cu2cl_dynamic_bytes(__global uint *parking) {
  return ((cu2cl_parking)parking)->shared_bytes;
}

//@ cu2cl_slot
// Slot 0 holds the number of the sync at which the thread stopped, or -1.
CU2CL_INLINE __global ulong *cu2cl_slot(__global uint *parking, int slot) {
  return (__global ulong *)((cu2cl_parking)parking + 1) + cu2cl_thread_in_block() +
         (slot * cu2cl_blocks_in_grid() + cu2cl_block_in_grid()) * cu2cl_threads_in_block();
}

//@ cu2cl_park
CU2CL_INLINE void cu2cl_park(__global uint *parking, int slot, ulong value) {
  *cu2cl_slot(parking, slot) = value;
}

//@ cu2cl_parked
CU2CL_INLINE ulong cu2cl_parked(__global uint *parking, int slot) {
  return *cu2cl_slot(parking, slot);
}

//@ cu2cl_shared_offset
// Each block has a counter, and then its shared memory.
static inline ulong cu2cl_shared_offset(__global uint *parking, int slots, uint bytes, ulong block) {
  return sizeof *(cu2cl_parking)0 + 8 * slots * cu2cl_blocks_in_grid() * cu2cl_threads_in_block() +
         block * (bytes / 4 * 4 + 8) + 4;
}

//@ cu2cl_parked_shared
static inline __global uchar *cu2cl_parked_shared(__global uint *parking, int slots, uint bytes) {
  return (__global uchar *)parking +
         cu2cl_shared_offset(parking, slots, bytes, cu2cl_block_in_grid());
}

//@ cu2cl_turn
// Numbers the threads that call it in a row, from anywhere.
static inline uint cu2cl_turn(__global uchar *parked_shared) {
  return atomic_inc((__global uint *)parked_shared - 1);
}

//@ cu2cl_resume_point
// The sync after which the thread goes on: 0 to start, and -1 if it has nothing to do.
CU2CL_INLINE int cu2cl_resume_point(__global uint *parking, int slots, uint bytes) {
  cu2cl_parking header = (cu2cl_parking)parking;
  if (header->size < cu2cl_shared_offset(parking, slots, bytes, cu2cl_blocks_in_grid()))
    return -1;
  return header->resumes ? (int)cu2cl_parked(parking, 0) : 0;
}

//@ cu2cl_begin_phase
CU2CL_INLINE void cu2cl_begin_phase(__global uint *parking, int slots, uint bytes) {
  cu2cl_parking header = (cu2cl_parking)parking;
  ulong needed = cu2cl_shared_offset(parking, slots, bytes, cu2cl_blocks_in_grid());
  if (header->size >= needed)
    cu2cl_park(parking, 0, -1);
  if (cu2cl_thread_in_block() != 0)
    return;
  if (header->size >= needed)
    ((__global uint *)cu2cl_parked_shared(parking, slots, bytes))[-1] = 0;
  if (atomic_inc(&header->started) == 0)
    header->needed = needed;
}

//@ cu2cl_stop_at
// Asks the host to launch the kernel again.
CU2CL_INLINE void cu2cl_stop_at(__global uint *parking, int sync) {
  cu2cl_park(parking, 0, sync);
  if (!((volatile __global uint *)parking)[0])
    atomic_xchg(&((cu2cl_parking)parking)->again, 1);
}

//@ cu2cl_relative
// Shared and private memory can move between launches. This turns a tagged address into an offset
// in an object; the better the object fits, the greater is the result.
static inline long cu2cl_relative(ulong address, uint object, ulong start, ulong size) {
  ulong offset = address - start, fit = (offset < size) + (offset <= size);
  return cu2cl_tag_of(address) != cu2cl_tag_of(start)
             ? address
             : 7UL << 60 | fit << 56 | upsample(object, (uint)offset);
}

//@ cu2cl_absolute
static inline ulong cu2cl_absolute(ulong word, uint object, ulong start) {
  return word >> 60 == 7 && (ushort)(word >> 32) == object ? start + (int)word : word;
}

//@ cu2cl_add_and_release
static inline uint cu2cl_add_and_release(__global uint *word, uint value) {
#if ON(sm_70)
  uint old;
  __asm__ volatile("atom.release.gpu.global.add.u32 %0, [%1], %2;"
                   : "=r"(old)
                   : "l"(word), "r"(value)
                   : "memory");
  return old;
#else
  cu2cl_threadfence();
  return atomic_add(word, value);
#endif
}

//@ cu2cl_load_and_acquire
static inline uint cu2cl_load_and_acquire(__global uint *word) {
  uint value;
#if ON(sm_70)
  __asm__ volatile("ld.acquire.gpu.global.u32 %0, [%1];" : "=r"(value) : "l"(word) : "memory");
#else
  value = atomic_or(word, 0);
  cu2cl_threadfence();
#endif
  return value;
}

//@ cu2cl_await_blocks
// The arrivals of all blocks add up to the top bit. A block that gives up takes its own back and
// sets the lowest bit, so either all blocks pass or none does.
static inline bool cu2cl_await_blocks(cu2cl_parking header) {
  uint blocks = cu2cl_blocks_in_grid();
  uint own = cu2cl_block_in_grid() == 0 ? 0x80000000 - 2 * (blocks - 1) : 2;
  uint before = cu2cl_add_and_release(&header->arrivals, own);
  for (uint polls = 1;; ++polls) {
    uint now = cu2cl_load_and_acquire(&header->arrivals);
    if ((now ^ before) >> 31)
      return true;
    if (now & 1)
      return false;
    if (polls % 16 != 0 || polls < header->patience)
      continue;
    // Blocks that have started are worth a longer wait.
    bool crowded = cu2cl_load_and_acquire(&header->started) < blocks;
    if ((crowded || polls >> 8 >= header->patience) &&
        atomic_cmpxchg(&header->arrivals, now, (now - own) | 1) == now) {
      header->crowded = crowded;
      return false;
    }
  }
}

//@ cu2cl_grid_meets
// A barrier for the whole grid. It is false if the blocks do not all run at once.
CU2CL_INLINE bool cu2cl_grid_meets(volatile __local uint *scratch, bool active,
                                   __global uint *parking) {
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  bool met = active && cu2cl_thread_in_block() == 0 && cu2cl_await_blocks((cu2cl_parking)parking);
  return cu2cl_block_any(scratch, met);
}

//@ cu2cl_in_window
// The window has its first block, its number of blocks, and the 16-byte units that each takes.
static inline bool cu2cl_in_window(ulong4 window) {
  return cu2cl_block_in_grid() - window.x < window.y;
}

//@ cu2cl_place_in_window
static inline ulong cu2cl_place_in_window(ulong4 window) {
  return (cu2cl_block_in_grid() - window.x) * window.z;
}

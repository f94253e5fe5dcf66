// The device heap: a lock-free allocator with free lists by size.

//@ cu2cl_heap
// The heap is counted in units of 16 bytes. It starts with this header and the free lists; blocks
// follow. A block's first unit holds its length, and while it is free the next block of its list.
typedef struct {
  ulong bytes;
  ulong used;     // Units cut from the untouched space so far.
  ulong reported; // Exhaustion has been printed.
  ulong splits;   // Blocks being split in the low half, and those ever split in the high half.
} cu2cl_heap;
enum { cu2cl_heap_classes = 128 };

static inline uint cu2cl_heap_units(volatile __global cu2cl_heap *heap) {
  return min(heap->bytes / 16, (ulong)INT_MAX);
}

// Threads spread over several sets of lists, or thousands would retry on one word.
static inline uint cu2cl_heap_sets(volatile __global cu2cl_heap *heap) {
  return clamp(cu2cl_heap_units(heap) >> 13, 1u, 256u);
}

static inline uint cu2cl_heap_own_set(volatile __global cu2cl_heap *heap) {
  return (get_global_id(0) + 17 * get_global_id(1) + 289 * get_global_id(2)) %
         cu2cl_heap_sets(heap);
}

// A list is one word: its first block in the low half, and a count of changes in the high half.
static inline volatile __global ulong *cu2cl_heap_lists(volatile __global cu2cl_heap *heap) {
  return (volatile __global ulong *)(heap + 1);
}

static inline uint cu2cl_heap_first(volatile __global cu2cl_heap *heap) {
  return 2 + cu2cl_heap_sets(heap) * cu2cl_heap_classes / 2;
}

static inline volatile __global uint *cu2cl_heap_block(volatile __global cu2cl_heap *heap,
                                                       uint block) {
  return (volatile __global uint *)heap + 4 * (ulong)block;
}

// There are four classes to each power of two. Every block of a class is at least its length.
static inline uint cu2cl_heap_class(uint units) {
  uint shift = 29 - clz(units | 4);
  return 4 * shift + (units >> shift);
}

static inline uint cu2cl_heap_class_length(uint rank) {
  return rank < 8 ? rank : (4 + rank % 4) << (rank / 4 - 1);
}

//@ cu2cl_heap_push
static inline void cu2cl_heap_push(volatile __global cu2cl_heap *heap, uint block, uint units) {
  volatile __global ulong *list = cu2cl_heap_lists(heap) +
                                  cu2cl_heap_own_set(heap) * cu2cl_heap_classes +
                                  cu2cl_heap_class(units);
  cu2cl_heap_block(heap, block)[0] = units;
  ulong old, seen = *list;
  do {
    old = seen;
    cu2cl_heap_block(heap, block)[1] = old;
    cu2cl_threadfence();
    seen = cu2cl_atom_cmpxchg(list, old, upsample((uint)(old >> 32) + 1, block));
  } while (seen != old);
}

//@ cu2cl_heap_pop
// Returns 0 if the list is empty. The count of changes makes the swap fail if `next` went stale.
static inline uint cu2cl_heap_pop(volatile __global cu2cl_heap *heap, uint set, uint rank) {
  volatile __global ulong *list = cu2cl_heap_lists(heap) + set * cu2cl_heap_classes + rank;
  ulong old, seen = *list;
  do {
    old = seen;
    if ((uint)old < cu2cl_heap_first(heap) || (uint)old >= cu2cl_heap_units(heap))
      return 0;
    cu2cl_threadfence();
    uint next = cu2cl_heap_block(heap, old)[1];
    seen = cu2cl_atom_cmpxchg(list, old, upsample((uint)(old >> 32) + 1, next));
  } while (seen != old);
  return old;
}

//@ cu2cl_heap_cut
// Takes a block from the untouched space, or returns 0.
static inline uint cu2cl_heap_cut(volatile __global cu2cl_heap *heap, uint units) {
  ulong first = cu2cl_heap_first(heap), end = cu2cl_heap_units(heap);
  if (first + heap->used + units > end)
    return 0;
  ulong block = first + cu2cl_atom_add(&heap->used, (ulong)units);
  if (block + units <= end) {
    cu2cl_heap_block(heap, block)[0] = units;
    return block;
  }
  if (block + 2 <= end) // Another thread came first. What is left can serve a smaller request.
    cu2cl_heap_push(heap, block, end - block);
  return 0;
}

//@ cu2cl_heap_search
// Takes any free block that is long enough and gives back what it has to spare, or returns 0.
static inline uint cu2cl_heap_search(volatile __global cu2cl_heap *heap, uint units) {
  uint sets = cu2cl_heap_sets(heap), own = cu2cl_heap_own_set(heap), end = cu2cl_heap_units(heap);
  for (uint rank = cu2cl_heap_class(units); rank <= cu2cl_heap_class(end); ++rank)
    for (uint i = 0; i < sets; ++i) {
      uint set = (own + i) % sets;
      if ((uint)cu2cl_heap_lists(heap)[set * cu2cl_heap_classes + rank] == 0)
        continue;
      cu2cl_atom_add(&heap->splits, 1UL);
      uint block = cu2cl_heap_pop(heap, set, rank);
      uint length = block == 0 ? 0 : min(cu2cl_heap_block(heap, block)[0], end - block);
      bool splits = length >= units + 2;
      if (splits) {
        cu2cl_heap_block(heap, block)[0] = units;
        cu2cl_heap_push(heap, block + units, length - units);
      } else if (block != 0 && length < units) {
        cu2cl_heap_push(heap, block, length);
      }
      cu2cl_atom_add(&heap->splits, ((ulong)splits << 32) - 1);
      if (length >= units)
        return block;
    }
  return 0;
}

//@ cu2cl_heap_find
// A block that another thread is splitting is in no list, so the search is then repeated.
static inline uint cu2cl_heap_find(volatile __global cu2cl_heap *heap, uint units) {
  uint block = 0;
  bool missed = true;
  for (uint tries = 0; block == 0 && missed && tries < 4096; ++tries) {
    ulong before = heap->splits;
    block = cu2cl_heap_search(heap, units);
    ulong after = heap->splits;
    missed = after != before || (uint)after != 0;
    tries -= after >> 32 != before >> 32; // Rounds in which others got memory do not count.
  }
  return block;
}

//@ cu2cl_malloc
// Returns memory aligned to 16 bytes, or null.
static inline __global void *cu2cl_malloc(__global ulong *memory, ulong bytes) {
  volatile __global cu2cl_heap *heap = (volatile __global cu2cl_heap *)memory;
  if (cu2cl_heap_first(heap) >= cu2cl_heap_units(heap) || bytes / 16 >= cu2cl_heap_units(heap))
    return 0;
  uint needed = 1 + (max(bytes, 1UL) + 15) / 16, rank = cu2cl_heap_class(needed - 1) + 1;
  uint units = cu2cl_heap_class_length(rank);
  uint block = cu2cl_heap_pop(heap, cu2cl_heap_own_set(heap), rank);
  if (block == 0 || block + units > cu2cl_heap_units(heap))
    block = cu2cl_heap_cut(heap, units);
  if (block == 0)
    block = cu2cl_heap_find(heap, units);
  // A block that is not rounded up to its class is harder to reuse, so it is the last resort.
  if (block == 0)
    block = cu2cl_heap_search(heap, needed);
  if (block == 0)
    block = cu2cl_heap_cut(heap, needed);
  return block == 0 ? 0 : memory + 2 * ((ulong)block + 1);
}

//@ cu2cl_free
static inline void cu2cl_free(__global ulong *memory, const __global void *p) {
  volatile __global cu2cl_heap *heap = (volatile __global cu2cl_heap *)memory;
  ulong block = ((ulong)p - (ulong)memory) / 16 - 1, end = cu2cl_heap_units(heap);
  if (block < cu2cl_heap_first(heap) || block >= end) // Null, or what a failed `new` returned.
    return;
  uint units = cu2cl_heap_block(heap, block)[0];
  if (units < 2 || units > end - block)
    return;
  // The last block rejoins the untouched space, which serves requests of any size at once.
  ulong start = block - cu2cl_heap_first(heap);
  cu2cl_threadfence();
  if (heap->used != start + units ||
      cu2cl_atom_cmpxchg(&heap->used, start + units, start) != start + units)
    cu2cl_heap_push(heap, block, units);
}

//@ cu2cl_new
// Callers do not check for null. So on exhaustion the launch fails, and they get the start of the
// blocks, where they can spoil results but not the allocator's lists or memory outside the heap.
static inline __global void *cu2cl_new(__global ulong *memory, __global uint *status, ulong bytes) {
  __global void *p = cu2cl_malloc(memory, bytes);
  if (p)
    return p;
  volatile __global cu2cl_heap *heap = (volatile __global cu2cl_heap *)memory;
  if (cu2cl_atom_xchg(&heap->reported, 1UL) == 0)
    printf("cu2cl: the device heap of %lu bytes has no room for %lu more; enlarge it with "
           "cudaLimitMallocHeapSize\n",
           heap->bytes, bytes);
  cu2cl_abort(status, 3);
  return memory + 2 * cu2cl_heap_first(heap);
}

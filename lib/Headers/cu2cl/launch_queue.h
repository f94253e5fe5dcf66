/* The queue in which kernels leave their launches. The runtime runs them after the kernel. */

#ifndef CU2CL_LAUNCH_QUEUE_H
#define CU2CL_LAUNCH_QUEUE_H

/* Sizes count in units of this many bytes. The queue's header is one, and the launches follow. */
enum { cu2cl_launch_unit = 64 };

/* Kernels have odd numbers. These two take a cu2cl_queued_transfer. */
enum { cu2cl_queued_copy = 2, cu2cl_queued_fill = 4 };

typedef struct cu2cl_launch_queue {
  unsigned mostLaunches, mostUnits, device;
  /* These start as zeros. */
  unsigned launches, units;
  /* How many of the launches found no room, and whether a thread has asked for that error. */
  unsigned lost, noticed;
} cu2cl_launch_queue;

/* One unit. The arguments follow, as the members of a struct. */
typedef struct cu2cl_queued_launch {
  unsigned long long kernel;
  unsigned grid[3], block[3], sharedBytes, isTail, units;
} cu2cl_queued_launch;

typedef struct cu2cl_queued_transfer {
  /* For a fill, `from` is the byte. */
  unsigned long long to, from, bytes;
} cu2cl_queued_transfer;

#endif

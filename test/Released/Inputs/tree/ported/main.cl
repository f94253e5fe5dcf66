// Translated from main.cu by cu2cl.
// On PoCL 7, set POCL_PREGION_VALUE_REMAT=0 in the environment, or it moves loads past barriers.

// Each thread takes its mirror image's value.
// After the CUDA kernel's arguments, pass:
//   weight: the __constant__ variable (4 bytes), which starts as 3
__kernel void turn(__global int *data, int bias, __constant int *weight) {
  __local int tile[4] __attribute__((aligned(16)));
  tile[get_local_id(0)] = data[get_local_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  data[get_local_id(0)] = tile[3 - (uint)get_local_id(0)] * *weight + bias + 100;
}

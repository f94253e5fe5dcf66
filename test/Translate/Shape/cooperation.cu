// Warp operations, atomics and fences are NVIDIA's instructions there, and portable elsewhere.
// RUN: %translation | FileCheck %s
// RUN: %strict-opencl -E -P -w -D__NV_CL_C_VERSION=120 %t.cl | FileCheck %s --check-prefix=NVIDIA
// RUN: %strict-opencl -E -P -w %t.cl | FileCheck %s --check-prefix=OTHER --implicit-check-not=asm

// NVIDIA-DAG: shfl.sync.bfly.b32
// NVIDIA-DAG: vote.sync.ballot.b32
// NVIDIA-DAG: match.any.sync.b32
// NVIDIA-DAG: redux.sync
// NVIDIA-DAG: ".global" ".add.f32
// NVIDIA-DAG: ".shared" ".add.f32
// NVIDIA-DAG: ".global" ".inc.u32
// NVIDIA-DAG: membar.gl
// OTHER: atomic_cmpxchg(

// CHECK-LABEL: __kernel void warps(
__global__ void warps(unsigned *x) {
  // CHECK-NEXT: __local volatile uint scratch[
  // CHECK-NEXT: x[0] = cu2cl_syncthreads_count(scratch, true, {{.*}}x[1]);
  x[0] = __syncthreads_count(x[1]);
  // CHECK-NEXT: x[1] = cu2cl_ballot(scratch, true, ~0u, {{.*}}x[2]);
  x[1] = __ballot_sync(~0u, x[2]);
  // CHECK-NEXT: x[2] = {{.*}}cu2cl_shfl_xor(scratch, true, cu2cl_converged(), {{.*}}x[3]{{.*}}, 1, 32)
  x[2] = __shfl_xor(x[3], 1);
  // CHECK-NEXT: x[3] = cu2cl_match_any(scratch, true, ~0u, {{.*}}x[4]
  x[3] = __match_any_sync(~0u, x[4]);
  // CHECK-NEXT: x[4] = cu2cl_reduce_add{{.*}}(scratch, true, ~0u, x[5]);
  x[4] = __reduce_add_sync(~0u, x[5]);
  // CHECK-NEXT: cu2cl_syncwarp(
  __syncwarp();
  // CHECK-NEXT: x[5] = cu2cl_activemask(scratch, true);
  x[5] = __activemask();
}

// CHECK-LABEL: __kernel void atomics(
__global__ void atomics(int *n, unsigned *u, float *x, unsigned long long *wide) {
  __shared__ float total;
  // CHECK: atomic_add(n, 1);
  atomicAdd(n, 1);
  // CHECK-NEXT: cu2cl_atomic_inc_global(u, 9u);
  atomicInc(u, 9);
  // CHECK-NEXT: cu2cl_atomic_add_float_global(x, 1.f);
  atomicAdd(x, 1.f);
  // CHECK-NEXT: cu2cl_atomic_add_float_local(&total, 1.f);
  atomicAdd(&total, 1.f);
  // CHECK-NEXT: cu2cl_atom_max(wide, 1UL);
  atomicMax(wide, 1);
  // CHECK-NEXT: cu2cl_threadfence();
  __threadfence();
}

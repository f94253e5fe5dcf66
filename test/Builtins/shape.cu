// Calls become what a person would write, and the output holds only the helpers that it needs.
// RUN: cu2cl --no-validate %s -o - | grep -v '^ *//' | FileCheck %s --implicit-check-not=cu2cl_shfl_up
// RUN: cu2cl --no-validate -D__CU2CL_FAST_MATH__ %s -o - | grep -v '^ *//' | FileCheck %s --check-prefix=FAST

// CHECK-DAG: shfl.sync.down.b32
// CHECK-DAG: .add.f32

// CHECK-LABEL: void calls(
__global__ void calls(float *x, int *n) {
  // CHECK: x[0] = sqrt(x[1]) + sin(x[2]);
  // FAST: x[0] = sqrt(x[1]) + cu2cl_fast_sin(x[2]);
  x[0] = std::sqrt(x[1]) + sinf(x[2]);
  // CHECK: x[3] = fmax(x[4], 1.0f);
  x[3] = max(x[4], 1.0f);
  // CHECK: atomic_add(n, (int)abs(n[1]));
  atomicAdd(n, abs(n[1]));
  // CHECK: cu2cl_accumulate_global({{[[:space:]]*}}x,
  atomicAdd(x, __shfl_down_sync(0xffffffff, x[5], 1));
}

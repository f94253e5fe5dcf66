// The options that change a kernel, and a host that passes what the comment above it asks for.
// RUN: launch() { %python %S/Inputs/launch.py %t.cl "$@" | xargs; }
// RUN: cu2cl --no-validate %s --kernel walk --instantiate 'walk<double, 3>' -o %t.cl

// The squares below 5 add up to 30, and 70 calls deep there are 70 ones. The last number is the
// status, where 4 says that the recursion went too deep.
// RUN: grep -c ^__kernel %t.cl | grep -x 1
// RUN: launch -DRECURSION_DEPTH=71 walk_double_3 out 5 70 heap:65536 out | grep -x '160 0'
// RUN: launch '' walk_double_3 out 5 70 heap:65536 out | grep ' 4$'

// The code reads the macro in place of the argument, and needs no heap, and computes in float.
// RUN: cu2cl --no-validate %s --instantiate 'walk<double, 2>' --kernel walk --specialize walk:count=COUNT \
// RUN:   --demote-fp64 -o %t.cl
// RUN: %unwrap %t.cl | FileCheck %s --implicit-check-not=cl_khr_fp64
// RUN: launch -DCOUNT=4 walk_double_2 out 99 1 null | grep -x 29

__device__ int depth(int n) { return n ? 1 + depth(n - 1) : 0; }

// CHECK: #ifndef COUNT
// CHECK-NEXT: #error
// CHECK: __kernel void walk_double_2(__global int *out, int count, int levels, __global uint *status) {
template <class T, int Scale> __global__ void walk(int *out, int count, int levels) {
  // CHECK: stored_double squares[{{.*}}COUNT{{.*}}];
  T *squares = new T[count];
  T sum = 0;
  for (int i = 0; i < count; ++i)
    squares[i] = i * i;
  for (int i = 0; i < count; ++i)
    sum += squares[i];
  *out = sum * Scale + depth(levels);
  delete[] squares;
}

__global__ void other(int *out) { *out = 1; }

// The types in a kernel's signature keep the names that the release gave them.
// RUN: %translation | FileCheck %s

template <class T, int N> struct Row {
  T values[N];
};

// CHECK: __kernel void first(Row_float_3 row, __global Row_float_4 *out)
__global__ void first(Row<float, 3> row, Row<float, 4> *out) { out->values[0] = row.values[0]; }

// CHECK: __kernel void apply_seven_lambda(seven_lambda f, __global int *out)
template <class F> __global__ void apply(F f, int *out) { *out = f(); }

void launch(int *out) {
  auto seven = [] __device__() { return 7; };
  apply<<<1, 1>>>(seven, out);
}

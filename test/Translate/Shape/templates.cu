// Each instantiation is a function of its own, named after its arguments.
// RUN: %translation | FileCheck %s

#include <type_traits>

// CHECK: float twice_float(float x) {
// CHECK-NEXT: return x + x;
template <class T> __device__ T twice(T x) { return x + x; }
// CHECK: char twice_char(char x) {
// CHECK-NEXT: return x;
template <> __device__ char twice(char x) { return x; }

// CHECK: float items[16];
// CHECK-NEXT: int top;
// CHECK-NEXT: } Stack_float_16;
// CHECK: void [[PUSH:Stack_[a-z_0-9]*]](Stack_float_16 *self, float x) {
// CHECK-NEXT: self->items[self->top++] = x;
template <class T, int N> struct Stack {
  T items[N];
  int top;
  __device__ void push(T x) { items[top++] = x; }
};

// CHECK: float total(float [[A:values[_0-9]*]], int [[B:values[_0-9]*]], float [[C:values[_0-9]*]]) {
// CHECK-NEXT: return [[A]] + ([[B]] + [[C]]);
template <class... T> __device__ float total(T... values) { return (values + ...); }

// CHECK: float halve_float(float x) {
// CHECK-NEXT: return x / 2;
// CHECK-NEXT: }
// CHECK: int halve_int(int x) {
// CHECK-NEXT: return x >> 1;
// CHECK-NEXT: }
template <class T> __device__ T halve(T x) {
  if constexpr (std::is_integral_v<T>)
    return x >> 1;
  else
    return x / 2;
}

// CHECK: __constant Squares squares = {{[{][{]}}0, 1, 4, 9{{[}][}]}};
struct Squares {
  int at[4];
  constexpr Squares() : at() {
    for (int i = 0; i < 4; ++i)
      at[i] = i * i;
  }
};
__device__ constexpr Squares squares;

// CHECK: __kernel void fill_float_16(__global float *out, int i) {
// CHECK: [[PUSH]](&stack, twice_float(out[0]));
// CHECK-NEXT: out[1] = halve_float(out[1]) + {{.*}}twice_char('a');
// CHECK-NEXT: out[2] = squares.at[i];
// CHECK: __kernel void fill_int_4(__global int *out, int i) {
template <class T, int N> __global__ void fill(T *out, int i) {
  Stack<T, N> stack = {};
  stack.push(twice(out[0]));
  out[1] = halve(out[1]) + twice('a');
  out[2] = squares.at[i];
}
template __global__ void fill<float, 16>(float *, int);
template __global__ void fill<int, 4>(int *, int);

template <class T> constexpr T quarter = T(1) / 4;

// CHECK: __kernel void packs(__global float *out) {
// CHECK-NEXT: *out = total(*out, 1, 2.f) * {{.*(quarter|/ 4|0.25f)}}
__global__ void packs(float *out) { *out = total(*out, 1, 2.f) * quarter<float>; }

template <bool Clamped> __device__ int limit(int x) {
  if (Clamped || x < 0)
    return 0;
  return x % 7;
}

// CHECK-LABEL: static int limit_true(int x) {
// CHECK-NEXT: return 0;
// CHECK-NEXT: }
// CHECK-LABEL: static int limit_false(int x) {
// CHECK-NEXT: if (x < 0)
__global__ void limits(int *x) { x[0] = limit<true>(x[0]) + limit<false>(x[1]); }

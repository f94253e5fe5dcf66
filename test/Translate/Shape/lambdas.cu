// A lambda becomes a struct of its captures and a function. C++17's statements become C's.
// RUN: %translation | FileCheck %s

// CHECK: float Scale_call({{.*}}self, float x) {
struct Scale {
  float by;
  __device__ float operator()(float x) const { return x * by; }
};

// CHECK: __kernel void apply_Scale(__global float *x, Scale f) {
// CHECK-NEXT: *x = Scale_call({{&?}}f, *x);
// CHECK: float offset;
// CHECK-NEXT: } [[CLOSURE:launch_lambda[_0-9]*]];
// CHECK-NEXT: CU2CL_ASSERT_SIZE([[CLOSURE]], 4);
// CHECK: __kernel void apply_[[CLOSURE]](__global float *x, [[CLOSURE]] f) {
template <class F> __global__ void apply(float *x, F f) { *x = f(*x); }

void launch(float *x, float offset) {
  apply<<<1, 1>>>(x, Scale{2});
  apply<<<1, 1>>>(x, [=] __device__(float v) { return v + offset; });
}

// CHECK: int *sum;
// CHECK-NEXT: int bias;
// CHECK-NEXT: } add_lambda;
// CHECK: *self{{\.|->}}sum += x + self{{\.|->}}bias;
// CHECK-LABEL: __kernel void statements(
__global__ void statements(int *out, int2 *pairs) {
  int sum = 0, bias = out[0], row[3] = {1, 2, 3};
  // CHECK: add_lambda add = {&sum, bias};
  auto add = [&sum, bias](int x) { sum += x + bias; };
  // CHECK-NEXT: for (int [[I:[a-z_0-9]+]] = 0; [[I]] < 3; ++[[I]]) {
  // CHECK-NEXT: int x = row[[[I]]];
  // CHECK-NEXT: add_lambda_call({{&?}}add, x);
  for (int x : row)
    add(x);
  // CHECK: int2 {{.*}} = pairs[0];
  auto [low, high] = pairs[0];
  // CHECK: int span = {{.*high.* - .*low}}
  // CHECK-NEXT: if (span > 0)
  if (int span = high - low; span > 0)
    out[1] = span;
  // CHECK: int parity = sum % 2;
  // CHECK-NEXT: switch (parity) {
  switch (int parity = sum % 2; parity) {
  case 0:
    out[2] = parity;
  }
}

// A vector is OpenCL's where the layouts agree, and a struct where they do not.
// RUN: %translation | FileCheck %s

// CHECK: float z;
// CHECK-NEXT: } [[FLOAT3:[a-z]+_float3]];
// CHECK-NEXT: CU2CL_ASSERT_SIZE([[FLOAT3]], 12);

// CHECK: float4 float4_mul(float4 a, float4 b) {
__device__ float4 operator*(float4 a, float4 b) { return make_float4(a.x * b.x, 0, 0, 0); }
__device__ int next(int *p) { return ++*p; }

// CHECK: __kernel void vectors(__global [[FLOAT3]] *points, __global float4 *colours, __global int *n) {
__global__ void vectors(float3 *points, float4 *colours, int *n) {
  // CHECK-NEXT: points[0] = ([[FLOAT3]]){1, 2, 3};
  points[0] = make_float3(1, 2, 3);
  // CHECK-NEXT: float4 v = (float4)((next(n), 1), 2, 3, 4);
  float4 v = make_float4((next(n), 1), 2, 3, 4);
  // CHECK-NEXT: colours[0] = float4_mul(v, v);
  colours[0] = v * v;
  // CHECK-NEXT: v.y = colours[1].w;
  v.y = colours[1].w;
  // CHECK-NEXT: ((__global float *)&colours[2])[1] = v.y;
  colours[2].y = v.y;
  // CHECK-NEXT: float *part = {{.*}}(float *)&v
  float &part = v.z;
  // CHECK-NEXT: *part = 1;
  part = 1;
}

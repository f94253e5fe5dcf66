// With --images, textures and surfaces are images wherever that means the same.
//
// RUN: cu2cl --no-validate --images --target portable %s -o %t.cl 2> %t.err
// RUN: %strict-opencl %t.cl && %unwrap %t.cl | FileCheck %s
// RUN: FileCheck %s --check-prefix=WARNS --implicit-check-not=warning: < %t.err
//
// Rusticl cannot call a function that takes an image.
// RUN: cu2cl --no-validate -w --images --target mesa %s -o - | grep '^CU2CL_INLINE int tex1Dfetch('

typedef cudaTextureObject_t Handle;

// CHECK: write_imagef(image, (int2)(x, y), (float4)(value, 0, 0));
// CHECK: float edge(__read_only image2d_t photo, sampler_t photo_sampler, float x) {
// CHECK-NEXT: return read_imagef(photo, photo_sampler, (float2)(x, 0.5f)).x;
__device__ float edge(const Handle &photo, float x) { return tex2D<float>(photo, x, 0.5f); }

// CHECK: void objects(__read_only image2d_t photo, __read_only image1d_buffer_t table,
// CHECK-SAME: __read_only image2d_array_t pages, __global float *out,
// CHECK-SAME: sampler_t photo_sampler, sampler_t pages_sampler) {
// CHECK-NEXT: out[0] = edge(photo, photo_sampler, 1
// CHECK-NEXT: out[1] = tex1Dfetch(table, 3);
// CHECK-NEXT: convert_uchar4(read_imageui(pages, pages_sampler, (float4)(
__global__ void objects(Handle photo, Handle table, Handle pages, float *out) {
  Handle same = photo;
  out[0] = edge(same, 1);
  out[1] = tex1Dfetch<int>(table, 3);
  out[2] = tex2DLayered<uchar4>(pages, 1, 2, 3).w;
}

texture<float2, 3> wind;
surface<void, 2> canvas;

// CHECK: float2 gust(__read_only image3d_t wind, sampler_t wind_sampler) {
__device__ float2 gust() { return tex3D(wind, 1, 2, 3); }

// CHECK: void references(__read_only image3d_t wind, sampler_t wind_sampler,
// CHECK-SAME: __write_only image2d_t canvas) {
// CHECK-NEXT: surf2Dwrite(gust(wind, wind_sampler), canvas, 8, 0);
__global__ void references() { surf2Dwrite(gust(), canvas, 8, 0, cudaBoundaryModeZero); }

struct Material {
  Handle colour;
};

// CHECK: void kept(Material material, Handle optional, Handle sky, Handle twofold, ulong state,
__global__ void kept(Material material, Handle optional, Handle sky, Handle twofold,
                     cudaSurfaceObject_t state, float *out) {
  // WARNS-DAG: :[[#@LINE+1]]:{{.*}} warning: a texture {{.*}} comes from memory, a struct
  out[0] = tex1D<float>(material.colour, 1);
  // WARNS-DAG: :[[#@LINE+1]]:{{.*}} warning: 'optional' {{.*}} stored, compared or computed with
  out[1] = optional ? tex1D<float>(optional, 1) : 0;
  // WARNS-DAG: :[[#@LINE+1]]:{{.*}} warning: 'sky' {{.*}} nothing like texCubemap [not-an-image]
  out[2] = texCubemap<float>(sky, 1, 0, 0);
  // WARNS-DAG: :[[#@LINE+1]]:{{.*}} warning: 'twofold' {{.*}} two shapes or two types
  out[3] = tex1D<float>(twofold, 1) + tex1D<int>(twofold, 1);
  for (int i = 0; i < 2; ++i)
    // WARNS-DAG: :[[#@LINE+1]]:{{.*}} warning: 'state' {{.*}} may read it after writing
    surf1Dwrite(surf1Dread<int>(state, 0) + 1, state, 0);
}

/* Does what the `main` of each conformance program does, and writes what it prints to NAME.out. */

#define CL_TARGET_OPENCL_VERSION 120
#include "draw.host.h"
#include "filter.host.h"
#include "header-types.host.h"
#include "stencil.host.h"
#include "sum.host.h"
#include "texture-objects.host.h"
#include "valuation.host.h"

#include "host.h"

static void draw(FILE *out) {
  static unsigned char image[96][128][3];
  draw_scene_gpu scene = {128, 96, 3, 2,
                          {{{46.3f, 58.2f, 0}, 20.1f, {1, 1, 0}, 0.5f},
                           {{88.4f, 58.7f, 0}, 20.2f, {0, 1, 1}, 0.5f},
                           {{66.6f, 22.1f, 0}, 19.3f, {1, 0, 1}, 0.5f}},
                          {{{0, 48, -40}, {1, 1, 1}}, {{128, 48, -900}, {0.6f, 0.7f, 1}}}};
  cl_mem pixels = upload(NULL, sizeof image);
  draw_kernels k;
  RUN(k, draw_create(&k, queue, NULL));
  RUN(k, draw_launch_draw_gpu(&k, row(96), row(128), pixels, upload(&scene, sizeof scene), 0));
  download(image, pixels, sizeof image);
  for (int quadrant = 0; quadrant < 4; ++quadrant) {
    double mean[3] = {0};
    for (int i = 0; i < 3 * 3072; ++i)
      mean[i % 3] += image[quadrant / 2 * 48 + i / 192][quadrant % 2 * 64 + i / 3 % 64][i % 3] / 3072.0;
    fprintf(out, "quadrant %d: %.3f %.3f %.3f\n", quadrant, mean[0], mean[1], mean[2]);
  }
  draw_release(&k);
}

static void filter(FILE *out) {
  float taps[16][4] = {{0}}, result[16];
  for (int i = 0; i < 16; ++i)
    taps[i][0] = i, taps[i][3] = 1000 * i;
  cl_mem reversed = upload(NULL, sizeof result);
  filter_kernels k;
  RUN(k, filter_create(&k, queue, NULL));
  RUN(k, filter_launch_reverse_taps(&k, row(1), row(16), upload(taps, sizeof taps), reversed, 0));
  download(result, reversed, sizeof result);
  fprintf(out, "first %.0f last %.0f\n", result[0], result[15]);
  filter_release(&k);
}

static void header_types(FILE *out) {
  int result[64];
  cl_mem lengths = upload(NULL, sizeof result);
  header_types_kernels k;
  RUN(k, header_types_create(&k, queue, NULL));
  RUN(k, header_types_launch_example_kernel(&k, row(2), row(32), lengths, 3, 5, 0));
  download(result, lengths, sizeof result);
  fprintf(out, "out[0] %d\nout[31] %d\nout[63] %d\n", result[0], result[31], result[63]);
  header_types_release(&k);
}

static void stencil(FILE *out) {
  float field[40];
  for (int i = 0; i < 40; ++i)
    field[i] = i * i % 23;
  cl_mem slopes = upload(NULL, sizeof field);
  stencil_kernels k;
  RUN(k, stencil_create(&k, queue, NULL));
  RUN(k, stencil_launch_differentiate(&k, row(2), cu2cl_dim(4, 4, 1), upload(field, sizeof field), slopes, 0));
  download(field, slopes, 32 * sizeof(float));
  for (int i = 0; i < 32; ++i)
    fprintf(out, "%.0f%c", field[i], i % 4 < 3 ? ' ' : '\n');
  stencil_release(&k);
}

static void sum(FILE *out) {
  static double a[1000], b[1000];
  for (int i = 0; i < 1000; ++i)
    a[i] = i * 4294967296.0, b[i] = i;
  cl_mem c = upload(NULL, sizeof a);
  sum_kernels k;
  RUN(k, sum_create(&k, queue, NULL));
  RUN(k, sum_launch_sum(&k, row(8), row(128), upload(a, sizeof a), upload(b, sizeof b), c, 1000, 0));
  download(a, c, sizeof a);
  fprintf(out, "c[1] %.0f\nc[999] %.0f\n", a[1], a[999]);
  sum_release(&k);
}

static void valuation(FILE *out) {
  const int counts[] = {1, 40, 1000};
  float result[128];
  cl_mem values = upload(NULL, sizeof result);
  valuation_kernels k;
  RUN(k, valuation_create(&k, queue, NULL));
  for (int i = 0; i < 3; ++i) {
    RUN(k, valuation_launch_valuation(&k, row(4), row(32), values, counts[i], 0));
    download(result, values, sizeof result);
    fprintf(out, "num %d: %.0f %.0f %.0f\n", counts[i], result[3], result[64], result[127]);
  }
  valuation_release(&k);
}

static long checksum(cl_mem buffer) {
  int values[128];
  long total = 0;
  download(values, buffer, sizeof values);
  for (int i = 0; i < 128; ++i)
    total += (i + 1L) * values[i];
  return total;
}

static void texture_objects(FILE *out) {
  int entries[128][4] = {{0}};
  float pixels[128];
  for (int i = 0; i < 128; ++i)
    entries[i][0] = i * i, entries[i][1] = 40 - i, pixels[i] = 16 * (i * 37 % 61);
  cl_image_format format = {CL_RGBA, CL_SIGNED_INT32};
  cl_image_desc shape;
  memset(&shape, 0, sizeof shape);
  shape.image_type = CL_MEM_OBJECT_IMAGE1D_BUFFER;
  shape.image_width = 128;
  shape.buffer = upload(entries, sizeof entries);
  cu2cl_texture_image texture = {clCreateImage(context, CL_MEM_READ_ONLY, &format, &shape, NULL, NULL), NULL};
  cl_mem result = upload(NULL, 128 * sizeof(int));
  texture_objects_kernels k;
  RUN(k, texture_objects_create(&k, queue, NULL));
  RUN(k, texture_objects_launch_gather(&k, row(1), row(128), texture, result, 0));
  fprintf(out, "linear memory: %ld\n", checksum(result));
  texture.image = plane_of_floats(pixels, 16, 8);
  for (int i = 0; i < 4; ++i) {
    bool normalized = i / 2, linear = i % 2;
    texture.sampler = clCreateSampler(context, normalized, CL_ADDRESS_CLAMP_TO_EDGE,
                                      linear ? CL_FILTER_LINEAR : CL_FILTER_NEAREST, NULL);
    RUN(k, texture_objects_launch_resample(&k, row(1), cu2cl_dim(16, 8, 1), texture,
                                           normalized ? 1 / 16.0f : 1, normalized ? 1 / 8.0f : 1, result, 0));
    fprintf(out, "%s, %s coordinates: %ld\n", linear ? "linear" : "point",
            normalized ? "normalized" : "texel", checksum(result));
  }
  texture_objects_release(&k);
}

static void run(void (*program)(FILE *), const char *path) {
  FILE *out = fopen(path, "w");
  program(out);
  fclose(out);
}

int main(void) {
  open_device();
  run(draw, "draw.out");
  run(filter, "filter.out");
  run(header_types, "header-types.out");
  run(stencil, "stencil.out");
  run(sum, "sum.out");
  run(valuation, "valuation.out");
  run(texture_objects, "texture-objects.out");
  return 0;
}

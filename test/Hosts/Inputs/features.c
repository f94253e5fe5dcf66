/* Launches the kernels of features.cu, and prints the error for each wrong use. It is C++ too. */

#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include "features.host.h"

#include "host.h"

static features_kernels k;

static void fails(cl_int status) {
  REQUIRE(status != CL_SUCCESS);
  printf("error: %s\n", k.module.error);
}

static void pass_structs(cl_mem out) {
  const double expected[] = {1, 300, 0.5, 3, 6, -9, 1.5, 8, 1, 2.5, -7};
  double result[11];
  cl_float2 pair = {{0, 2.5f}};
  features_Texture all;
  memset(&all, 0, sizeof all);
  all.restrict_ = true;
  all.bits[0] = (300 << 3) % 256, all.bits[1] = (300 << 3) / 256;
  all.small = 0x3800;
  all.three.z = 3;
  all.grid[1][0].s[1] = 6;
  all.packed.number = -9;
  all.word.real = 1.5f;
  all.derived.in_padding = 8;
  RUN(k, features_launch_lambda(&k, row(1), row(1), out, all, true, pair, -7, 0));
  download(result, out, sizeof result);
  REQUIRE(!memcmp(result, expected, sizeof result));
  features_Ray dir;
  memset(&dir, 0, sizeof dir);
  dir.x = 1, dir.y = 2, dir.steps = 3;
  RUN(k, features_launch_advance(&k, row(1), row(1), dir, out, 0));
  download(&dir, out, sizeof dir);
  REQUIRE(dir.x == 7 && dir.all[1] == 2);
}

static void use_variables(cl_mem out) {
  float result[4], weight = 8;
  int count = 0;
  RUN(k, features_set_weights(&k, &weight, sizeof weight, 2 * sizeof(float)));
  RUN(k, features_launch_weigh_float(&k, row(1), row(4), out, sizeof result));
  RUN(k, features_get_module_(&k, &count, sizeof count, 0));
  download(result, out, sizeof result);
  REQUIRE(count == 11 && result[0] == 0 && result[1] == 8 && result[2] == 2 && result[3] == 1);
  fails(features_set_weights(&k, result, sizeof result, 1));
}

static void follow_pointers(cl_mem out) {
  features_Node last = {NULL, 3}, first = {NULL, 0};
  void *memory = cu2cl_allocate(&k.module, sizeof last);
  int result = 0;
  REQUIRE(!memory || !clEnqueueSVMMemcpy(queue, CL_TRUE, memory, &last, sizeof last, 0, NULL, NULL));
  first.next = (const features_Node *)memory;
  RUN(k, features_launch_follow(&k, row(1), row(1), first, out, 0));
  download(&result, out, sizeof result);
  REQUIRE(result == 23);
}

static void use_images(cl_mem out) {
  const size_t origin[3] = {0, 0, 0}, region[3] = {4, 2, 1};
  float levels[8] = {0, 1, 2, 3, 4, 5, 6, 7};
  cl_mem canvas = plane_of_floats(levels, 4, 2);
  fails(features_launch_brighten(&k, row(1), row(4), canvas, 0));
  k.photo.image = plane_of_floats(levels, 4, 2);
  k.photo.sampler = clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_LINEAR, NULL);
  RUN(k, features_launch_brighten(&k, row(1), cu2cl_dim(4, 2, 1), canvas, 0));
  REQUIRE(!clEnqueueReadImage(queue, canvas, CL_TRUE, origin, region, 0, 0, levels, 0, NULL, NULL));
  REQUIRE(levels[0] == 0.5f && levels[7] == 8.5f);
  fails(features_launch_brighten(&k, row(1), row(4), out, 0));
  fails(features_launch_set_int_ptr_int(&k, row(1), row(1), canvas, 1, 0));
  fails(features_launch_cube(&k, row(1), row(1), k.photo, out, 0));
}

int main(void) {
  open_device();
  cl_mem out = upload(NULL, 128);
  RUN(k, features_create(&k, queue, NULL));
  pass_structs(out);
  use_variables(out);
  follow_pointers(out);
  use_images(out);
  k.module.heap_size = 4096;
  RUN(k, features_launch_check(&k, row(1), row(1), 100, 0));
  k.module.check_launches = false;
  RUN(k, features_launch_check(&k, row(1), row(1), 10000, 0));
  fails(cu2cl_check(&k.module));
  RUN(k, cu2cl_check(&k.module));
  fails(features_launch_weigh_int(&k, row(1), row(65), out, 0));
  fails(features_launch_weigh_int(&k, row(0), row(4), out, 0));
  fails(features_launch_weigh_int(&k, row(1), row(4), out, 1 << 30));
  features_release(&k);
  fails(features_create(&k, queue, "-D tile=+"));
  features_release(&k);
  return 0;
}

/* What the hosts in C share. Include it after a generated header. */

static cl_context context;
static cl_command_queue queue;

#define REQUIRE(holds)                                                                             \
  if (!(holds)) {                                                                                  \
    printf("%s:%d: %s\n", __FILE__, __LINE__, #holds);                                             \
    exit(1);                                                                                       \
  }
#define RUN(k, call)                                                                               \
  if ((call) != CL_SUCCESS) {                                                                      \
    printf("%s:%d: %s\n", __FILE__, __LINE__, (k).module.error);                                   \
    exit(1);                                                                                       \
  }

static void open_device(void) {
  cl_platform_id platform;
  cl_device_id device;
  REQUIRE(!clGetPlatformIDs(1, &platform, NULL));
  REQUIRE(!clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
  context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  queue = clCreateCommandQueue(context, device, 0, NULL);
  REQUIRE(queue);
}

static cl_mem upload(void *from, size_t size) {
  return clCreateBuffer(context, from ? CL_MEM_COPY_HOST_PTR : 0, size, from, NULL);
}

static void download(void *to, cl_mem from, size_t size) {
  REQUIRE(!clEnqueueReadBuffer(queue, from, CL_TRUE, 0, size, to, 0, NULL, NULL));
}

static cl_mem plane_of_floats(float *texels, size_t width, size_t height) {
  cl_image_format format = {CL_R, CL_FLOAT};
  cl_image_desc shape;
  memset(&shape, 0, sizeof shape);
  shape.image_type = CL_MEM_OBJECT_IMAGE2D;
  shape.image_width = width;
  shape.image_height = height;
  return clCreateImage(context, CL_MEM_COPY_HOST_PTR, &format, &shape, texels, NULL);
}

static cu2cl_dim3 row(size_t size) { return cu2cl_dim(size, 1, 1); }

/* What every header of `--emit host` holds, from the first directive on. It is C99 and C++11.
   The lines between `if NAME` and `end` go only to the headers that need NAME. */

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#endif
#ifdef __APPLE__
#include <OpenCL/opencl.h>
#else
#include <CL/cl.h>
#endif

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* What the headers that cu2cl writes have in common. */
#ifndef CU2CL_HOST_1
#define CU2CL_HOST_1

#ifdef _MSC_VER
#define CU2CL_ALIGNED(bytes) __declspec(align(bytes))
#define CU2CL_EXTENSION
#define cu2cl_set_environment(name, value) _putenv_s(name, value)
#else
#define CU2CL_ALIGNED(bytes) __attribute__((aligned(bytes)))
#define CU2CL_EXTENSION __extension__ /* For long strings and anonymous members. */
#define cu2cl_set_environment(name, value) setenv(name, value, 0)
#ifndef __cplusplus
int setenv(const char *, const char *, int); /* ISO C's modes hide it. */
#endif
#endif

/* Stops the build unless `holds`. */
#define CU2CL_CHECK_LAYOUT(name, holds) typedef char name##_has_cudas_layout[(holds) ? 1 : -1]

/* Functions return CL_SUCCESS, an error of OpenCL, or this, if a kernel failed while it ran. */
#define CU2CL_KERNEL_FAILED 1

/* A size of 0 in `y` or `z` means 1, so `{256}` will do. */
typedef struct cu2cl_dim3 {
  size_t x, y, z;
} cu2cl_dim3;

static inline cu2cl_dim3 cu2cl_dim(size_t x, size_t y, size_t z) {
  cu2cl_dim3 sizes = {x, y, z};
  return sizes;
}

typedef struct cu2cl_memory {
  cl_mem buffer;
  void *address; /* If it is shared virtual memory. */
  size_t size;
} cu2cl_memory;

/* A built program, and the memory that its kernels share. */
typedef struct cu2cl_module {
  /* What went wrong in the last call that failed, with the compiler's log if that was a build. */
  char *error;
  /* Can be changed until the first launch of a kernel that allocates. */
  size_t heap_size;
  /* If false, the launch of a kernel that can fail does not wait for it: call cu2cl_check. */
  bool check_launches;

  cl_command_queue queue;
  cl_context context;
  cl_device_id device;
  cl_program program;
  char device_name[256];
  bool uses_svm;
  cu2cl_memory heap, status;
  const char *suspect;
  void **reachable;
  size_t reachable_count;
} cu2cl_module;

/* An environment variable without which some versions of a driver compute wrong results. */
typedef struct cu2cl_setting {
  const char *platform;
  unsigned long first_version, last_version;
  const char *name, *value;
} cu2cl_setting;

/* Gives a kernel its arguments, in order. After a step fails, the later ones do nothing. */
typedef struct cu2cl_launch {
  cu2cl_module *module;
  const char *name;
  cl_kernel kernel;
  cl_uint count;
  cl_int status;
  bool can_fail;
  /* Made for this launch alone. */
  cl_mem *copies;
  size_t copy_count;
} cu2cl_launch;

static inline cl_int cu2cl_fail(cu2cl_module *m, cl_int status, const char *format, ...) {
  va_list values;
  va_start(values, format);
  size_t size = (size_t)vsnprintf(NULL, 0, format, values) + 1;
  va_end(values);
  free(m->error);
  m->error = (char *)malloc(size);
  va_start(values, format);
  if (m->error)
    vsnprintf(m->error, size, format, values);
  va_end(values);
  return status;
}

/* `action` completes "OpenCL could not". */
static inline cl_int cu2cl_try(cu2cl_module *m, cl_int status, const char *action) {
  return status ? cu2cl_fail(m, status, "OpenCL could not %s: error %d", action, status) : status;
}

/* For queries whose answer is an integer. It is 0 if the driver has none. */
static inline cl_ulong cu2cl_device_number(const cu2cl_module *m, cl_device_info name) {
  cl_ulong number = 0;
  clGetDeviceInfo(m->device, name, sizeof number, &number, NULL);
  return number;
}

/* `feature` is "svm", "images" or an extension. */
static inline bool cu2cl_has(const cu2cl_module *m, const char *feature) {
  size_t size = 0;
#ifdef CL_VERSION_2_0
  if (!strcmp(feature, "svm"))
    return cu2cl_device_number(m, CL_DEVICE_SVM_CAPABILITIES) != 0;
#endif
  if (!strcmp(feature, "images"))
    return cu2cl_device_number(m, CL_DEVICE_IMAGE_SUPPORT) != 0;
  clGetDeviceInfo(m->device, CL_DEVICE_EXTENSIONS, 0, NULL, &size);
  char *names = (char *)calloc(size + 1, 1);
  bool found = names && !clGetDeviceInfo(m->device, CL_DEVICE_EXTENSIONS, size, names, NULL) &&
               !strncmp(feature, "cl_", 3) && strstr(names, feature);
  free(names);
  return found;
}

static inline cl_int cu2cl_require(cu2cl_module *m, const char *feature, const char *asker) {
  if (cu2cl_has(m, feature))
    return CL_SUCCESS;
  return cu2cl_fail(m, CL_INVALID_DEVICE, "%s needs %s, which %s lacks", asker,
                    strcmp(feature, "svm") ? feature : "shared virtual memory", m->device_name);
}

static inline cl_int cu2cl_open(cu2cl_module *m, cl_command_queue queue, bool wants_svm) {
  cl_command_queue_properties properties = 0;
  m->heap_size = (size_t)8 << 20;
  m->check_launches = true;
  if (!queue ||
      clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties, NULL) ||
      (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE))
    return cu2cl_fail(m, CL_INVALID_COMMAND_QUEUE, "the queue must run its commands in order");
  clRetainCommandQueue(m->queue = queue);
  clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &m->context, NULL);
  clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &m->device, NULL);
  clGetDeviceInfo(m->device, CL_DEVICE_NAME, sizeof m->device_name, m->device_name, NULL);
  m->uses_svm = wants_svm && cu2cl_has(m, "svm");
  if (cu2cl_device_number(m, CL_DEVICE_ADDRESS_BITS) != 64 ||
      !cu2cl_device_number(m, CL_DEVICE_ENDIAN_LITTLE))
    return cu2cl_fail(m, CL_INVALID_DEVICE, "%s is not 64-bit and little-endian, as CUDA is",
                      m->device_name);
  return CL_SUCCESS;
}

/* Adds options to `flags` that keep a driver's cache from mixing up builds with other settings. */
static inline void cu2cl_configure(cu2cl_module *m, const cu2cl_setting *settings, char *flags) {
  cl_platform_id platform = NULL;
  char name[256] = "", version_text[256] = "";
  clGetDeviceInfo(m->device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL);
  clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof name, name, NULL);
  clGetDeviceInfo(m->device, CL_DRIVER_VERSION, sizeof version_text, version_text, NULL);
  unsigned long version = strtoul(version_text, NULL, 10);
  for (const cu2cl_setting *each = settings; each->platform; ++each) {
    if (strncmp(name, each->platform, strlen(each->platform)) != 0 ||
        version < each->first_version || version > each->last_version)
      continue;
    if (!getenv(each->name))
      cu2cl_set_environment(each->name, each->value);
    const char *value = getenv(each->name);
    if (value && !strcmp(value, each->value))
      strcat(strcat(flags, " -DSET_"), each->name);
  }
}

static inline cl_int cu2cl_explain_build(cu2cl_module *m, cl_int status, const char *file) {
  size_t size = 0;
  clGetProgramBuildInfo(m->program, m->device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
  char *log = (char *)calloc(size + 1, 1);
  clGetProgramBuildInfo(m->program, m->device, CL_PROGRAM_BUILD_LOG, size, log, NULL);
  cu2cl_fail(m, status, "the kernels of %s do not build on %s: error %d\n%s", file, m->device_name,
             status, log ? log : "");
  free(log);
  return status;
}

static inline cl_int cu2cl_build(cu2cl_module *m, const char *file, const char *source,
                                 const char *options, const cu2cl_setting *settings,
                                 bool flush_subnormals, bool round_correctly) {
  /* The queries of cl_nv_device_attribute_query. PTX of later architectures must be left out. */
  const cl_device_info capability_major = 0x4000, capability_minor = 0x4001;
  cl_int status = CL_SUCCESS;
  char *flags = (char *)calloc(1024 + (options ? strlen(options) : 0), 1);
  if (!flags)
    return cu2cl_fail(m, CL_OUT_OF_HOST_MEMORY, "out of memory");
  strcat(flags, flush_subnormals ? "-w -cl-denorms-are-zero" : "-w");
  if (round_correctly &&
      (cu2cl_device_number(m, CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT))
    strcat(flags, " -cl-fp32-correctly-rounded-divide-sqrt");
  if (cu2cl_has(m, "cl_nv_device_attribute_query") && cu2cl_device_number(m, capability_major) < 8)
    snprintf(flags + strlen(flags), 32, " -DCU2CL_SM=%u%u",
             (unsigned)cu2cl_device_number(m, capability_major),
             (unsigned)cu2cl_device_number(m, capability_minor));
  cu2cl_configure(m, settings, flags);
  strcat(strcat(flags, " "), options ? options : "");
  m->program = clCreateProgramWithSource(m->context, 1, &source, NULL, &status);
  if (!cu2cl_try(m, status, "read the program") &&
      (status = clBuildProgram(m->program, 1, &m->device, flags, NULL, NULL)))
    cu2cl_explain_build(m, status, file);
  free(flags);
  return status;
}

#ifdef CL_VERSION_2_0
/* Shared virtual memory that stored pointers may lead to, or null. It lives as long as `m`. */
static inline void *cu2cl_allocate(cu2cl_module *m, size_t size) {
  if (cu2cl_require(m, "svm", "cu2cl_allocate"))
    return NULL;
  void **list = (void **)realloc(m->reachable, (m->reachable_count + 1) * sizeof(void *));
  void *address = list ? clSVMAlloc(m->context, CL_MEM_READ_WRITE, size, 0) : NULL;
  m->reachable = list ? list : m->reachable;
  if (address)
    list[m->reachable_count++] = address;
  else
    cu2cl_fail(m, CL_MEM_OBJECT_ALLOCATION_FAILURE, "cannot allocate %zu bytes", size);
  return address;
}
#endif

/* Waits for the copy. Of `to` and `from`, one is null, and stands for the memory. */
static inline cl_int cu2cl_copy(cu2cl_module *m, const char *name, const cu2cl_memory *memory,
                                void *to, const void *from, size_t size, size_t offset) {
  if (offset > memory->size || size > memory->size - offset)
    return cu2cl_fail(m, CL_INVALID_VALUE, "%s has %zu bytes, not %zu after the first %zu", name,
                      memory->size, size, offset);
  if (size == 0)
    return CL_SUCCESS;
  if (!to && !from)
    return cu2cl_fail(m, CL_INVALID_VALUE, "the data for %s is null", name);
  cl_mem buffer = memory->buffer;
  return cu2cl_try(
      m,
      to ? clEnqueueReadBuffer(m->queue, buffer, CL_TRUE, offset, size, to, 0, NULL, NULL)
         : clEnqueueWriteBuffer(m->queue, buffer, CL_TRUE, offset, size, from, 0, NULL, NULL),
      "copy memory");
}

static inline void cu2cl_release_memory(cu2cl_memory *memory) {
  if (memory->buffer)
    clReleaseMemObject(memory->buffer);
  memory->buffer = NULL;
}

/* After its first `count` bytes, it holds zeros. */
static inline cl_int cu2cl_new_memory(cu2cl_module *m, cu2cl_memory *memory, size_t size,
                                      const void *first, size_t count) {
  const cl_uchar zero = 0;
  cl_int status = CL_SUCCESS;
  size_t room = size ? size : 1;
#ifdef CL_VERSION_2_0
  if (m->uses_svm && !(memory->address = cu2cl_allocate(m, room)))
    return CL_MEM_OBJECT_ALLOCATION_FAILURE;
#endif
  cl_mem_flags flags = CL_MEM_READ_WRITE | (memory->address ? CL_MEM_USE_HOST_PTR : 0);
  memory->size = size;
  memory->buffer = clCreateBuffer(m->context, flags, room, memory->address, &status);
  if (!status)
    status = clEnqueueFillBuffer(m->queue, memory->buffer, &zero, 1, 0, room, 0, NULL, NULL);
  if (!status)
    status = cu2cl_copy(m, "a variable", memory, NULL, first, count, 0);
  if (status)
    cu2cl_release_memory(memory);
  return cu2cl_try(m, status, "allocate memory");
}

/* Stores the address of `target`, plus `addend`. Without one, no kernel can follow it. */
static inline cl_int cu2cl_point_to(cu2cl_module *m, const cu2cl_memory *memory, size_t offset,
                                    const cu2cl_memory *target, cl_long addend) {
  cl_ulong address = (cl_ulong)(size_t)target->address + (cl_ulong)addend;
  return cu2cl_copy(m, "a variable", memory, NULL, &address, m->uses_svm ? 8 : 0, offset);
}

/* Waits for the launches so far, and returns CU2CL_KERNEL_FAILED if one of them failed. */
static inline cl_int cu2cl_check(cu2cl_module *m) {
  static const char *const reasons[] = {"failed",
                                        "failed an assertion",
                                        "trapped",
                                        "ran out of heap; enlarge heap_size",
                                        "recursed too deeply",
                                        "called through a bad function pointer"};
  const cl_uint zero = 0;
  cl_uint failure = 0;
  const char *suspect = m->suspect;
  m->suspect = NULL;
  cl_int status = suspect ? cu2cl_copy(m, "the status", &m->status, &failure, NULL, 4, 0)
                          : cu2cl_try(m, clFinish(m->queue), "run the kernels");
  if (status || !failure)
    return status;
  cu2cl_copy(m, "the status", &m->status, NULL, &zero, 4, 0);
  return cu2cl_fail(m, CU2CL_KERNEL_FAILED, "%s %s", suspect, reasons[failure < 6 ? failure : 0]);
}

static inline void cu2cl_close(cu2cl_module *m, cl_kernel *kernels, size_t count) {
  if (m->queue)
    clFinish(m->queue);
  for (size_t i = 0; i < count; ++i)
    if (kernels[i])
      clReleaseKernel(kernels[i]);
  cu2cl_release_memory(&m->heap);
  cu2cl_release_memory(&m->status);
#ifdef CL_VERSION_2_0
  for (size_t i = 0; i < m->reachable_count; ++i)
    clSVMFree(m->context, m->reachable[i]);
#endif
  if (m->program)
    clReleaseProgram(m->program);
  if (m->queue)
    clReleaseCommandQueue(m->queue);
  free(m->reachable);
  free(m->error);
}

static inline cu2cl_launch cu2cl_start(cu2cl_module *m, cl_kernel *kernel, const char *name) {
  cu2cl_launch l = {m, name, NULL, 0, CL_SUCCESS, false, NULL, 0};
  if (!*kernel)
    *kernel = clCreateKernel(m->program, name, &l.status);
  if (l.status)
    cu2cl_fail(m, l.status, "%s: OpenCL could not create the kernel: error %d", name, l.status);
  l.kernel = *kernel;
  return l;
}

/* Fails the launch unless `holds`, and returns whether it goes on. */
static inline bool cu2cl_expect(cu2cl_launch *l, bool holds, const char *name, const char *what) {
  if (!l->status && !holds)
    l->status = cu2cl_fail(l->module, CL_INVALID_ARG_VALUE, "%s: %s %s", l->name, name, what);
  return !l->status;
}

static inline void cu2cl_value(cu2cl_launch *l, const char *name, const void *value, size_t size) {
  if (!l->status && (l->status = clSetKernelArg(l->kernel, l->count++, size, value)))
    cu2cl_fail(l->module, l->status, "%s: OpenCL refused %s: error %d", l->name, name, l->status);
}

/* 0 if it is null, or of another context. */
static inline cl_mem_object_type cu2cl_type_of(const cu2cl_launch *l, cl_mem memory) {
  cl_mem_object_type type = 0;
  cl_context context = NULL;
  if (memory && !clGetMemObjectInfo(memory, CL_MEM_CONTEXT, sizeof(cl_context), &context, NULL) &&
      context == l->module->context)
    clGetMemObjectInfo(memory, CL_MEM_TYPE, sizeof type, &type, NULL);
  return type;
}

static inline void cu2cl_pointer(cu2cl_launch *l, const char *name, cl_mem buffer) {
  cu2cl_expect(l, !buffer || cu2cl_type_of(l, buffer) == CL_MEM_OBJECT_BUFFER, name,
               "takes a buffer of the queue's context, or null");
  cu2cl_value(l, name, &buffer, sizeof(cl_mem));
}

static inline void cu2cl_dynamic_shared(cu2cl_launch *l, size_t size) {
  cu2cl_value(l, "the dynamic shared memory", NULL, size ? size : 1);
}

static inline void cu2cl_heap(cu2cl_launch *l) {
  cu2cl_module *m = l->module;
  cl_ulong size = m->heap_size;
  if (cu2cl_expect(l, size >= 256, "heap_size", "is at least 256") && !m->heap.buffer)
    l->status = cu2cl_new_memory(m, &m->heap, m->heap_size, &size, sizeof size);
  cu2cl_pointer(l, "the heap", m->heap.buffer);
}

static inline void cu2cl_status(cu2cl_launch *l) {
  if (!l->status && !l->module->status.buffer)
    l->status = cu2cl_new_memory(l->module, &l->module->status, 4, NULL, 0);
  cu2cl_pointer(l, "the status", l->module->status.buffer);
  l->can_fail = true;
}

static inline void cu2cl_follows_pointers(cu2cl_launch *l, const char *asker) {
  cu2cl_module *m = l->module;
  if (!l->status)
    l->status = cu2cl_require(m, "svm", asker);
#ifdef CL_VERSION_2_0
  if (!l->status && m->reachable_count)
    l->status = cu2cl_try(m,
                          clSetKernelExecInfo(l->kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS,
                                              m->reachable_count * sizeof(void *), m->reachable),
                          "list a kernel's memory");
#endif
}

static inline size_t cu2cl_kernel_number(const cu2cl_launch *l, cl_kernel_work_group_info name) {
  cl_ulong number = 0;
  clGetKernelWorkGroupInfo(l->kernel, l->module->device, name, sizeof number, &number, NULL);
  return (size_t)number;
}

static inline cl_int cu2cl_enqueue(cu2cl_launch *l, cu2cl_dim3 grid, cu2cl_dim3 block,
                                   size_t shared, size_t max_threads) {
  cu2cl_module *m = l->module;
  size_t local[3] = {block.x, block.y ? block.y : 1, block.z ? block.z : 1};
  size_t global[3] = {grid.x * local[0], (grid.y ? grid.y : 1) * local[1],
                      (grid.z ? grid.z : 1) * local[2]};
  cu2cl_expect(l, global[0] != 0, "the grid or the block", "is empty");
  if (!cu2cl_expect(l, !max_threads || local[0] * local[1] * local[2] <= max_threads, "the block",
                    "has more threads than its __launch_bounds__ allow"))
    return l->status;
  size_t needed = cu2cl_kernel_number(l, CL_KERNEL_LOCAL_MEM_SIZE);
  size_t room = (size_t)cu2cl_device_number(m, CL_DEVICE_LOCAL_MEM_SIZE);
  if (needed > room || shared > room)
    return cu2cl_fail(m, CL_OUT_OF_RESOURCES, "%s needs %zu bytes of local memory, and %s has %zu",
                      l->name, needed > shared ? needed : shared, m->device_name, room);
  cl_int status =
      clEnqueueNDRangeKernel(m->queue, l->kernel, 3, NULL, global, local, 0, NULL, NULL);
  if (status)
    return cu2cl_fail(m, status,
                      "%s refused %s in blocks of (%zu, %zu, %zu), which can have %zu threads: "
                      "error %d",
                      m->device_name, l->name, local[0], local[1], local[2],
                      cu2cl_kernel_number(l, CL_KERNEL_WORK_GROUP_SIZE), status);
  if (!l->can_fail)
    return CL_SUCCESS;
  m->suspect = !m->suspect || !strcmp(m->suspect, l->name) ? l->name : "a kernel";
  return m->check_launches ? cu2cl_check(m) : CL_SUCCESS;
}

/* `max_threads` is from __launch_bounds__, or 0. */
static inline cl_int cu2cl_run(cu2cl_launch *l, cu2cl_dim3 grid, cu2cl_dim3 block, size_t shared,
                               size_t max_threads) {
  cl_int status = cu2cl_enqueue(l, grid, block, shared, max_threads);
  for (size_t i = 0; i < l->copy_count; ++i)
    clReleaseMemObject(l->copies[i]);
  free(l->copies);
  return status;
}

#endif

/* if images */
#ifndef CU2CL_HOST_IMAGES_1
#define CU2CL_HOST_IMAGES_1

/* The image's format gives CUDA's read mode. tex1Dfetch needs no sampler. */
typedef struct cu2cl_texture_image {
  cl_mem image;
  cl_sampler sampler;
} cu2cl_texture_image;

/* The function that reads it: `f`, `i` or `u`. */
static inline char cu2cl_read_as(cl_channel_type type) {
  if (type == CL_SIGNED_INT8 || type == CL_SIGNED_INT16 || type == CL_SIGNED_INT32)
    return 'i';
  return type == CL_UNSIGNED_INT8 || type == CL_UNSIGNED_INT16 || type == CL_UNSIGNED_INT32 ? 'u'
                                                                                            : 'f';
}

/* A texture can have another format that reads alike. `wanted` is for the message. */
static inline void cu2cl_image(cu2cl_launch *l, const char *name, cl_mem image, bool is_texture,
                               cl_mem_object_type shape, cl_channel_order order,
                               cl_channel_type type, const char *wanted) {
  cl_image_format given = {0, 0};
  if (cu2cl_type_of(l, image) == shape)
    clGetImageInfo(image, CL_IMAGE_FORMAT, sizeof given, &given, NULL);
  /* OpenCL gives a missing fourth channel the value 1. */
  bool reads_alike = given.image_channel_order &&
                     cu2cl_read_as(given.image_channel_data_type) == cu2cl_read_as(type) &&
                     (order != CL_RGBA ||
                      (given.image_channel_order != CL_R && given.image_channel_order != CL_RG));
  /* A device that has no images of two channels takes four. */
  bool is_exact = given.image_channel_data_type == type &&
                  (given.image_channel_order == order ||
                   (order == CL_RG && given.image_channel_order == CL_RGBA));
  cu2cl_expect(l, is_texture ? reads_alike : is_exact, name, wanted);
  cu2cl_value(l, name, &image, sizeof(cl_mem));
}

#define CU2CL_TEXTURE(l, name, texture, shape, order, type)                                        \
  cu2cl_image(l, name, (texture).image, true, shape, order, type,                                  \
              "takes a " #shape " that reads as " #order ", " #type)
#define CU2CL_SURFACE(l, name, surface, shape, order, type)                                        \
  cu2cl_image(l, name, surface, false, shape, order, type,                                         \
              "takes a " #shape " of " #order ", " #type)

static inline void cu2cl_sampler(cu2cl_launch *l, const char *name, cl_sampler sampler,
                                 bool reads_integers) {
  cl_filter_mode filter = 0;
  if (cu2cl_expect(l, sampler != NULL, name, "needs a sampler"))
    clGetSamplerInfo(sampler, CL_SAMPLER_FILTER_MODE, sizeof filter, &filter, NULL);
  cu2cl_expect(l, !reads_integers || filter != CL_FILTER_LINEAR, name,
               "is read as integers, which take no linear filter");
  cu2cl_value(l, name, &sampler, sizeof(cl_sampler));
}

/* OpenCL 1.2 cannot read and write one image, so the kernel reads a copy. */
static inline void cu2cl_image_copy(cu2cl_launch *l, cl_mem image) {
  cl_image_format format = {0, 0};
  cl_image_desc shape;
  const size_t origin[3] = {0, 0, 0};
  size_t region[3] = {1, 1, 1}, axes = 0;
  const cl_image_info queries[4] = {CL_IMAGE_WIDTH, CL_IMAGE_HEIGHT, CL_IMAGE_DEPTH,
                                    CL_IMAGE_ARRAY_SIZE};
  size_t *sizes[4] = {&shape.image_width, &shape.image_height, &shape.image_depth,
                      &shape.image_array_size};
  cl_mem *copies = (cl_mem *)realloc(l->copies, (l->copy_count + 1) * sizeof(cl_mem));
  l->copies = copies ? copies : l->copies;
  if (!cu2cl_expect(l, copies != NULL, "a copy of an image", "does not fit in memory"))
    return;
  memset(&shape, 0, sizeof shape);
  shape.image_type = cu2cl_type_of(l, image);
  const bool has[4] = {true,
                       shape.image_type != CL_MEM_OBJECT_IMAGE1D &&
                           shape.image_type != CL_MEM_OBJECT_IMAGE1D_ARRAY,
                       shape.image_type == CL_MEM_OBJECT_IMAGE3D,
                       shape.image_type == CL_MEM_OBJECT_IMAGE1D_ARRAY ||
                           shape.image_type == CL_MEM_OBJECT_IMAGE2D_ARRAY};
  clGetImageInfo(image, CL_IMAGE_FORMAT, sizeof format, &format, NULL);
  for (int i = 0; i < 4; ++i)
    if (has[i] && !clGetImageInfo(image, queries[i], sizeof(size_t), sizes[i], NULL))
      region[axes++] = *sizes[i];
  cl_mem copy =
      clCreateImage(l->module->context, CL_MEM_READ_ONLY, &format, &shape, NULL, &l->status);
  if (copy) {
    copies[l->copy_count++] = copy;
    l->status =
        clEnqueueCopyImage(l->module->queue, image, copy, origin, origin, region, 0, NULL, NULL);
  }
  cu2cl_try(l->module, l->status, "copy an image");
  cu2cl_value(l, "a copy of an image", &copy, sizeof(cl_mem));
}

#endif
/* end */

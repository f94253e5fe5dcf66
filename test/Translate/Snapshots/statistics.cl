// Translated from statistics.cu by cu2cl.
// On PoCL 7, set POCL_PREGION_VALUE_REMAT=0 in the environment, or it moves loads past barriers.

// Summarises each row of a matrix: one reduction, used with several operators.

// ==== cu2cl's helpers ====

// Each driver gets its own code. Build with -D CU2CL_PORTABLE for plain OpenCL C.
#ifdef CU2CL_CHOSEN // by the build options
#elif defined(POCL_DEVICE_ADDRESS_BITS) || defined(cl_intel_vec_len_hint)
#define CU2CL_FOR_CPU 1
#elif defined(CU2CL_PORTABLE)
#elif defined(__NV_CL_C_VERSION)
#define CU2CL_FOR_NVIDIA 1
#elif defined(__AMDGCN__)
#define CU2CL_FOR_AMD 1
#elif defined(CU2CL_SUB_GROUPS)
#define CU2CL_FOR_SUB_GROUPS 1
#elif defined(__SPIRV64__)
#define CU2CL_FOR_MESA 1
#elif defined(cl_intel_required_subgroup_size) && defined(cl_khr_subgroup_ballot)
#define CU2CL_FOR_INTEL 1
#endif

#ifdef __AMDGCN__ // By default, its kernels take at most 256 work-items.
#define __kernel __kernel __attribute__((amdgpu_flat_work_group_size(1, 1024)))
#endif

// Stops the build if a struct's size differs from the one that the host uses.
#define CU2CL_ASSERT_SIZE(type, bytes)                                                             \
  typedef char cu2cl_size_of_##type[sizeof(type) == bytes ? 1 : -1]

#define CU2CL_INLINE static inline __attribute__((always_inline))

// Warps are cut from this numbering.
CU2CL_INLINE uint cu2cl_thread_in_block(void) {
  return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) +
         get_local_id(0);
}

#if !(CU2CL_FOR_NVIDIA || CU2CL_FOR_AMD || CU2CL_FOR_SUB_GROUPS || CU2CL_FOR_INTEL)
CU2CL_INLINE uint cu2cl_lane_in_warp(void) {
  return cu2cl_thread_in_block() % 32;
}
#endif

#if !CU2CL_FOR_NVIDIA
#if CU2CL_FOR_AMD
// A wavefront of 64 lanes holds two warps.
#define cu2cl_hardware_lane() __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0))
#elif CU2CL_FOR_INTEL
#define cu2cl_hardware_lane() (get_sub_group_local_id() % 32)
#elif CU2CL_FOR_SUB_GROUPS
#ifndef get_sub_group_local_id // OpenCL C 1.2 may not declare it.
uint __attribute__((overloadable)) get_sub_group_local_id(void);
#endif
// A wide sub-group holds several warps.
#define cu2cl_hardware_lane() get_sub_group_local_id()
#else
#define cu2cl_hardware_lane() cu2cl_lane_in_warp()
#endif

#if CU2CL_FOR_SUB_GROUPS || CU2CL_FOR_INTEL
CU2CL_INLINE uint cu2cl_ballot(volatile __local uint *scratch, bool active, uint mask,
                               bool predicate) {
  uint votes;
#if CU2CL_FOR_INTEL
  votes = sub_group_ballot(predicate).x;
#else
  uint4 words = sub_group_ballot(predicate);
  uint warp = cu2cl_hardware_lane() / 32;
  votes = warp == 0 ? words.x : warp == 1 ? words.y : warp == 2 ? words.z : words.w;
#endif
  return votes & mask;
}

CU2CL_INLINE uint cu2cl_activemask(volatile __local uint *scratch, bool active) {
  return cu2cl_ballot(scratch, active, 0xffffffff, true);
}
#endif

// The value that another lane of this warp offers, or 0 if that lane is absent.
CU2CL_INLINE uint cu2cl_read_lane(volatile __local uint *scratch, bool active, uint mask,
                                  uint value, uint lane) {
#if CU2CL_FOR_AMD
  return __builtin_amdgcn_ds_bpermute(((cu2cl_hardware_lane() & 32) + lane % 32) * 4, value);
#elif CU2CL_FOR_SUB_GROUPS || CU2CL_FOR_INTEL
  uint result = sub_group_shuffle(value, (cu2cl_hardware_lane() & ~31u) + lane % 32);
  return cu2cl_activemask(scratch, active) >> lane % 32 & 1 ? result : 0;
#else
  uint thread = cu2cl_thread_in_block(), source = (thread & ~31u) + lane % 32;
  uint threads = get_local_size(0) * get_local_size(1) * get_local_size(2);
  scratch[thread] = active ? value : 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  uint result = scratch[min(source, threads - 1)];
  barrier(CLK_LOCAL_MEM_FENCE);
  return source < threads ? result : 0;
#endif
}
#endif

CU2CL_INLINE uint cu2cl_shfl_down(volatile __local uint *scratch, bool active, uint mask,
                                  uint value, uint delta, uint width) {
#if CU2CL_FOR_NVIDIA
  __asm__ volatile("shfl.sync.down.b32 %0, %0, %1, %2, %3;"
                   : "+r"(value)
                   : "r"(delta), "r"((32 - width) << 8 | 31), "r"(mask));
  return value;
#else
  uint lane = cu2cl_hardware_lane() % 32;
  uint from = (lane & (width - 1)) + delta % 32 < width ? lane + delta : lane;
  return cu2cl_read_lane(scratch, active, mask, value, from);
#endif
}

#if CU2CL_FOR_INTEL
#define CU2CL_WARPS __attribute__((intel_reqd_sub_group_size(32)))
#else
#define CU2CL_WARPS
#endif

// PoCL adds barriers to loops that it thinks every work-item runs, and can be wrong. It stops looking
// at a branch like this one, which is never taken and is optimised away later.
#ifdef POCL_DEVICE_ADDRESS_BITS
#define CU2CL_NO_ADDED_BARRIERS                                                                    \
  if (get_local_id(0) == (size_t)-1)                                                               \
    __asm__ volatile("");                                                                          \
  else if (get_local_id(1) == (size_t)-1)                                                          \
    __asm__ volatile(" ")
#else
#define CU2CL_NO_ADDED_BARRIERS
#endif

#if CU2CL_FOR_NVIDIA || CU2CL_FOR_AMD || CU2CL_FOR_SUB_GROUPS || CU2CL_FOR_INTEL
#define CU2CL_SCRATCH_WORDS 1
#else
// Without warps, threads exchange values through one word of local memory each.
#define CU2CL_SCRATCH_WORDS 1024
#endif

// ==== The code of statistics.cu ====

enum { BlockSize = 64 };

#define AllLanes 0xffffffffu

typedef struct {
  __global const float *first;
  int count;
} Span;

static Span Span_make(__global const float *first, int count) {
  return (Span){first, count};
}

static float Span_at(const Span *self, int i) {
  return self->first[i];
}

static int Span_size(const Span *self) {
  return self->count;
}

// Matrix as a kernel's argument, which can hold no pointer or bool.
typedef struct {
  ulong cells;
  int columns;
} Matrix_arg;
CU2CL_ASSERT_SIZE(Matrix_arg, 16);

typedef struct {
  __global const float *cells;
  int columns;
} Matrix;

static Span Matrix_row(const Matrix *self, int index) {
  return Span_make(self->cells + index * self->columns, self->columns);
}

// The largest value so far, and where it is.
typedef struct {
  float value;
  int index;
} Peak;

static float Sum_identity(void) {
  return 0.0f;
}

static float Sum_call(float a, float b) {
  return a + b;
}

static Peak Highest_identity(void) {
  return (Peak){-INFINITY, -1};
}

static Peak Highest_call(Peak a, Peak b) {
  return b.value > a.value ? b : a;
}

CU2CL_INLINE float fromLaneAbove_float(const float *item, int distance_,
                                       __local volatile uint *scratch) {
  return as_float(cu2cl_shfl_down(scratch, true, AllLanes, as_uint(*item), (uint)distance_, 32));
}

CU2CL_INLINE int fromLaneAbove_int(const int *item, int distance_, __local volatile uint *scratch) {
  return as_int(cu2cl_shfl_down(scratch, true, AllLanes, as_uint(*item), (uint)distance_, 32));
}

CU2CL_INLINE Peak fromLaneAbove_Peak(const Peak *item, int distance_,
                                     __local volatile uint *scratch) {
  float value = fromLaneAbove_float(&item->value, distance_, scratch);
  return (Peak){value, fromLaneAbove_int(&item->index, distance_, scratch)};
}

typedef struct {
  const Span *row;
} cell_lambda;

static float cell_lambda_call(const cell_lambda *self, int i) {
  return Span_at(self->row, i);
}

// Combines `load(i)` for each i below `count`. Every thread of the block gets the result.
CU2CL_INLINE float reduce_Sum_cell(int count, cell_lambda load, __local float *ofWarp,
                                   __local volatile uint *scratch) {
  float partial = Sum_identity();
  for (int i = get_local_id(0); i < count; i += BlockSize)
    partial = Sum_call(partial, cell_lambda_call(&load, i));
  #pragma unroll
  for (int distance_ = 16; distance_ > 0; distance_ /= 2) {
    float value = partial;
    partial = Sum_call(value, fromLaneAbove_float(&partial, distance_, scratch));
  }

  if ((uint)get_local_id(0) % 32 == 0)
    ofWarp[(uint)get_local_id(0) / 32] = partial;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  float total = Sum_identity();
  for (int i = 0; i < BlockSize / 32; ++i) {
    __local const float *part = &ofWarp[i];
    total = Sum_call(total, *part);
  }
  return total;
}

typedef struct {
  const Span *row;
  float *mean;
} deviation_lambda;

static float deviation_lambda_call(const deviation_lambda *self, int i) {
  return (Span_at(self->row, i) - *self->mean) * (Span_at(self->row, i) - *self->mean);
}

// Combines `load(i)` for each i below `count`. Every thread of the block gets the result.
CU2CL_INLINE float reduce_Sum_deviation(int count, deviation_lambda load, __local float *ofWarp,
                                        __local volatile uint *scratch) {
  float partial = Sum_identity();
  for (int i = get_local_id(0); i < count; i += BlockSize)
    partial = Sum_call(partial, deviation_lambda_call(&load, i));
  #pragma unroll
  for (int distance_ = 16; distance_ > 0; distance_ /= 2) {
    float value = partial;
    partial = Sum_call(value, fromLaneAbove_float(&partial, distance_, scratch));
  }

  if ((uint)get_local_id(0) % 32 == 0)
    ofWarp[(uint)get_local_id(0) / 32] = partial;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  float total = Sum_identity();
  for (int i = 0; i < BlockSize / 32; ++i) {
    __local const float *part = &ofWarp[i];
    total = Sum_call(total, *part);
  }
  return total;
}

typedef struct {
  const Span *row;
} summarise_lambda;

static Peak summarise_lambda_call(const summarise_lambda *self, int i) {
  return (Peak){Span_at(self->row, i), i};
}

// Combines `load(i)` for each i below `count`. Every thread of the block gets the result.
CU2CL_INLINE Peak reduce_Highest_summarise(int count, summarise_lambda load, __local Peak *ofWarp,
                                           __local volatile uint *scratch) {
  Peak partial = Highest_identity();
  for (int i = get_local_id(0); i < count; i += BlockSize)
    partial = Highest_call(partial, summarise_lambda_call(&load, i));
  #pragma unroll
  for (int distance_ = 16; distance_ > 0; distance_ /= 2) {
    Peak temp = fromLaneAbove_Peak(&partial, distance_, scratch);
    partial = Highest_call(partial, temp);
  }

  if ((uint)get_local_id(0) % 32 == 0)
    ofWarp[(uint)get_local_id(0) / 32] = partial;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  Peak total = Highest_identity();
  for (int i = 0; i < BlockSize / 32; ++i) {
    __local const Peak *part = &ofWarp[i];
    Peak value = *part;
    total = Highest_call(total, value);
  }
  return total;
}

typedef struct {
  float mean;
  float variance;
  int peakColumn;
} Summary;
CU2CL_ASSERT_SIZE(Summary, 12);

static Matrix to_Matrix(Matrix_arg from) {
  return (Matrix){(__global const float *)from.cells, from.columns};
}

// One block for each row.
CU2CL_WARPS
__kernel void summarise(Matrix_arg matrix_arg, __global Summary *summaries) {
  CU2CL_NO_ADDED_BARRIERS;
  __local volatile uint scratch[CU2CL_SCRATCH_WORDS];
  Matrix matrix = to_Matrix(matrix_arg);
  __local float ofWarp[BlockSize / 32];
  __local float ofWarp_2[BlockSize / 32];
  __local Peak ofWarp_3[BlockSize / 32] __attribute__((aligned(16)));
  const Span row = Matrix_row(&matrix, get_group_id(0));
  const int count = Span_size(&row);

  cell_lambda cell = {&row};
  float mean = reduce_Sum_cell(count, cell, ofWarp, scratch) / count;

  deviation_lambda deviation = {&row, &mean};
  float variance = reduce_Sum_deviation(count, deviation, ofWarp_2, scratch) / count;

  Peak height_column = reduce_Highest_summarise(count, (summarise_lambda){&row}, ofWarp_3, scratch);
  if (get_local_id(0) == 0)
    summaries[get_group_id(0)] = (Summary){mean, variance, height_column.index};
}

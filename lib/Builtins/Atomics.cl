// Atomics that OpenCL C 1.2 lacks, or has only as an extension.

//@ CU2CL_INT64_BASE_ATOMICS
#ifndef cl_khr_int64_base_atomics
#error "a kernel needs 64-bit atomics, and this device lacks cl_khr_int64_base_atomics"
#endif
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#define CU2CL_INT64_BASE_ATOMICS(function) function

//@ cu2cl_atom_add
#define cu2cl_atom_add CU2CL_INT64_BASE_ATOMICS(atom_add)

//@ cu2cl_atom_xchg
#define cu2cl_atom_xchg CU2CL_INT64_BASE_ATOMICS(atom_xchg)

//@ cu2cl_atom_cmpxchg
#define cu2cl_atom_cmpxchg CU2CL_INT64_BASE_ATOMICS(atom_cmpxchg)

//@ CU2CL_INT64_EXTENDED_ATOMICS
#ifndef cl_khr_int64_extended_atomics
#error "a kernel needs 64-bit atomics, and this device lacks cl_khr_int64_extended_atomics"
#endif
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#define CU2CL_INT64_EXTENDED_ATOMICS(function) function

//@ cu2cl_atom_min
#define cu2cl_atom_min CU2CL_INT64_EXTENDED_ATOMICS(atom_min)

//@ cu2cl_atom_max
#define cu2cl_atom_max CU2CL_INT64_EXTENDED_ATOMICS(atom_max)

//@ cu2cl_atom_and
#define cu2cl_atom_and CU2CL_INT64_EXTENDED_ATOMICS(atom_and)

//@ cu2cl_atom_or
#define cu2cl_atom_or CU2CL_INT64_EXTENDED_ATOMICS(atom_or)

//@ cu2cl_atom_xor
#define cu2cl_atom_xor CU2CL_INT64_EXTENDED_ATOMICS(atom_xor)

//@ CU2CL_PTX_global
#define CU2CL_PTX_global ".global"

//@ CU2CL_PTX_local
#define CU2CL_PTX_local ".shared"

//@ CU2CL_FLOAT_ADD_global
#if ON(amd) && __has_builtin(__builtin_amdgcn_global_atomic_fadd_f32) && !defined(CU2CL_HOST_MEMORY)
// The instruction does nothing to memory that is coherent with the host: for that, define the macro.
#define CU2CL_FLOAT_ADD_global(p, v) __builtin_amdgcn_global_atomic_fadd_f32((__global float *)p, v)
#elif ON(intel) && defined(cl_ext_float_atomics) && defined(__SPIR64__)
float __attribute__((overloadable)) __spirv_AtomicFAddEXT(__global float *, int, int, float);
#define CU2CL_FLOAT_ADD_global(p, v) __spirv_AtomicFAddEXT((__global float *)p, 1, 0, v)
#endif

//@ CU2CL_FLOAT_ADD_local
#if ON(amd)
#define CU2CL_FLOAT_ADD_local(p, v) __atomic_fetch_add(p, v, __ATOMIC_RELAXED)
#elif ON(intel) && defined(cl_ext_float_atomics) && defined(__SPIR64__)
float __attribute__((overloadable)) __spirv_AtomicFAddEXT(__local float *, int, int, float);
#define CU2CL_FLOAT_ADD_local(p, v) __spirv_AtomicFAddEXT((__local float *)p, 2, 0, v)
#endif

//@ CU2CL_DOUBLE_ADD_global
#if ON(amd) && __has_builtin(__builtin_amdgcn_global_atomic_fadd_f64) && !defined(CU2CL_HOST_MEMORY)
#define CU2CL_DOUBLE_ADD_global(p, v) __builtin_amdgcn_global_atomic_fadd_f64((__global double *)p, v)
#elif ON(intel) && defined(cl_ext_float_atomics) && defined(__SPIR64__)
double __attribute__((overloadable)) __spirv_AtomicFAddEXT(__global double *, int, int, double);
#define CU2CL_DOUBLE_ADD_global(p, v) __spirv_AtomicFAddEXT((__global double *)p, 1, 0, v)
#endif

//@ CU2CL_DOUBLE_ADD_local
#if ON(amd)
#define CU2CL_DOUBLE_ADD_local(p, v) __atomic_fetch_add(p, v, __ATOMIC_RELAXED)
#endif

//@ cu2cl_atomic_add_float_SPACE
CU2CL_INLINE float cu2cl_atomic_add_float_SPACE(volatile __SPACE float *p, float value) {
#if ON(ptx)
  float old;
  __asm__ volatile("atom" CU2CL_PTX_SPACE ".add.f32 %0, [%1], %2;"
                   : "=f"(old)
                   : "l"((ulong)p), "f"(value)
                   : "memory");
  return old;
#elif ON(amd, intel) && defined(CU2CL_FLOAT_ADD_SPACE)
  return CU2CL_FLOAT_ADD_SPACE(p, value);
#else
  volatile __SPACE uint *bits = (volatile __SPACE uint *)p;
  uint old, seen = atomic_cmpxchg(bits, 0, 0);
  do {
    old = seen;
    seen = atomic_cmpxchg(bits, old, as_uint(as_float(old) + value));
  } while (seen != old);
  return as_float(old);
#endif
}

//@ cu2cl_accumulate_SPACE
// Adds to a sum that no thread reads while it grows.
CU2CL_INLINE void cu2cl_accumulate_SPACE(volatile __SPACE float *p, float value) {
#if ON(ptx)
  cu2cl_atomic_add_float_SPACE(p, value);
#elif ON(amd, intel) && defined(CU2CL_FLOAT_ADD_SPACE)
  CU2CL_FLOAT_ADD_SPACE(p, value);
#else
  // Takes the sum out, leaving -0, and puts it back. What another left meanwhile is added next.
  do
    value = atomic_xchg(p, value + atomic_xchg(p, -0.0f));
  while (as_uint(value) != as_uint(-0.0f));
#endif
}

//@ cu2cl_atomic_add_double_SPACE
CU2CL_INLINE double cu2cl_atomic_add_double_SPACE(volatile __SPACE double *p, double value) {
#if ON(sm_60)
  double old;
  __asm__ volatile("atom" CU2CL_PTX_SPACE ".add.f64 %0, [%1], %2;"
                   : "=d"(old)
                   : "l"((ulong)p), "d"(value)
                   : "memory");
  return old;
#elif ON(amd, intel) && defined(CU2CL_DOUBLE_ADD_SPACE)
  return CU2CL_DOUBLE_ADD_SPACE(p, value);
#else
  volatile __SPACE ulong *bits = (volatile __SPACE ulong *)p;
  ulong old, seen = cu2cl_atom_cmpxchg(bits, 0UL, 0UL);
  do {
    old = seen;
    seen = cu2cl_atom_cmpxchg(bits, old, as_ulong(as_double(old) + value));
  } while (seen != old);
  return as_double(old);
#endif
}

//@ cu2cl_atomic_inc_SPACE
// Counts up, and wraps from `limit` to 0.
CU2CL_INLINE uint cu2cl_atomic_inc_SPACE(volatile __SPACE uint *p, uint limit) {
#if ON(ptx)
  uint old;
  __asm__ volatile("atom" CU2CL_PTX_SPACE ".inc.u32 %0, [%1], %2;"
                   : "=r"(old)
                   : "l"((ulong)p), "r"(limit)
                   : "memory");
  return old;
#else
  uint old, seen = atomic_cmpxchg(p, 0, 0);
  do {
    old = seen;
    seen = atomic_cmpxchg(p, old, old >= limit ? 0 : old + 1);
  } while (seen != old);
  return old;
#endif
}

//@ cu2cl_atomic_dec_SPACE
// Counts down, and wraps from 0 to `limit`.
CU2CL_INLINE uint cu2cl_atomic_dec_SPACE(volatile __SPACE uint *p, uint limit) {
#if ON(ptx)
  uint old;
  __asm__ volatile("atom" CU2CL_PTX_SPACE ".dec.u32 %0, [%1], %2;"
                   : "=r"(old)
                   : "l"((ulong)p), "r"(limit)
                   : "memory");
  return old;
#else
  uint old, seen = atomic_cmpxchg(p, 0, 0);
  do {
    old = seen;
    seen = atomic_cmpxchg(p, old, old == 0 || old > limit ? limit : old - 1);
  } while (seen != old);
  return old;
#endif
}

//@ cu2cl_atomic_add_float2_SPACE
// As in CUDA, each component is atomic on its own.
CU2CL_INLINE float2 cu2cl_atomic_add_float2_SPACE(volatile __SPACE float2 *p, float2 value) {
  volatile __SPACE float *parts = (volatile __SPACE float *)p;
  return (float2)(cu2cl_atomic_add_float_SPACE(parts, value.x),
                  cu2cl_atomic_add_float_SPACE(parts + 1, value.y));
}

//@ cu2cl_atomic_add_float4_SPACE
CU2CL_INLINE float4 cu2cl_atomic_add_float4_SPACE(volatile __SPACE float4 *p, float4 value) {
  volatile __SPACE float2 *halves = (volatile __SPACE float2 *)p;
  return (float4)(cu2cl_atomic_add_float2_SPACE(halves, value.lo),
                  cu2cl_atomic_add_float2_SPACE(halves + 1, value.hi));
}

//@ cu2cl_atomic_cmpxchg_ushort_SPACE
// Swaps the whole word that holds *p, and tries again if only its other half changed.
CU2CL_INLINE ushort cu2cl_atomic_cmpxchg_ushort_SPACE(volatile __SPACE ushort *p, ushort expected,
                                                      ushort value) {
  uint upper = (size_t)p >> 1 & 1, shift = 16 * upper;
  volatile __SPACE uint *word = (volatile __SPACE uint *)(p - upper);
  uint old, seen = atomic_cmpxchg(word, 0, 0);
  do {
    old = seen;
    if ((ushort)(old >> shift) == expected)
      seen = atomic_cmpxchg(word, old, old ^ (uint)(expected ^ value) << shift);
  } while (seen != old);
  return old >> shift;
}

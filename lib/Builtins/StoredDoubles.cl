// With --demote-fp64, a double in memory keeps its 8 bytes, and is a float while it is computed with.

//@ cu2cl_load_double
// Rounds to the nearest.
static inline float cu2cl_load_double(ulong bits) {
  int exponent = (int)(bits >> 52 & 0x7ff) - 1023 + 127;
  ulong fraction = bits & ((1UL << 52) - 1);
  uint sign = bits >> 32 & 0x80000000, shift = clamp(30 - exponent, 29, 60);
  if (exponent >= 255)
    return as_float(sign | (exponent == 1151 && fraction ? 0x7fc00000 : 0x7f800000));
  fraction |= 1UL << 52;
  fraction += (1UL << (shift - 1)) - 1 + (fraction >> shift & 1);
  return as_float(sign | ((max(exponent - 1, 0) << 23) + (uint)(fraction >> shift)));
}

//@ cu2cl_store_double
static inline ulong cu2cl_store_double(float value) {
  uint magnitude = as_uint(value) & 0x7fffffff, shift = max((int)clz(magnitude) - 8, 0);
  ulong bias = magnitude >= 0x7f800000 ? 0x700 : magnitude ? 1023 - 127 - shift : 0;
  return (ulong)(as_uint(value) >> 31) << 63 | (((ulong)magnitude << shift << 29) + (bias << 52));
}

//@ cu2cl_load_double2
static inline float2 cu2cl_load_double2(ulong2 bits) {
  return (float2)(cu2cl_load_double(bits.x), cu2cl_load_double(bits.y));
}

//@ cu2cl_store_double2
static inline ulong2 cu2cl_store_double2(float2 value) {
  return (ulong2)(cu2cl_store_double(value.x), cu2cl_store_double(value.y));
}

//@ cu2cl_atomic_add_stored_SPACE
CU2CL_INLINE float cu2cl_atomic_add_stored_SPACE(volatile __SPACE ulong *p, float value) {
  ulong old, seen = cu2cl_atom_cmpxchg(p, 0UL, 0UL);
  do {
    old = seen;
    seen = cu2cl_atom_cmpxchg(p, old, cu2cl_store_double(cu2cl_load_double(old) + value));
  } while (seen != old);
  return cu2cl_load_double(old);
}

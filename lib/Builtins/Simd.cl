// SIMD in a word.

//@ cu2cl_sum2
static inline uint cu2cl_sum2(ushort2 v) { return v.x + v.y; }

//@ cu2cl_sum4
static inline uint cu2cl_sum4(uchar4 v) { return v.x + v.y + v.z + v.w; }

//@ cu2cl_average2
// Halves round away from zero.
static inline short2 cu2cl_average2(short2 a, short2 b) {
  return select(rhadd(a, b), hadd(a, b), hadd(a, b));
}

//@ cu2cl_average4
// Halves round away from zero.
static inline char4 cu2cl_average4(char4 a, char4 b) {
  return select(rhadd(a, b), hadd(a, b), hadd(a, b));
}

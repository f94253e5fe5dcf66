// The host's versions of the fused minimum and maximum functions in lib/Builtins/Simd.def.

#ifndef CU2CL_HOST_EXTREMES_H
#define CU2CL_HOST_EXTREMES_H

namespace cu2cl {
namespace host {

// Arithmetic on each `Lane` of a word.
template <class Lane> struct Lanes {
  enum { Bits = 8 * sizeof(Lane) };

  static unsigned placed(unsigned lane, int shift) {
    return (lane & (~0u >> (32 - Bits))) << shift;
  }
  static bool atLeast(unsigned a, unsigned b, int shift) {
    return Lane(a >> shift) >= Lane(b >> shift);
  }
  static bool maxIsFirst(unsigned a, unsigned b, int shift) { return atLeast(a, b, shift); }
  static bool minIsFirst(unsigned a, unsigned b, int shift) { return atLeast(b, a, shift); }

  static unsigned choose(unsigned a, unsigned b, bool (*isFirst)(unsigned, unsigned, int)) {
    unsigned word = 0;
    for (int shift = 0; shift < 32; shift += Bits)
      word |= placed((isFirst(a, b, shift) ? a : b) >> shift, shift);
    return word;
  }
  static unsigned maxOf(unsigned a, unsigned b) { return choose(a, b, maxIsFirst); }
  static unsigned minOf(unsigned a, unsigned b) { return choose(a, b, minIsFirst); }

  static unsigned sum(unsigned a, unsigned b) {
    unsigned word = 0;
    for (int shift = 0; shift < 32; shift += Bits)
      word |= placed((a >> shift) + (b >> shift), shift);
    return word;
  }
};

} // namespace host
} // namespace cu2cl

// A template loses ties to the program's own function.
#define CU2CL_HOST_FUNCTION template <int = 0> inline
#define CU2CL_LANES(Lane) cu2cl::host::Lanes<Lane>

#define CU2CL_FUSED(Op, Suffix, T, Lane)                                                           \
  CU2CL_HOST_FUNCTION T __vi##Op##3_##Suffix(T a, T b, T c) {                                      \
    return CU2CL_LANES(Lane)::Op##Of(CU2CL_LANES(Lane)::Op##Of(a, b), c);                          \
  }                                                                                                \
  CU2CL_HOST_FUNCTION T __viadd##Op##_##Suffix(T a, T b, T c) {                                    \
    return CU2CL_LANES(Lane)::Op##Of(CU2CL_LANES(Lane)::sum(a, b), c);                             \
  }
#define CU2CL_RELU(Op, Suffix, T, Lane)                                                            \
  CU2CL_HOST_FUNCTION T __vi##Op##_##Suffix##_relu(T a, T b) {                                     \
    return CU2CL_LANES(Lane)::maxOf(CU2CL_LANES(Lane)::Op##Of(a, b), 0);                           \
  }                                                                                                \
  CU2CL_HOST_FUNCTION T __vi##Op##3_##Suffix##_relu(T a, T b, T c) {                               \
    return CU2CL_LANES(Lane)::maxOf(__vi##Op##3_##Suffix(a, b, c), 0);                             \
  }                                                                                                \
  CU2CL_HOST_FUNCTION T __viadd##Op##_##Suffix##_relu(T a, T b, T c) {                             \
    return CU2CL_LANES(Lane)::maxOf(__viadd##Op##_##Suffix(a, b, c), 0);                           \
  }
#define CU2CL_WORD(Op, Suffix, T)                                                                  \
  CU2CL_FUSED(Op, Suffix, T, T)                                                                    \
  CU2CL_HOST_FUNCTION T __vib##Op##_##Suffix(T a, T b, bool *first) {                              \
    *first = CU2CL_LANES(T)::Op##IsFirst(a, b, 0);                                                 \
    return *first ? a : b;                                                                         \
  }
#define CU2CL_HALVES(Op, Suffix, Lane)                                                             \
  CU2CL_FUSED(Op, Suffix, unsigned, Lane)                                                          \
  CU2CL_HOST_FUNCTION unsigned __vib##Op##_##Suffix(unsigned a, unsigned b, bool *high,            \
                                                    bool *low) {                                   \
    *high = CU2CL_LANES(Lane)::Op##IsFirst(a, b, 16);                                              \
    *low = CU2CL_LANES(Lane)::Op##IsFirst(a, b, 0);                                                \
    return CU2CL_LANES(Lane)::Op##Of(a, b);                                                        \
  }
#define CU2CL_EXTREMES(Op)                                                                         \
  CU2CL_WORD(Op, s32, int)                                                                         \
  CU2CL_WORD(Op, u32, unsigned)                                                                    \
  CU2CL_HALVES(Op, s16x2, short)                                                                   \
  CU2CL_HALVES(Op, u16x2, unsigned short)                                                          \
  CU2CL_RELU(Op, s32, int, int)                                                                    \
  CU2CL_RELU(Op, s16x2, unsigned, short)

CU2CL_EXTREMES(max)
CU2CL_EXTREMES(min)

#undef CU2CL_EXTREMES
#undef CU2CL_FUSED
#undef CU2CL_HALVES
#undef CU2CL_HOST_FUNCTION
#undef CU2CL_LANES
#undef CU2CL_RELU
#undef CU2CL_WORD

#endif

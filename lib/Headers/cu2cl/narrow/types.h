// Part of format.h: the scalar and the pair.

#define CU2CL_FROM_BITS CU2CL_NAME(__ushort_as_, )
#define CU2CL_FROM_FLOAT CU2CL_NAME(__float2, )
#define CU2CL_TO_FLOAT(Value) cu2cl::CU2CL_BITS::widen((Value).__x)

struct CU2CL_SCALAR_RAW {
  unsigned short x;
};

struct alignas(4) CU2CL_PAIR_RAW {
  unsigned short x, y;
};

struct CU2CL_SCALAR {
  unsigned short __x;

  CU2CL_SCALAR() = default;
  __host__ __device__ constexpr CU2CL_SCALAR(CU2CL_SCALAR_RAW Raw) : __x(Raw.x) {}
  __host__ __device__ operator CU2CL_SCALAR_RAW() const { return {__x}; }

  // A volatile value is copied through its raw form.
  __host__ __device__ operator CU2CL_SCALAR_RAW() const volatile { return {__x}; }
  __host__ __device__ CU2CL_SCALAR &operator=(const CU2CL_SCALAR_RAW &Raw) {
    __x = Raw.x;
    return *this;
  }
  __host__ __device__ void operator=(const CU2CL_SCALAR_RAW &Raw) volatile { __x = Raw.x; }

#ifdef CU2CL_CONVERSIONS
  __host__ __device__ CU2CL_SCALAR(float Value) : __x(cu2cl::CU2CL_BITS::narrow_rn(Value)) {}
  template <class OtherFormat, class = decltype(OtherFormat::__x)>
  __host__ __device__ explicit CU2CL_SCALAR(OtherFormat Value) : CU2CL_SCALAR(float(Value)) {}
  __host__ __device__ operator float() const { return cu2cl::CU2CL_BITS::widen(__x); }
  __host__ __device__ constexpr operator bool() const { return (__x & 0x7fff) != 0; }

#define CU2CL_DEFINE(Type)                                                                         \
  __host__ __device__ CU2CL_SCALAR(Type Value)                                                     \
      : __x(cu2cl::CU2CL_BITS::narrow_rn(cu2cl::oddFloat(Value))) {}
  CU2CL_DEFINE(double)
  CU2CL_DEFINE(int)
  CU2CL_DEFINE(unsigned)
  CU2CL_DEFINE(long)
  CU2CL_DEFINE(unsigned long)
  CU2CL_DEFINE(long long)
  CU2CL_DEFINE(unsigned long long)
#undef CU2CL_DEFINE

#define CU2CL_DEFINE(Type)                                                                         \
  __host__ __device__ operator Type() const {                                                      \
    return cu2cl::saturate<Type>(cu2cl::CU2CL_BITS::widen(__x));                                   \
  }
  CU2CL_DEFINE(char)
  CU2CL_DEFINE(signed char)
  CU2CL_DEFINE(unsigned char)
  CU2CL_DEFINE(short)
  CU2CL_DEFINE(unsigned short)
  CU2CL_DEFINE(int)
  CU2CL_DEFINE(unsigned)
  CU2CL_DEFINE(long)
  CU2CL_DEFINE(unsigned long)
  CU2CL_DEFINE(long long)
  CU2CL_DEFINE(unsigned long long)
#undef CU2CL_DEFINE
#endif
};

struct CU2CL_CUDA_ATTRIBUTE(annotate("cu2cl:one-word")) __attribute__((aligned(4))) CU2CL_PAIR {
  CU2CL_SCALAR x, y;

  CU2CL_PAIR() = default;
  __host__ __device__ constexpr CU2CL_PAIR(CU2CL_SCALAR Low, CU2CL_SCALAR High) : x(Low), y(High) {}
  __host__ __device__ constexpr CU2CL_PAIR(CU2CL_PAIR_RAW Raw)
      : x(CU2CL_SCALAR_RAW{Raw.x}), y(CU2CL_SCALAR_RAW{Raw.y}) {}
  __host__ __device__ operator CU2CL_PAIR_RAW() const { return {x.__x, y.__x}; }
};

namespace cu2cl {
namespace CU2CL_BITS {

// Through a union, compilers keep a pair in one register.
union CU2CL_NAME(, 2_word) {
  CU2CL_PAIR Pair;
  unsigned Bits;
};

CU2CL_NARROW_API unsigned pack(CU2CL_PAIR Pair) {
  CU2CL_NAME(, 2_word) Word;
  Word.Pair = Pair;
  return Word.Bits;
}

CU2CL_NARROW_API CU2CL_PAIR unpack(unsigned Bits) {
  CU2CL_NAME(, 2_word) Word;
  Word.Bits = Bits;
  return Word.Pair;
}

// Reading a member would make NVIDIA's compiler split the pair, in the loops before it too.
CU2CL_NARROW_API CU2CL_SCALAR low(CU2CL_PAIR Pair) {
  return CU2CL_SCALAR_RAW{(unsigned short)pack(Pair)};
}
CU2CL_NARROW_API CU2CL_SCALAR high(CU2CL_PAIR Pair) {
  return CU2CL_SCALAR_RAW{(unsigned short)(pack(Pair) >> 16)};
}

} // namespace CU2CL_BITS
} // namespace cu2cl

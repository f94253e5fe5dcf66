// Part of format.h: shuffles, loads with cache hints, and atomics.

#define CU2CL_SHUFFLES(Name, Lane, Type, Pack, Unpack)                                             \
  inline __device__ Type Name##_sync(unsigned Mask, Type Value, Lane Source, int Width = 32) {     \
    return Unpack(Name##_sync(Mask, (unsigned)Pack(Value), Source, Width));                        \
  }                                                                                                \
  inline __device__ Type Name(Type Value, Lane Source, int Width = 32) {                           \
    return Unpack(Name((unsigned)Pack(Value), Source, Width));                                     \
  }
#define CU2CL_LOAD(Name, Type, Bits, Unpack)                                                       \
  inline __device__ Type Name(const Type *Address) { return Unpack(Name((const Bits *)Address)); }

// Like the built-in atomics, these are templates so that a program may define its own.
#define CU2CL_DEFINE(Type, Bits, Pack, Unpack, Add)                                                \
  CU2CL_SHUFFLES(__shfl, int, Type, Pack, Unpack)                                                  \
  CU2CL_SHUFFLES(__shfl_up, unsigned, Type, Pack, Unpack)                                          \
  CU2CL_SHUFFLES(__shfl_down, unsigned, Type, Pack, Unpack)                                        \
  CU2CL_SHUFFLES(__shfl_xor, int, Type, Pack, Unpack)                                              \
  CU2CL_LOAD(__ldg, Type, Bits, Unpack)                                                            \
  CU2CL_LOAD(__ldcg, Type, Bits, Unpack)                                                           \
  CU2CL_LOAD(__ldcv, Type, Bits, Unpack)                                                           \
  template <int = 0> __device__ Type atomicAdd(Type *Address, Type Value) {                        \
    return Unpack(cu2cl::CU2CL_BITS::Add((Bits *)Address, Pack(Value)));                           \
  }
CU2CL_DEFINE(CU2CL_SCALAR, unsigned short, CU2CL_NAME(__, _as_ushort), CU2CL_FROM_BITS, atomicAdd)
CU2CL_DEFINE(CU2CL_PAIR, unsigned, cu2cl::CU2CL_BITS::pack, cu2cl::CU2CL_BITS::unpack, atomicAdd2)
#undef CU2CL_DEFINE
#undef CU2CL_SHUFFLES
#undef CU2CL_LOAD

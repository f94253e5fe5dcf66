// Part of mma.h: what each lane holds of a matrix.
#pragma once

namespace nvcuda {
namespace wmma {
namespace detail {

// `Stored` holds one number, or a word of them. `Memory` is what a matrix of them is made of.
template <class Type, int Width = 8 * sizeof(Type), class Pointee = Type> struct StoredAs {
  typedef Type Stored;
  typedef Pointee Memory;
  static constexpr int Bits = Width;
};
template <class Element> struct Format : StoredAs<Element> {};
template <> struct Format<precision::tf32> : StoredAs<float> {};
template <> struct Format<experimental::precision::u4> : StoredAs<unsigned, 4, void> {};
template <> struct Format<experimental::precision::s4> : StoredAs<int, 4, void> {};
template <> struct Format<experimental::precision::b1> : StoredAs<unsigned, 1, void> {};

constexpr bool isShape(int M, int N, int K, int Bits) {
  return Bits == 8 || Bits == 16 ? M * N == 256 && M >= 8 && N >= 8 && K == 16
         : Bits == 32            ? M == 16 && N == 16 && K == 8
                                 : M == 8 && N == 8 && K == (Bits == 64 ? 4 : 128 / Bits);
}

} // namespace detail

template <class Use, int M, int N, int K, class Element, class Layout = void> class fragment {
  typedef detail::Format<Element> Format;
  static constexpr bool IsSum = std::is_same<Use, accumulator>::value;
  static_assert(IsSum || detail::isShape(M, N, K, Format::Bits),
                "wmma has no fragment of this shape and type");

public:
  typedef Element element_type;
  typedef typename Format::Stored storage_element_type;

  // A factor of halves has 16 elements in every shape, so it repeats itself.
  enum {
    num_elements = IsSum                                  ? M * N / 32
                   : std::is_same<Element, __half>::value ? 16
                   : std::is_same<Use, matrix_a>::value   ? M * K / 32
                                                          : N * K / 32
  };
  enum { num_storage_elements = Format::Bits < 8 ? 1 : num_elements };

  union {
    storage_element_type x[num_storage_elements];
    unsigned words[num_elements * Format::Bits / 32];
  };
};

#ifdef __CUDACC__
template <class Use, int M, int N, int K, class Element, class Layout>
__device__ void fill_fragment(fragment<Use, M, N, K, Element, Layout> &tile,
                              typename detail::Format<Element>::Stored value) {
  constexpr int Bits = detail::Format<Element>::Bits;
  if constexpr (Bits < 8) {
    tile.x[0] = (value & ((1u << Bits) - 1)) * (~0u / ((1u << Bits) - 1));
  } else {
#pragma unroll
    for (int i = 0; i < fragment<Use, M, N, K, Element, Layout>::num_elements; ++i)
      tile.x[i] = value;
  }
}

CU2CL_PATTERN(pure, "cu2cl_to_tf32($0)") float __float_to_tf32(float);
#endif

} // namespace wmma
} // namespace nvcuda

// Warp matrix functions. They are declared so that a kernel that calls one is refused by name.
#pragma once

#include "cuda_bf16.h"
#include "cuda_fp16.h"

namespace nvcuda {
namespace wmma {

struct row_major;
struct col_major;
struct matrix_a;
struct matrix_b;
struct accumulator;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32 {};
} // namespace precision

template <class Element> struct storage_of {
  typedef Element type;
};
template <> struct storage_of<precision::tf32> {
  typedef float type;
};

template <class Use, int Rows, int Columns, int Depth, class Element, class Layout = void>
struct fragment {
  typedef Element element_type;
  typedef typename storage_of<Element>::type storage_element_type;
  enum { num_elements = Rows * Columns / 32, num_storage_elements = num_elements };
  storage_element_type x[num_elements];
};

#ifdef __CUDACC__
#define CU2CL_DEFINE(Result, Name)                                                                 \
  template <class... Arguments>                                                                    \
  __attribute__((annotate("cu2cl:refuse:wmma::" #Name " needs tensor cores, which OpenCL C "       \
                          "cannot reach; use a tiled matrix product"))) __device__ Result          \
  Name(Arguments &&...);
CU2CL_DEFINE(void, fill_fragment)
CU2CL_DEFINE(void, load_matrix_sync)
CU2CL_DEFINE(void, store_matrix_sync)
CU2CL_DEFINE(void, mma_sync)
CU2CL_DEFINE(float, __float_to_tf32)
#undef CU2CL_DEFINE
#endif

} // namespace wmma
} // namespace nvcuda

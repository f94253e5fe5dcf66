// Warp matrix functions. Fragments have the layouts that they have on Ampere, since programs count
// on them, and are multiplied in the pieces that mma.sync takes.
#pragma once

#include "cuda_bf16.h"
#include "cuda_fp16.h"

#include <type_traits>

namespace nvcuda {
namespace wmma {

struct row_major;
struct col_major;
struct matrix_a;
struct matrix_b;
struct accumulator;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
} // namespace precision

namespace experimental {
namespace precision {
struct u4;
struct s4;
struct b1;
} // namespace precision
enum bmmaBitOp { bmmaBitOpXOR = 1, bmmaBitOpAND = 2 };
enum bmmaAccumulateOp { bmmaAccumulateOpPOPC = 1 };
} // namespace experimental

} // namespace wmma
} // namespace nvcuda

#include "cu2cl/wmma/fragment.h"

#ifdef __CUDACC__
#include "cu2cl/wmma/memory.h"
#include "cu2cl/wmma/products.h"
#endif

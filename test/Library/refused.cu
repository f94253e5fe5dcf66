// What OpenCL cannot do is refused by name, at the user's call.
// RUN: not cu2cl --no-validate %s -o %t.cl 2>&1 | FileCheck %s

#include <cooperative_groups.h>
#include <mma.h>

namespace cg = cooperative_groups;
using namespace nvcuda;

__global__ void member() {
  // CHECK-DAG: refused.cu:[[#@LINE+1]]:{{.*}}grid-wide synchronisation
  cg::this_grid().sync();
}

__global__ void function() {
  cg::grid_group Grid = cg::this_grid();
  // CHECK-DAG: refused.cu:[[#@LINE+1]]:{{.*}}grid-wide synchronisation
  cg::sync(Grid);
}

__global__ void tensor(const half *Matrix) {
  wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> Tile;
  // CHECK-DAG: refused.cu:[[#@LINE+1]]:{{.*}}wmma::load_matrix_sync needs tensor cores
  wmma::load_matrix_sync(Tile, Matrix, 16);
}

// A pointer that arrives inside a copied struct leads to memory that no argument names.
// RUN: cu2cl-nvcc %s -o %t && env CU2CL_MEMORY=coarse %t
// RUN: cu2cl --no-validate --emit manifest %s | FileCheck %s

struct View {
  int *cell;
  int value;
};

// CHECK: "stored_pointers": true
__global__ void copies(const View *views) {
  View view = views[threadIdx.x];
  *view.cell = view.value;
}

// CHECK: "stored_pointers": false
__global__ void readsANumber(View *views) { ++views->value; }

int main() {
  View view = {nullptr, 41}, *views;
  cudaMallocManaged(&view.cell, sizeof(int));
  *view.cell = 0;
  cudaMalloc(&views, sizeof view);
  cudaMemcpy(views, &view, sizeof view, cudaMemcpyHostToDevice);
  readsANumber<<<1, 1>>>(views);
  copies<<<1, 1>>>(views);
  return cudaDeviceSynchronize() || *view.cell != 42;
}

// The manifest says what each kernel needs of a device, and which line asks for it.
//
// RUN: cu2cl --no-validate --images %s --emit manifest | tr -d ' \n"' \
// RUN:   | grep -o 'requirements:[^]]*]' | sed 's/file:requirements.cu,//g' | FileCheck %s

// CHECK: requirements:[]
__global__ void plain(float *out) { *out = 1; }

__device__ float third(float value) {
  // CHECK-NEXT: requirements:[{needs:fp64,line:[[#@LINE+1]]}]
  return value / 3.0;
}
__global__ void precise(float *out) { *out = third(*out); }

__global__ void indirect(int **rows, unsigned long long *total) {
  // CHECK-NEXT: requirements:[{needs:svm,line:[[#@LINE+1]]},
  int value = *rows[0];
  // CHECK-SAME: {needs:int64_atomics,line:[[#@LINE+1]]}]
  atomicAdd(total, value);
}

__constant__ int table[8];

__global__ void tiled(int *out) {
  __shared__ int flag;
  // CHECK-NEXT: requirements:[{needs:local_memory,amount:1028,line:[[#@LINE+2]]},
  // CHECK-SAME: {needs:constant_memory,amount:32,line:[[#@LINE-5]]},
  __shared__ int tile[256];
  flag = tile[threadIdx.x] = table[0];
  *out = flag + tile[0];
}

void launch(int *out, int threads) {
  dim3 block(16, 16), changed(1024);
  changed.x = threads;
  tiled<<<1, 64>>>(out);
  tiled<<<1, changed>>>(out);
  // CHECK-SAME: {needs:work_group_size,amount:256,line:[[#@LINE+1]]}]
  tiled<<<block.x, block>>>(out);
}

// CHECK-NEXT: requirements:[{needs:images,line:[[#@LINE+3]]},
// CHECK-SAME: {needs:3d_image_writes,line:[[#@LINE+2]]},
// CHECK-SAME: {needs:work_group_size,amount:128,line:[[#@LINE+1]]}]
__global__ void __launch_bounds__(128) fill(cudaSurfaceObject_t volume) {
  surf3Dwrite(1, volume, 0, 0, 0);
}

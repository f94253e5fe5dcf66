// assert, traps and an exhausted heap make the launch fail, and say why.
// RUN: cu2cl-nvcc %s -o %t
// RUN: %t 0 2>&1 | FileCheck %s --check-prefix=NONE
// RUN: %t 1 2>&1 | FileCheck %s --check-prefix=ASSERT
// RUN: %t 2 2>&1 | FileCheck %s --check-prefix=TRAP
// RUN: %t 3 2>&1 | FileCheck %s --check-prefix=TRAP
// RUN: %t 4 2>&1 | FileCheck %s --check-prefix=TRAP
// RUN: %t 5 2>&1 | FileCheck %s --check-prefix=HEAP

// NONE: result: cudaSuccess
// TRAP: result: cudaErrorLaunchFailure
// HEAP: the device heap of {{[0-9]+}} bytes has no room for 1048576 more
// HEAP-NOT: device heap of {{[0-9]+}} bytes has no room
// HEAP: result: cudaError

__global__ void fail(int how) {
  // ASSERT: failure.cu:[[@LINE+2]]: void fail(int): block: [1,0,0], thread: [2,1,0] Assertion `how != 1 || blockIdx.x * threadIdx.x * threadIdx.y % 4 != 2` failed.
  // ASSERT: result: cudaErrorAssert
  assert(how != 1 || blockIdx.x * threadIdx.x * threadIdx.y % 4 != 2);
  if (how == 2)
    __trap();
  if (how == 3)
    __brkpt();
  if (how == 4)
    __builtin_trap();
  for (int i = 0; how == 5 && i < 4; ++i)
    memset(new char[1 << 20], 0xff, 1 << 20);
}

int main(int, char **arguments) {
  fail<<<2, dim3(3, 2)>>>(atoi(arguments[1]));
  printf("result: %s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}

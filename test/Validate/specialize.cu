// The output of --specialize builds only with its macro, so validation and SPIR-V supply one.

// RUN: cu2cl %s --specialize window:size=SIZE --require-device -o %t.cl
// RUN: not cu2cl check %t.cl 2>&1 | FileCheck %s --check-prefix=UNDEFINED
// UNDEFINED: build with -D SIZE=VALUE

// RUN: not cu2cl %s --specialize window:size=SIZE -D SIZE=-1 -o %t.cl 2>&1 | FileCheck %s --check-prefix=NEGATIVE
// NEGATIVE: it was built with -DSIZE=-1; pass -D to try another value

// RUN: not cu2cl %s --specialize window:size=SIZE --emit spirv -o %t.spv 2>&1 | FileCheck %s --check-prefix=NEEDED
// NEEDED: --specialize needs -D SIZE=VALUE

// RUN: cu2cl %s --specialize window:size=SIZE -D SIZE=77 --emit spirv --no-validate -o %t.spv
// RUN: spirv-val %t.spv && spirv-dis %t.spv | FileCheck %s --check-prefix=MODULE
// MODULE: OpConstant {{.*}} 77{{$}}

__global__ void window(int *out, int size) {
  int values[size];
  for (int i = 0; i < size; ++i)
    values[i] = out[i];
  *out = values[out[1] % size];
}

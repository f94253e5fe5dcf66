// A crash says where in the CUDA source it happened and how to report it, and writes nothing.
// RUN: rm -f %t.cl && not --crash cu2cl %s -o %t.cl 2>&1 | FileCheck %s
// RUN: test ! -e %t.cl

// CHECK: cu2cl: internal error
// CHECK: Please report it
// CHECK: internal-error.cu:[[@LINE+1]]:
#pragma clang __debug parser_crash

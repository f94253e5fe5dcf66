// Only global pointers lose their note, and nothing else in the PTX changes.
// RUN: clang++ -std=c++17 %s %{src}/lib/Runtime/Quirks/PlainAddresses.cpp -o %t
// RUN: %t | FileCheck %s --match-full-lines

#include "../../lib/Runtime/Quirks/PlainAddresses.h"

#include <cstdio>

int main() {
  std::string Ptx = ".entry blur(\n"
                    "\t.param .u64 .ptr .global .align 4 blur_param_0,\n"
                    "\t.param .u64 .ptr .shared .align 16 blur_param_1,\n"
                    "\t.param .u64 .ptr .const .align 4 blur_param_2,\n"
                    "\t.param .u64 blur_param_3,\n"
                    "\t.param .u64 .ptr .global .align 16 blur_param_4\n"
                    ")\n";
  std::set<std::string> Names = cu2cl::runtime::passAddressesAsNumbers(Ptx);
  std::printf("%s", Ptx.c_str());
  for (size_t Index = 0; Index < 5; ++Index)
    std::printf("%zu", Names.count(cu2cl::runtime::ptxParameterName("blur", Index)));
}

// CHECK:      .entry blur(
// CHECK-NEXT: .param .u64 blur_param_0,
// CHECK-NEXT: .param .u64 .ptr .shared .align 16 blur_param_1,
// CHECK-NEXT: .param .u64 .ptr .const .align 4 blur_param_2,
// CHECK-NEXT: .param .u64 blur_param_3,
// CHECK-NEXT: .param .u64 blur_param_4
// CHECK-NEXT: )
// CHECK-NEXT: 10001

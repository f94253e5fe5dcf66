// What a kernel that fails stores in its `status` parameter.

#ifndef CU2CL_ABI_STATUS_H
#define CU2CL_ABI_STATUS_H

#include <cstdint>

namespace cu2cl::abi {

enum class Status : uint32_t {
  Success = 0,
  Assertion = 1,
  Trap = 2,
  HeapExhausted = 3,
  RecursionTooDeep = 4,
  BadFunctionPointer = 5,
};

} // namespace cu2cl::abi

#endif

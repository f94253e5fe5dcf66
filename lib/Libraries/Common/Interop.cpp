#include "Interop.h"

namespace cu2cl::libraries {

size_t offsetInBuffer(const void *Address) {
  size_t Offset = 0;
  check(cu2clGetBuffer(nullptr, &Offset, Address));
  return Offset;
}

} // namespace cu2cl::libraries

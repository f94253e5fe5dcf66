// What a struct's declaration needs so that OpenCL C lays it out as CUDA did.

#ifndef CU2CL_LIB_EMIT_LAYOUT_H
#define CU2CL_LIB_EMIT_LAYOUT_H

#include "cu2cl/IR/Type.h"

namespace cu2cl::emit {

struct Layout {
  explicit Layout(const ir::Record &Rec);

  /// Members share bytes, so the record is a union of one struct for each.
  bool Overlapping = false;
  /// A union whose first member covers all its bytes.
  bool Filled = false;
  bool Packed = false;
  bool Aligned = false;
  /// Bytes of explicit padding before each field, and after the last.
  std::vector<uint64_t> Padding;
  uint64_t TailPadding = 0;
};

} // namespace cu2cl::emit

#endif

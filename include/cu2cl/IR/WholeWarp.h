// The trait of the warp operations that PTX calls `.aligned`.

#ifndef CU2CL_IR_WHOLEWARP_H
#define CU2CL_IR_WHOLEWARP_H

#include "cu2cl/IR/Builtin.h"

namespace cu2cl::ir {

/// It has no mask: it waits for all living lanes, and they all come to this copy of it. A row has
/// the trait if its pattern starts with `$whole`.
constexpr uint16_t AwaitsWholeWarp = 0x8000;

} // namespace cu2cl::ir

#endif

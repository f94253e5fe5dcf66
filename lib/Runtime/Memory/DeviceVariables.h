// Gives `__device__`, `__constant__` and `__managed__` variables memory on a device.

#ifndef CU2CL_RUNTIME_MEMORY_DEVICEVARIABLES_H
#define CU2CL_RUNTIME_MEMORY_DEVICEVARIABLES_H

#include "Program/Module.h"

namespace cu2cl::runtime {

/// The variable's memory, which the first call allocates and initialises.
Allocation &variableMemory(Context &Owner, Variable &Target);

} // namespace cu2cl::runtime

#endif

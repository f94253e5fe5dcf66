// Gives a `__managed__` variable one address, for the host and for kernels.
//
// Where kernels cannot reach the host's variable, its value moves to shared memory. That needs host
// code that asks for the address at each use, as cu2cl-nvcc's does. Otherwise kernels get a mirror.

#ifndef CU2CL_RUNTIME_MEMORY_MANAGEDVARIABLES_H
#define CU2CL_RUNTIME_MEMORY_MANAGEDVARIABLES_H

#include "Allocation.h"

namespace cu2cl::runtime {

/// Where host code looks first. `HostAsks` is false if some code has the host's variable built in.
AddressSlot &slotOfManagedVariable(const void *Host, bool HostAsks = true);

/// Where the variable is, given the host's. The first context to ask becomes its home.
Allocation &placeManagedVariable(Context &User, Allocation &OnHost);
void placeManagedVariables(Context &First);

/// Where the host can use the variable now. This may start a device, or wait for one.
void *claimManagedVariable(const void *Host);

/// Moves them back to the host's variables.
void evictManagedVariables(Context &Doomed);

} // namespace cu2cl::runtime

#endif

// Builds a small program's kernels when a GPU is first used. Programs time their first launch,
// which in CUDA includes no compilation.

#ifndef CU2CL_RUNTIME_PROGRAM_PRELOAD_H
#define CU2CL_RUNTIME_PROGRAM_PRELOAD_H

namespace cu2cl::runtime {

class Context;

/// Never fails: what does not build is reported if it is launched.
void preloadModules(Context &Owner);

} // namespace cu2cl::runtime

#endif

// This folder comes before the installed Thrust on the include path. It replaces the files of the
// CUDA system that would need NVIDIA's CUB, and adds to some others what later releases have.
#pragma once

// Opened here first, so that an error knows a missing name for a gap of ours.
namespace thrust {}

#include_next <thrust/detail/config/compiler.h>

#include <thrust/version.h>

#if THRUST_MAJOR_VERSION != 1 || THRUST_MINOR_VERSION != 17
#error                                                                                             \
    "cu2cl needs Thrust 1.17 (Debian 12's libthrust-dev), but another comes first on the include path"
#endif

// Migrated code is plain C++ that still launches kernels.
#ifdef CU2CL_MIGRATED
#undef THRUST_DEVICE_COMPILER
#define THRUST_DEVICE_COMPILER THRUST_DEVICE_COMPILER_NVCC
#endif

/* Tells the runtime about kernels and device variables. Clang does this for the CUDA files that it
   compiles; this header is for all other code.

     cu2clModule module = cu2clGetModule("saxpy");
     cu2clSetModuleImage(module, manifest, source);
     cu2clRegisterKernel(module, (const void *)saxpy, "_Z5saxpyifPfS_");
     cudaLaunchKernel((const void *)saxpy, grid, block, args, 0, stream);

   The calls can come in any order, from static initialisers too. None of them starts OpenCL: a
   module is built once a device is in use. Strings are copied. */

#ifndef CU2CL_REGISTRATION_H
#define CU2CL_REGISTRATION_H

#include "../texture_types.h"

CU2CL_BEGIN_C

/* The kernels and variables of one OpenCL C file. */
typedef struct cu2clModule_st *cu2clModule;

/* Returns the module of this name, which is made if it is new. A null name gives a new module. */
cu2clModule cu2clGetModule(const char *name);

/* Gives the module its manifest (see docs/manifest.md) and its OpenCL C. Only the first call
   counts. If the manifest is bad, each use of the module says so and fails. */
void cu2clSetModuleImage(cu2clModule module, const char *manifest, const char *source);

/* Makes a module of an embedded image, which docs/manifest.md describes too. */
cu2clModule cu2clLoadImage(const void *image);

/* `handle` is any address that stands for the kernel in cudaLaunchKernel and its kin. `symbol` is
   the `symbol` of a kernel in the manifest, or else its `name`. */
void cu2clRegisterKernel(cu2clModule module, const void *handle, const char *symbol);

/* `hostVariable` stands for the variable in cudaMemcpyToSymbol and its kin. `symbol` is the
   `symbol` of a variable in the manifest, or else its `name`. If the variable is managed,
   `hostVariable` must have its size: it gets the initial value, and the host reads and writes it
   directly. Texture and surface references are registered in the same way. */
void cu2clRegisterVariable(cu2clModule module, const void *hostVariable, const char *symbol);

CU2CL_END_C

#endif

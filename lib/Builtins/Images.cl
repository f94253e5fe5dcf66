// What --images needs.

//@ CU2CL_3D_WRITES
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable

//@ cu2cl_is_texel
// Whether tex1Dfetch may read there. Some drivers give zero outside an image by themselves.
#if ON(nvidia)
#define cu2cl_is_texel(image, x) true
#elif ON(cpu) && defined(POCL_DEVICE_ADDRESS_BITS)
#define cu2cl_is_texel(image, x) true
#else
#define cu2cl_is_texel(image, x) ((uint)(x) < get_image_width(image))
#endif

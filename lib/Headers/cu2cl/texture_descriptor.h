/* What a texture or surface object points to. The runtime writes it; kernels sample it in software.
 */

#ifndef CU2CL_TEXTURE_DESCRIPTOR_H
#define CU2CL_TEXTURE_DESCRIPTOR_H

#include "../host_defines.h"

/* The element (x, y, z) is at data + z * slicePitch + y * rowPitch + x * channels * channelBits
   / 8. In a layered array z is the layer, and in a cubemap 6 * layer + face. What most fetches
   need comes first, so that two vector loads read it. */
typedef struct CU2CL_CUDA_ATTRIBUTE(annotate("cu2cl:texture")) __attribute__((aligned(16)))
cu2cl_texture {
  char *data;
  int width; /* In elements, and at least 1, as are height and depth. */
  /* 256 * channels + channelBits + filterMode if every address mode is clamp, and otherwise 0. */
  int clampedFormat;
  int height;
  unsigned rowPitch; /* In bytes. It can be 0 if there is one row. */
  /* Turns a coordinate into texels: the size if coordinates are normalized, and otherwise 1. */
  float scale[3];
  int depth; /* Counts every z. */
  unsigned long long slicePitch;
  int filterMode;
  int channels;    /* 1, 2 or 4. */
  int channelBits; /* 8, 16 or 32. */
  int channelKind; /* A cudaChannelFormatKind. */
  int readMode;    /* cudaReadModeNormalizedFloat only for 8-bit and 16-bit integers. */
  /* Wrap and mirror only with normalized coordinates: else they became clamp. */
  int addressMode[3];
  float borderColor[4];
} cu2cl_texture;

/* As `clampedFormat`: a cu2cl_mipmap follows this descriptor, and one descriptor for each level
   follows that. This one is of the lowest level that the clamps allow. */
#define CU2CL_HAS_LEVELS (-1)

typedef struct __attribute__((aligned(16))) cu2cl_mipmap {
  float bias, lowest, highest; /* The clamps lie among the levels that there are. */
  int filterMode;
} cu2cl_mipmap;

#endif

/* What a texture or surface object points to. The runtime writes it; kernels sample it in software.
 */

#ifndef CU2CL_TEXTURE_DESCRIPTOR_H
#define CU2CL_TEXTURE_DESCRIPTOR_H

/* The element (x, y, z) is at data + z * slicePitch + y * rowPitch + x * channels * channelBits
   / 8. In a layered array z is the layer, and in a cubemap 6 * layer + face. */
typedef struct __attribute__((aligned(16))) cu2cl_texture {
  char *data;
  unsigned long long rowPitch; /* In bytes. */
  int width, height;           /* In elements, and at least 1. */
  int filterMode;
  /* 256 * channels + channelBits if every address mode is clamp, and otherwise 0. */
  int clampedFormat;
  /* Turns a coordinate into texels: the size if coordinates are normalized, and otherwise 1. */
  float scale[3];
  int depth; /* Counts every z. */
  unsigned long long slicePitch;
  int channels;    /* 1, 2 or 4. */
  int channelBits; /* 8, 16 or 32. */
  int channelKind; /* A cudaChannelFormatKind. */
  int readMode;    /* cudaReadModeNormalizedFloat only for 8-bit and 16-bit integers. */
  /* Wrap and mirror only with normalized coordinates: else they became clamp. */
  int addressMode[3];
  float borderColor[4];
  int unused[3];
} cu2cl_texture;

#endif

/* What a texture or surface object points to. The runtime writes it; kernels sample it in software.
 */

#ifndef CU2CL_TEXTURE_DESCRIPTOR_H
#define CU2CL_TEXTURE_DESCRIPTOR_H

/* The element (x, y, z) is at data + z * slicePitch + y * rowPitch + x * channels * channelBits
   / 8. In a layered array z is the layer, and in a cubemap 6 * layer + face. */
typedef struct cu2cl_texture {
  char *data;
  unsigned long long rowPitch, slicePitch; /* In bytes. */
  int width, height, depth; /* In elements, and at least 1. `depth` counts every z. */
  int channels;             /* 1, 2 or 4. */
  int channelBits;          /* 8, 16 or 32. */
  int channelKind;          /* A cudaChannelFormatKind. */
  int addressMode[3]; /* Wrap and mirror only with normalized coordinates: else they became clamp.
                       */
  int filterMode;
  int readMode; /* cudaReadModeNormalizedFloat only for 8-bit and 16-bit integers. */
  int normalizedCoords;
  float borderColor[4];
} cu2cl_texture;

#endif

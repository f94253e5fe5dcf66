/* cudaCreateChannelDesc<T>. */

#ifndef __CHANNEL_DESCRIPTOR_H__
#define __CHANNEL_DESCRIPTOR_H__

#include "cuda_runtime_api.h"

#ifdef __cplusplus

template <int Channels, int Bits, cudaChannelFormatKind Kind>
inline cudaChannelFormatDesc cu2clChannelDesc() {
  cudaChannelFormatDesc desc = {Bits, Channels > 1 ? Bits : 0, Channels > 2 ? Bits : 0,
                                Channels > 3 ? Bits : 0, Kind};
  return desc;
}

template <class T> inline cudaChannelFormatDesc cudaCreateChannelDesc() {
  return cu2clChannelDesc<1, 0, cudaChannelFormatKindNone>();
}

#define CU2CL_CHANNEL(T, channels, kind)                                                           \
  template <> inline cudaChannelFormatDesc cudaCreateChannelDesc<T>() {                            \
    return cu2clChannelDesc<channels, sizeof(T) * 8 / channels, cudaChannelFormatKind##kind>();    \
  }
#define CU2CL_CHANNELS(name, T, kind)                                                              \
  CU2CL_CHANNEL(T, 1, kind)                                                                        \
  CU2CL_CHANNEL(name##1, 1, kind) CU2CL_CHANNEL(name##2, 2, kind) CU2CL_CHANNEL(name##4, 4, kind)

#ifdef __CHAR_UNSIGNED__
CU2CL_CHANNEL(char, 1, Unsigned)
#else
CU2CL_CHANNEL(char, 1, Signed)
#endif
CU2CL_CHANNELS(char, signed char, Signed)
CU2CL_CHANNELS(uchar, unsigned char, Unsigned)
CU2CL_CHANNELS(short, short, Signed)
CU2CL_CHANNELS(ushort, unsigned short, Unsigned)
CU2CL_CHANNELS(int, int, Signed)
CU2CL_CHANNELS(uint, unsigned int, Unsigned)
CU2CL_CHANNELS(float, float, Float)

#undef CU2CL_CHANNELS
#undef CU2CL_CHANNEL

#define CU2CL_HALF_CHANNELS(name, channels)                                                        \
  inline cudaChannelFormatDesc name() {                                                            \
    return cu2clChannelDesc<channels, 16, cudaChannelFormatKindFloat>();                           \
  }
CU2CL_HALF_CHANNELS(cudaCreateChannelDescHalf, 1)
CU2CL_HALF_CHANNELS(cudaCreateChannelDescHalf1, 1)
CU2CL_HALF_CHANNELS(cudaCreateChannelDescHalf2, 2)
CU2CL_HALF_CHANNELS(cudaCreateChannelDescHalf4, 4)
#undef CU2CL_HALF_CHANNELS

#endif
#endif

// Reads one texel of a texture, and converts it from the format that it is stored in.
#pragma once

#include "texture_descriptor.h"

namespace cu2cl {

typedef const cu2cl_texture *Texture;

// A texel is a number, or a vector of 1, 2 or 4.
template <class Texel, class = void> struct ChannelsOf {
  typedef Texel Type;
  static constexpr bool IsVector = false, AreFloats = std::is_same<Type, float>::value;
  static constexpr int Count = 1;
};
template <class Texel> struct ChannelsOf<Texel, decltype((void)Texel::x)> {
  typedef decltype(Texel::x) Type;
  static constexpr bool IsVector = true, AreFloats = std::is_same<Type, float>::value;
  static constexpr int Count = sizeof(Texel) / sizeof(Type);
};

CU2CL_PATTERN(pure, "cu2cl_f16_to_float($0)") float halfChannel(unsigned short Bits);

// Level / Highest, correctly rounded, in fewer steps than a division takes.
inline __device__ float normalizeChannel(float Level, float Highest, float Inverse) {
  float Estimate = Level * Inverse;
  return fmaxf(fmaf(fmaf(-Estimate, Highest, Level), Inverse, Estimate), -1.0f);
}

// One channel as the 32 bits that texture hardware returns. A null Element is the border.
inline __device__ int channelWord(Texture Image, const char *Element, int Channel) {
  if (Channel >= Image->channels)
    return 0;
  if (!Element)
    return __float_as_int(Image->borderColor[Channel]);
  if (Image->channelBits == 32)
    return ((const int *)Element)[Channel];
  bool IsByte = Image->channelBits == 8,
       IsSigned = Image->channelKind == cudaChannelFormatKindSigned;
  int Level = IsByte ? ((const unsigned char *)Element)[Channel]
                     : ((const unsigned short *)Element)[Channel];
  if (Image->channelKind == cudaChannelFormatKindFloat)
    return __float_as_int(halfChannel(Level));
  if (IsSigned)
    Level = IsByte ? (signed char)Level : (short)Level;
  if (Image->readMode == cudaReadModeElementType)
    return Level;
  float Inverse =
      IsByte ? (IsSigned ? 1.0f / 127 : 1.0f / 255) : (IsSigned ? 1.0f / 32767 : 1.0f / 65535);
  return __float_as_int(normalizeChannel(Level, (IsByte ? 255 : 65535) >> IsSigned, Inverse));
}

template <class Number> __device__ Number numberOfWord(int Word) {
  if constexpr (std::is_same<Number, float>::value)
    return __int_as_float(Word);
  else
    return (Number)Word;
}

template <class Texel> __device__ Texel convertTexel(Texture Image, const char *Element) {
  typedef ChannelsOf<Texel> Channels;
  typedef typename Channels::Type Number;
  static_assert(std::is_arithmetic<Number>::value && sizeof(Number) <= 4 && Channels::Count != 3,
                "a texel has 1, 2 or 4 channels of at most 32 bits");
  Texel Result;
  if constexpr (Channels::IsVector)
    Result.x = numberOfWord<Number>(channelWord(Image, Element, 0));
  else
    Result = numberOfWord<Number>(channelWord(Image, Element, 0));
  if constexpr (Channels::Count > 1)
    Result.y = numberOfWord<Number>(channelWord(Image, Element, 1));
  if constexpr (Channels::Count > 2) {
    Result.z = numberOfWord<Number>(channelWord(Image, Element, 2));
    Result.w = numberOfWord<Number>(channelWord(Image, Element, 3));
  }
  return Result;
}

inline __device__ const char *rowOf(Texture Image, unsigned Row, unsigned Slice) {
  return Image->data + Slice * Image->slicePitch + (size_t)Row * Image->rowPitch;
}

// A negative index is the border.
template <class Texel> __device__ Texel readTexel(Texture Image, int Column, int Row, int Slice) {
  typedef ChannelsOf<Texel> Channels;
  const char *Line = rowOf(Image, Row, Slice);
  int Count = Image->channels, Bits = Image->channelBits;
  bool IsInside = (Column | Row | Slice) >= 0;
  if (IsInside & (Count == Channels::Count) & (Bits == 8 * sizeof(typename Channels::Type)))
    return ((const Texel *)Line)[Column];
  return convertTexel<Texel>(Image,
                             IsInside ? Line + (size_t)Column * (Count * Bits / 8) : nullptr);
}

} // namespace cu2cl

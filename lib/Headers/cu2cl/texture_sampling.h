// Samples a texture in software, by the formulas of CUDA's programming guide.
#pragma once

#include "texture_descriptor.h"

namespace cu2cl {

typedef const cu2cl_texture *Texture;

// A texel is a number, or a vector of 1, 2 or 4.
template <class Texel, class = void> struct ChannelsOf {
  typedef Texel Type;
  static constexpr bool IsVector = false;
  static constexpr int Count = 1;
};
template <class Texel> struct ChannelsOf<Texel, decltype((void)Texel::x)> {
  typedef decltype(Texel::x) Type;
  static constexpr bool IsVector = true;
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

// Whether texels are stored just as they are returned, and clamped. Most are, and the functions
// below have a short form for them, which IsPlain selects.
template <class Texel> __device__ bool holdsPlain(Texture Image) {
  typedef ChannelsOf<Texel> Channels;
  return Image->clampedFormat == 256 * Channels::Count + 8 * int(sizeof(typename Channels::Type));
}

// A negative index is the border.
template <class Texel, bool IsPlain = false>
__device__ Texel readTexel(Texture Image, int Column, int Row, int Slice) {
  typedef ChannelsOf<Texel> Channels;
  const char *Line =
      Image->data + (unsigned)Slice * Image->slicePitch + (unsigned)Row * Image->rowPitch;
  if constexpr (IsPlain) {
    return ((const Texel *)Line)[(unsigned)Column];
  } else {
    int Count = Image->channels, Bits = Image->channelBits;
    bool IsInside = (Column | Row | Slice) >= 0;
    if (IsInside & (Count == Channels::Count) & (Bits == 8 * sizeof(typename Channels::Type)))
      return ((const Texel *)Line)[Column];
    return convertTexel<Texel>(Image,
                               IsInside ? Line + (size_t)Column * (Count * Bits / 8) : nullptr);
  }
}

template <class Texel> __device__ Texel fetchTexel(Texture Image, int Index) {
  bool IsInside = (unsigned)Index < (unsigned)Image->width;
  const Texel *Plain = (const Texel *)Image->data;
  if (IsInside & holdsPlain<Texel>(Image))
    return Plain[(unsigned)Index];
  return IsInside ? readTexel<Texel>(Image, Index, 0, 0) : Texel();
}

// Brings an index into [0, Size), or gives -1 for the border.
template <bool IsPlain> __device__ int addressTexel(int Index, int Size, int Mode) {
  if (IsPlain || Mode == cudaAddressModeClamp || (unsigned)Index < (unsigned)Size)
    return min(max(Index, 0), Size - 1);
  if (Mode == cudaAddressModeBorder)
    return -1;
  int Period = Mode == cudaAddressModeWrap ? Size : 2 * Size;
  Index %= Period;
  if (Index < 0)
    Index += Period;
  return Index < Size ? Index : Period - 1 - Index;
}

// The two texels around a coordinate, and the second one's weight. That has 8 bits, as the fraction
// of a float just above 32768 has.
struct TexelSpan {
  int First, Second;
  float Weight;
};

template <bool IsPlain = false>
__device__ TexelSpan spanTexels(float Coordinate, int Size, int Mode) {
  int Fixed = __float2int_rd(Coordinate * 256 - 127.5f);
  return {addressTexel<IsPlain>(Fixed >> 8, Size, Mode),
          addressTexel<IsPlain>((Fixed >> 8) + 1, Size, Mode),
          __int_as_float((Fixed & 255) | 0x47000000) - 32768};
}

template <class Texel> __device__ Texel blend(Texel First, Texel Second, float Weight) {
  if constexpr (!ChannelsOf<Texel>::IsVector) {
    return Weight == 0 ? First : First + Weight * (Second - First);
  } else {
    First.x = blend(First.x, Second.x, Weight);
    if constexpr (ChannelsOf<Texel>::Count > 1)
      First.y = blend(First.y, Second.y, Weight);
    if constexpr (ChannelsOf<Texel>::Count > 2) {
      First.z = blend(First.z, Second.z, Weight);
      First.w = blend(First.w, Second.w, Weight);
    }
    return First;
  }
}

template <class Texel, bool IsPlain>
__device__ Texel filterRow(Texture Image, TexelSpan Across, int Row, int Slice) {
  return blend(readTexel<Texel, IsPlain>(Image, Across.First, Row, Slice),
               readTexel<Texel, IsPlain>(Image, Across.Second, Row, Slice), Across.Weight);
}

template <class Texel, bool IsPlain>
__device__ Texel filterSlice(Texture Image, TexelSpan Across, TexelSpan Down, int Slice) {
  return blend(filterRow<Texel, IsPlain>(Image, Across, Down.First, Slice),
               filterRow<Texel, IsPlain>(Image, Across, Down.Second, Slice), Down.Weight);
}

// The first Axes coordinates count, in texels. With fewer than three, Slice is the third index.
template <class Texel, int Axes, bool IsPlain>
__device__ Texel sampleAs(Texture Image, float Across, float Down, float Deep, int Slice) {
  int Width = Image->width, Height = Image->height, Depth = Image->depth;
  const int *Modes = Image->addressMode;
  if constexpr (std::is_same<typename ChannelsOf<Texel>::Type, float>::value) {
    if (Image->filterMode == cudaFilterModeLinear) {
      TexelSpan Columns = spanTexels<IsPlain>(Across, Width, Modes[0]);
      if constexpr (Axes == 1) {
        return filterRow<Texel, IsPlain>(Image, Columns, 0, Slice);
      } else if constexpr (Axes == 2) {
        return filterSlice<Texel, IsPlain>(Image, Columns,
                                           spanTexels<IsPlain>(Down, Height, Modes[1]), Slice);
      } else {
        TexelSpan Rows = spanTexels<IsPlain>(Down, Height, Modes[1]),
                  Slices = spanTexels<IsPlain>(Deep, Depth, Modes[2]);
        return blend(filterSlice<Texel, IsPlain>(Image, Columns, Rows, Slices.First),
                     filterSlice<Texel, IsPlain>(Image, Columns, Rows, Slices.Second),
                     Slices.Weight);
      }
    }
  }
  int Row = 0;
  if constexpr (Axes > 1)
    Row = addressTexel<IsPlain>(__float2int_rd(Down), Height, Modes[1]);
  if constexpr (Axes > 2)
    Slice = addressTexel<IsPlain>(__float2int_rd(Deep), Depth, Modes[2]);
  return readTexel<Texel, IsPlain>(
      Image, addressTexel<IsPlain>(__float2int_rd(Across), Width, Modes[0]), Row, Slice);
}

template <class Texel, int Axes>
__device__ Texel sampleTexels(Texture Image, float Across, float Down, float Deep, int Slice) {
  return holdsPlain<Texel>(Image) ? sampleAs<Texel, Axes, true>(Image, Across, Down, Deep, Slice)
                                  : sampleAs<Texel, Axes, false>(Image, Across, Down, Deep, Slice);
}

// The direction's longest component picks a face. Filtering stops at the face's edge.
template <class Texel> __device__ Texel sampleCubemap(Texture Image, float3 Ray, int Layer) {
  float Longest = fmaxf(fmaxf(fabsf(Ray.x), fabsf(Ray.y)), fabsf(Ray.z)), Across, Down = -Ray.y;
  int Face;
  if (fabsf(Ray.z) == Longest) {
    Face = 4 + (Ray.z < 0);
    Across = Ray.z < 0 ? -Ray.x : Ray.x;
  } else if (fabsf(Ray.y) == Longest) {
    Face = 2 + (Ray.y < 0);
    Across = Ray.x;
    Down = Ray.y < 0 ? -Ray.z : Ray.z;
  } else {
    Face = Ray.x < 0;
    Across = Ray.x < 0 ? Ray.z : -Ray.z;
  }
  float Size = Image->width;
  Across = fminf(fmaxf((Across / Longest + 1) * 0.5f * Size, 0.5f), Size - 0.5f);
  Down = fminf(fmaxf((Down / Longest + 1) * 0.5f * Size, 0.5f), Size - 0.5f);
  return sampleTexels<Texel, 2>(Image, Across, Down, 0,
                                6 * min(max(Layer, 0), Image->depth / 6 - 1) + Face);
}

// One channel of the four texels that a linear filter would blend.
template <class Quad>
__device__ Quad gatherTexels(Texture Image, float Across, float Down, int Channel) {
  TexelSpan Columns = spanTexels(Across * Image->scale[0], Image->width, Image->addressMode[0]);
  TexelSpan Rows = spanTexels(Down * Image->scale[1], Image->height, Image->addressMode[1]);
  auto Read = [=](int Column, int Row) {
    const char *Element =
        Image->data + Row * Image->rowPitch + Column * (Image->channels * Image->channelBits / 8);
    return numberOfWord<decltype(Quad::x)>(
        channelWord(Image, (Column | Row) < 0 ? nullptr : Element, Channel));
  };
  return {Read(Columns.First, Rows.Second), Read(Columns.Second, Rows.Second),
          Read(Columns.Second, Rows.First), Read(Columns.First, Rows.First)};
}

} // namespace cu2cl

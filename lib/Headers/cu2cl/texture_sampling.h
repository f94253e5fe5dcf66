// Samples a texture in software, by the formulas of CUDA's programming guide.
#pragma once

#include "texture_texels.h"

namespace cu2cl {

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

// How far a coordinate is from the first texel's centre, in 256ths of a texel.
inline __device__ int fixedPoint(float Coordinate) {
  return __float2int_rd(Coordinate * 256 - 127.5f);
}

// The fraction of a float just above 32768 has 8 bits too.
inline __device__ float fractionOf(int Fixed) {
  return __int_as_float((Fixed & 255) | 0x47000000) - 32768;
}

// Brings an index into [0, Size), or gives -1 for the border.
inline __device__ int addressTexel(int Index, int Size, int Mode) {
  if (Mode == cudaAddressModeClamp || (unsigned)Index < (unsigned)Size)
    return min(max(Index, 0), Size - 1);
  if (Mode == cudaAddressModeBorder)
    return -1;
  int Period = Mode == cudaAddressModeWrap ? Size : 2 * Size;
  Index %= Period;
  if (Index < 0)
    Index += Period;
  return Index < Size ? Index : Period - 1 - Index;
}

// The two texels around a coordinate, and the second one's weight.
struct TexelSpan {
  int First, Second;
  float Weight;
};

inline __device__ TexelSpan spanTexels(float Coordinate, int Size, int Mode) {
  int Fixed = fixedPoint(Coordinate);
  return {addressTexel(Fixed >> 8, Size, Mode), addressTexel((Fixed >> 8) + 1, Size, Mode),
          fractionOf(Fixed)};
}

template <class Texel>
__device__ Texel filterRow(Texture Image, TexelSpan Across, int Row, int Slice) {
  return blend(readTexel<Texel>(Image, Across.First, Row, Slice),
               readTexel<Texel>(Image, Across.Second, Row, Slice), Across.Weight);
}

template <class Texel>
__device__ Texel filterSlice(Texture Image, TexelSpan Across, TexelSpan Down, int Slice) {
  return blend(filterRow<Texel>(Image, Across, Down.First, Slice),
               filterRow<Texel>(Image, Across, Down.Second, Slice), Down.Weight);
}

// The first Axes coordinates count, in texels. With fewer than three, Slice is the third index.
template <class Texel, int Axes>
__device__ Texel sampleAny(Texture Image, float Across, float Down, float Deep, int Slice) {
  int Width = Image->width, Height = Image->height, Depth = Image->depth;
  const int *Modes = Image->addressMode;
  if constexpr (ChannelsOf<Texel>::AreFloats) {
    if (Image->filterMode == cudaFilterModeLinear) {
      TexelSpan Columns = spanTexels(Across, Width, Modes[0]);
      if constexpr (Axes == 1) {
        return filterRow<Texel>(Image, Columns, 0, Slice);
      } else if constexpr (Axes == 2) {
        return filterSlice<Texel>(Image, Columns, spanTexels(Down, Height, Modes[1]), Slice);
      } else {
        TexelSpan Rows = spanTexels(Down, Height, Modes[1]),
                  Slices = spanTexels(Deep, Depth, Modes[2]);
        return blend(filterSlice<Texel>(Image, Columns, Rows, Slices.First),
                     filterSlice<Texel>(Image, Columns, Rows, Slices.Second), Slices.Weight);
      }
    }
  }
  int Row = 0;
  if constexpr (Axes > 1)
    Row = addressTexel(__float2int_rd(Down), Height, Modes[1]);
  if constexpr (Axes > 2)
    Slice = addressTexel(__float2int_rd(Deep), Depth, Modes[2]);
  return readTexel<Texel>(Image, addressTexel(__float2int_rd(Across), Width, Modes[0]), Row, Slice);
}

// Whether texels are stored just as they are returned, and clamped. Most are, so the functions
// below are a short form of sampleAny for them.
template <class Texel> __device__ bool holdsPlain(Texture Image, cudaTextureFilterMode Filter) {
  typedef ChannelsOf<Texel> Channels;
  return Image->clampedFormat ==
         256 * Channels::Count + 8 * int(sizeof(typename Channels::Type)) + Filter;
}

inline __device__ unsigned clampTo(int Value, int Last) { return max(min(Value, Last), 0); }

template <class Texel, int Axes>
__device__ Texel nearestPlain(Texture Image, float Across, float Down, float Deep, int Slice) {
  unsigned Row = 0;
  if constexpr (Axes > 1)
    Row = clampTo(__float2int_rd(Down), Image->height - 1);
  if constexpr (Axes > 2)
    Slice = clampTo(__float2int_rd(Deep), Image->depth - 1);
  const Texel *Line = (const Texel *)rowOf(Image, Row, Slice);
  return Line[clampTo(__float2int_rd(Across), Image->width - 1)];
}

// A texel of weight 0 can lie outside the texture, so it is not read.
template <class Texel, int Axes>
__device__ Texel blendPlain(Texture Image, const Texel *First, float3 Weights) {
  if constexpr (Axes == 1) {
    Texel Left = First[0];
    return Weights.x == 0 ? Left : blend(Left, First[1], Weights.x);
  } else {
    float Weight = Axes == 2 ? Weights.y : Weights.z;
    size_t Step = Weight == 0 ? 0 : Axes == 2 ? Image->rowPitch : Image->slicePitch;
    const Texel *Second = (const Texel *)((const char *)First + Step);
    return blend(blendPlain<Texel, Axes - 1>(Image, First, Weights),
                 blendPlain<Texel, Axes - 1>(Image, Second, Weights), Weight);
  }
}

template <class Texel, int Axes>
__device__ Texel filterPlain(Texture Image, float Across, float Down, float Deep, int Slice) {
  unsigned Column = clampTo(fixedPoint(Across), 256 * Image->width - 256);
  unsigned Row = 0, Layer = 256 * Slice;
  if constexpr (Axes > 1)
    Row = clampTo(fixedPoint(Down), 256 * Image->height - 256);
  if constexpr (Axes > 2)
    Layer = clampTo(fixedPoint(Deep), 256 * Image->depth - 256);
  const Texel *Line = (const Texel *)rowOf(Image, Row / 256, Layer / 256);
  return blendPlain<Texel, Axes>(Image, Line + Column / 256,
                                 {fractionOf(Column), fractionOf(Row), fractionOf(Layer)});
}

template <class Texel, int Axes>
__device__ Texel sampleTexels(Texture Image, float Across, float Down, float Deep, int Slice) {
  if constexpr (ChannelsOf<Texel>::AreFloats)
    if (holdsPlain<Texel>(Image, cudaFilterModeLinear))
      return filterPlain<Texel, Axes>(Image, Across, Down, Deep, Slice);
  if (holdsPlain<Texel>(Image, cudaFilterModePoint))
    return nearestPlain<Texel, Axes>(Image, Across, Down, Deep, Slice);
  return sampleAny<Texel, Axes>(Image, Across, Down, Deep, Slice);
}

template <class Texel> __device__ Texel fetchTexel(Texture Image, int Index) {
  bool IsInside = (unsigned)Index < (unsigned)Image->width;
  const Texel *Plain = (const Texel *)Image->data;
  if (IsInside & holdsPlain<Texel>(Image, cudaFilterModePoint))
    return Plain[(unsigned)Index];
  return IsInside ? readTexel<Texel>(Image, Index, 0, 0) : Texel();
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
        rowOf(Image, Row, 0) + Column * (Image->channels * Image->channelBits / 8);
    return numberOfWord<decltype(Quad::x)>(
        channelWord(Image, (Column | Row) < 0 ? nullptr : Element, Channel));
  };
  return {Read(Columns.First, Rows.Second), Read(Columns.Second, Rows.Second),
          Read(Columns.Second, Rows.First), Read(Columns.First, Rows.First)};
}

} // namespace cu2cl

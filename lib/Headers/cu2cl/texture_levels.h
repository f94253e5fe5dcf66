// Chooses among the levels of a mipmapped texture.
#pragma once

#include "texture_sampling.h"

namespace cu2cl {

// The textures of the two levels around a level of detail, and the coarser one's weight.
struct LevelPair {
  cudaTextureObject_t Fine, Coarse;
  float Weight;
};

inline __device__ Texture finestLevel(cudaTextureObject_t Object) {
  bool HasLevels = ((Texture)Object)->clampedFormat == CU2CL_HAS_LEVELS;
  return (Texture)(Object + (HasLevels ? sizeof(cu2cl_texture) + sizeof(cu2cl_mipmap) : 0));
}

inline __device__ LevelPair chooseLevels(cudaTextureObject_t Object, float Detail) {
  if (((Texture)Object)->clampedFormat != CU2CL_HAS_LEVELS)
    return {Object, Object, 0};
  const cu2cl_mipmap *Levels = (const cu2cl_mipmap *)(Object + sizeof(cu2cl_texture));
  // The hardware counts in 256ths of a level.
  int Fixed =
      __float2int_rd(256 * fminf(fmaxf(Detail + Levels->bias, Levels->lowest), Levels->highest));
  if (Levels->filterMode == cudaFilterModePoint)
    Fixed = (Fixed + 128) & ~255;
  cudaTextureObject_t Fine =
      (cudaTextureObject_t)(Levels + 1) + Fixed / 256 * sizeof(cu2cl_texture);
  return {Fine, Fine + sizeof(cu2cl_texture), fractionOf(Fixed)};
}

template <class Texel, class Fetch>
__device__ Texel sampleLevels(cudaTextureObject_t Object, float Detail, Fetch From) {
  LevelPair Pair = chooseLevels(Object, Detail);
  Texel Fine = From(Pair.Fine);
  if constexpr (ChannelsOf<Texel>::AreFloats)
    if (Pair.Weight != 0)
      return blend(Fine, From(Pair.Coarse), Pair.Weight);
  return Fine;
}

// The square of a step's length, in texels of the finest level.
inline __device__ float squaredStep(Texture Image, float4 Step) {
  float Across = Step.x * Image->width, Down = Step.y * Image->height, Deep = Step.z * Image->depth;
  return Across * Across + Down * Down + Deep * Deep;
}
inline __device__ float squaredStep(Texture Image, float2 Step) {
  return squaredStep(Image, float4{Step.x, Step.y, 0, 0});
}
inline __device__ float squaredStep(Texture Image, float Step) {
  return squaredStep(Image, float4{Step, 0, 0, 0});
}

template <class Slope> __device__ float detailOf(Texture Image, Slope AlongX, Slope AlongY) {
  // To the nearest 256th.
  return 0.5f * log2f(fmaxf(squaredStep(Image, AlongX), squaredStep(Image, AlongY))) + 1.0f / 512;
}

// How far a step of a direction moves on the face that the direction picks, which is 1 wide.
inline __device__ float2 stepOnFace(float3 Ray, float4 Step) {
  bool IsZ = fabsf(Ray.z) >= fmaxf(fabsf(Ray.x), fabsf(Ray.y)),
       IsY = !IsZ && fabsf(Ray.y) >= fabsf(Ray.x);
  float Out = IsZ ? Ray.z : IsY ? Ray.y : Ray.x;
  float Growth = (IsZ ? Step.z : IsY ? Step.y : Step.x) / Out;
  float3 Moved = {Step.x - Ray.x * Growth, Step.y - Ray.y * Growth, Step.z - Ray.z * Growth};
  return {(IsZ || IsY ? Moved.x : Moved.z) / (2 * Out), (IsY ? Moved.z : Moved.y) / (2 * Out)};
}

} // namespace cu2cl

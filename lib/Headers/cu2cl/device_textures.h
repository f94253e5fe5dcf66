// The texture and surface functions, for objects and for the old references.
#pragma once

#include "device_surfaces.h"
#include "texture_levels.h"

namespace cu2cl {

// What a fetch through a reference returns.
template <class Texel, cudaTextureReadMode Mode>
using Fetched = typename std::conditional<
    Mode == cudaReadModeElementType, Texel,
    typename std::conditional<
        !ChannelsOf<Texel>::IsVector, float,
        typename std::conditional<ChannelsOf<Texel>::Count == 1, float1,
                                  typename std::conditional<ChannelsOf<Texel>::Count == 2, float2,
                                                            float4>::type>::type>::type>::type;

char4 quadOf(char), quadOf(signed char);
uchar4 quadOf(unsigned char);
short4 quadOf(short);
ushort4 quadOf(unsigned short);
int4 quadOf(int);
uint4 quadOf(unsigned);
float4 quadOf(float);
template <class Texel> struct QuadOf {
  typedef decltype(quadOf(typename ChannelsOf<Texel>::Type())) Type;
};

} // namespace cu2cl

#define CU2CL_SPREAD(...) __VA_ARGS__
#define CU2CL_ACROSS (x * Image->scale[0])
#define CU2CL_DOWN (y * Image->scale[1])
#define CU2CL_LAYER min(max(layer, 0), Image->depth - 1)

#define CU2CL_DEFINE_AS(Result, Name, Parameters, Arguments, ...)                                  \
  template <class Texel>                                                                           \
  CU2CL_ON_IMAGE(Name)                                                                             \
  Texel Name(cudaTextureObject_t Object, CU2CL_SPREAD Parameters) {                                \
    cu2cl::Texture Image = (cu2cl::Texture)Object;                                                 \
    return __VA_ARGS__;                                                                            \
  }                                                                                                \
  template <class Texel>                                                                           \
  CU2CL_ON_IMAGE(Name)                                                                             \
  void Name(Texel *Out, cudaTextureObject_t Object, CU2CL_SPREAD Parameters) {                     \
    *Out = Name<Texel>(Object, CU2CL_SPREAD Arguments);                                            \
  }                                                                                                \
  template <class Texel, int Kind, cudaTextureReadMode Mode>                                       \
  CU2CL_ON_IMAGE(Name)                                                                             \
  Result Name(const texture<Texel, Kind, Mode> &Reference, CU2CL_SPREAD Parameters) {              \
    return Name<Result>(Reference.cu2cl_object, CU2CL_SPREAD Arguments);                           \
  }
#define CU2CL_FETCHED cu2cl::Fetched<Texel, Mode>
#define CU2CL_DEFINE(...) CU2CL_DEFINE_AS(CU2CL_FETCHED, __VA_ARGS__)

// `Step` turns a gradient into one of the texture's coordinates.
#define CU2CL_DEFINE_LEVELS(Name, Parameters, Arguments, Slope, Step, ...)                         \
  CU2CL_DEFINE(Name, Parameters, Arguments, __VA_ARGS__)                                           \
  template <class Texel>                                                                           \
  __device__ Texel Name##Lod(cudaTextureObject_t Object, CU2CL_SPREAD Parameters, float level) {   \
    return cu2cl::sampleLevels<Texel>(Object, level, [=](cudaTextureObject_t Level) {              \
      return Name<Texel>(Level, CU2CL_SPREAD Arguments);                                           \
    });                                                                                            \
  }                                                                                                \
  template <class Texel>                                                                           \
  __device__ void Name##Lod(Texel *Out, cudaTextureObject_t Object, CU2CL_SPREAD Parameters,       \
                            float level) {                                                         \
    *Out = Name##Lod<Texel>(Object, CU2CL_SPREAD Arguments, level);                                \
  }                                                                                                \
  template <class Texel>                                                                           \
  __device__ Texel Name##Grad(cudaTextureObject_t Object, CU2CL_SPREAD Parameters, Slope dx,       \
                              Slope dy) {                                                          \
    return Name##Lod<Texel>(Object, CU2CL_SPREAD Arguments,                                        \
                            cu2cl::detailOf(cu2cl::finestLevel(Object), Step(dx), Step(dy)));      \
  }                                                                                                \
  template <class Texel>                                                                           \
  __device__ void Name##Grad(Texel *Out, cudaTextureObject_t Object, CU2CL_SPREAD Parameters,      \
                             Slope dx, Slope dy) {                                                 \
    *Out = Name##Grad<Texel>(Object, CU2CL_SPREAD Arguments, dx, dy);                              \
  }
#define CU2CL_ON_FACE(Slope) cu2cl::stepOnFace({x, y, z}, Slope)

CU2CL_DEFINE(tex1Dfetch, (int x), (x), cu2cl::fetchTexel<Texel>(Image, x))
CU2CL_DEFINE_LEVELS(tex1D, (float x), (x), float, ,
                    cu2cl::sampleTexels<Texel, 1>(Image, CU2CL_ACROSS, 0, 0, 0))
CU2CL_DEFINE_LEVELS(tex2D, (float x, float y), (x, y), float2, ,
                    cu2cl::sampleTexels<Texel, 2>(Image, CU2CL_ACROSS, CU2CL_DOWN, 0, 0))
CU2CL_DEFINE_LEVELS(tex3D, (float x, float y, float z), (x, y, z), float4, ,
                    cu2cl::sampleTexels<Texel, 3>(Image, CU2CL_ACROSS, CU2CL_DOWN,
                                                  z * Image->scale[2], 0))
CU2CL_DEFINE_LEVELS(tex1DLayered, (float x, int layer), (x, layer), float, ,
                    cu2cl::sampleTexels<Texel, 1>(Image, CU2CL_ACROSS, 0, 0, CU2CL_LAYER))
CU2CL_DEFINE_LEVELS(tex2DLayered, (float x, float y, int layer), (x, y, layer), float2, ,
                    cu2cl::sampleTexels<Texel, 2>(Image, CU2CL_ACROSS, CU2CL_DOWN, 0, CU2CL_LAYER))
CU2CL_DEFINE_LEVELS(texCubemap, (float x, float y, float z), (x, y, z), float4, CU2CL_ON_FACE,
                    cu2cl::sampleCubemap<Texel>(Image, float3{x, y, z}, 0))
CU2CL_DEFINE_LEVELS(texCubemapLayered, (float x, float y, float z, int layer), (x, y, z, layer),
                    float4, CU2CL_ON_FACE,
                    cu2cl::sampleCubemap<Texel>(Image, float3{x, y, z}, layer))
CU2CL_DEFINE_AS(typename cu2cl::QuadOf<CU2CL_FETCHED>::Type, tex2Dgather,
                (float x, float y, int channel = 0), (x, y, channel),
                cu2cl::gatherTexels<Texel>(Image, x, y, channel))

#undef CU2CL_ON_IMAGE
#undef CU2CL_SPREAD
#undef CU2CL_ACROSS
#undef CU2CL_DOWN
#undef CU2CL_LAYER
#undef CU2CL_ON_FACE
#undef CU2CL_FETCHED
#undef CU2CL_DEFINE
#undef CU2CL_DEFINE_AS
#undef CU2CL_DEFINE_LEVELS

// The OpenCL format and sampler that give what a CUDA texture or surface gives.

#ifndef CU2CL_RUNTIME_MEMORY_IMAGEFORMAT_H
#define CU2CL_RUNTIME_MEMORY_IMAGEFORMAT_H

#include "Device/OpenCL.h"
#include "cu2cl/Abi/ImageUse.h"
#include "cu2cl/texture_descriptor.h"

#include <array>
#include <tuple>

namespace cu2cl::runtime {

/// An image with the same bytes as some rows of device memory.
struct ImageLayout {
  const char *Data;
  abi::ImageShape Shape;
  cl_channel_order Order;
  cl_channel_type ChannelType;
  size_t TexelBytes;
  /// As OpenCL's copies take it: a layer comes after the other coordinates.
  std::array<size_t, 3> Region;
  /// From row to row in memory, through all slices.
  size_t Pitch;

  size_t rowBytes() const { return Region[0] * TexelBytes; }
  size_t rows() const { return Region[1] * Region[2]; }
  bool operator==(const ImageLayout &Other) const {
    auto All = [](const ImageLayout &L) {
      return std::tie(L.Data, L.Shape, L.Order, L.ChannelType, L.Region, L.Pitch);
    };
    return All(*this) == All(Other);
  }
};

using SamplerModes = std::tuple<cl_bool, cl_addressing_mode, cl_filter_mode>;

/// Fails with cudaErrorNotSupported. `Subject` names the texture.
[[noreturn]] void refuseAsImage(const std::string &Subject, const std::string &Why);

/// These refuse what OpenCL lacks. A descriptor of zeros gives one texel.
ImageLayout imageLayoutOf(const cu2cl_texture &Texture, const abi::ImageUse &Use,
                          const std::string &Subject);
SamplerModes samplerModesOf(const cu2cl_texture &Texture, const abi::ImageUse &Use,
                            const std::string &Subject);

/// `Texels` is the buffer of an image that has one, and otherwise null.
Owned<cl_mem> createImage(cl_context Context, const ImageLayout &Layout, cl_mem Texels,
                          cl_int &Status);

} // namespace cu2cl::runtime

#endif

// How a kernel uses an OpenCL image that stands for a texture or a surface.

#ifndef CU2CL_ABI_IMAGEUSE_H
#define CU2CL_ABI_IMAGEUSE_H

#include <cstddef>
#include <cstdint>

namespace cu2cl::abi {

enum class ImageShape : uint8_t { Buffer, Line, Plane, Volume, LineArray, PlaneArray };
enum class ImageAccess : uint8_t { Texture, SurfaceRead, SurfaceWrite };
enum class ChannelKind : uint8_t { Signed, Unsigned, Float };

struct ImageUse {
  ImageShape Shape = ImageShape::Plane;
  ImageAccess Access = ImageAccess::Texture;
  /// What a fetch returns, or what an access to a surface moves.
  ChannelKind Kind = ChannelKind::Float;
  size_t Channels = 1, Bits = 32;
};

/// The coordinates that a sampler acts on.
constexpr size_t axesOf(ImageShape Shape) {
  bool IsFlat = Shape == ImageShape::Plane || Shape == ImageShape::PlaneArray;
  return Shape == ImageShape::Volume ? 3 : IsFlat ? 2 : 1;
}

constexpr bool hasLayers(ImageShape Shape) {
  return Shape == ImageShape::LineArray || Shape == ImageShape::PlaneArray;
}

/// In the order of ImageShape. OpenCL C's type is `image`, the word, and `_t`.
constexpr const char *ImageShapeNames[] = {"1d_buffer", "1d", "2d", "3d", "1d_array", "2d_array"};

} // namespace cu2cl::abi

#endif

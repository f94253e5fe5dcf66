// The descriptors behind texture and surface objects and references.

#ifndef CU2CL_RUNTIME_MEMORY_TEXTURE_H
#define CU2CL_RUNTIME_MEMORY_TEXTURE_H

#include "Allocation.h"
#include "cu2cl/texture_descriptor.h"
#include "texture_types.h"

namespace cu2cl::runtime {

struct TextureObject {
  cudaResourceDesc Resource;
  cudaTextureDesc Sampling;
  /// The device's cu2cl_texture, whose address is the handle, and what it holds.
  Storage Descriptor;
  cu2cl_texture Written;
  Context &Owner;
};

/// What a texture or surface reference is bound to on one device.
struct Binding {
  /// The part of the descriptor that does not depend on the reference's modes.
  cu2cl_texture Layout{};
  /// A surface has no modes.
  bool Sampled = false;
  bool Bound = false;
  /// The device's descriptor, once a kernel has used it, and what it holds.
  Storage Descriptor;
  cu2cl_texture Written{};
};

/// Where the elements are. Fails unless they all lie in memory that `Owner` can reach.
cu2cl_texture describeLayout(Context &Owner, const cudaResourceDesc &Resource);

/// `Layout` with the modes filled in. Fails if they do not suit its format.
cu2cl_texture withModes(cu2cl_texture Layout, const cudaTextureDesc &Sampling);

/// All the bytes of a texture with levels.
std::string describeLevels(Context &Owner, cudaMipmappedArray_const_t Handle,
                           const cudaTextureDesc &Sampling);

cudaTextureDesc modesOf(const textureReference &Reference);

/// Zeros if `Handle` is no texture object, which is no error: a kernel may leave it unused.
cu2cl_texture descriptorOf(const void *Handle);

/// The same for a reference, with the modes that it has now.
cu2cl_texture descriptorOfReference(const Context &Owner, const void *Host);

/// If `Host` is a bound reference, brings the device variable that stands for it up to date.
void refreshReference(Context &Owner, const void *Host, const Allocation &DeviceVariable);

} // namespace cu2cl::runtime

#endif

// The images and samplers of one launch.

#ifndef CU2CL_RUNTIME_EXECUTION_IMAGEARGUMENTS_H
#define CU2CL_RUNTIME_EXECUTION_IMAGEARGUMENTS_H

#include "Launch.h"
#include "Memory/Images.h"

namespace cu2cl::runtime {

class ImageArguments {
public:
  /// Submits what brings the images up to date.
  void prepare(Stream &Target, const Launch &Operation);

  /// For a parameter that is an image or a sampler.
  void set(cl_kernel Kernel, cl_uint Index) const;

  /// Whether the launch has one image, and that is over a buffer.
  bool hasLoneBufferImage() const {
    return All.size() == 1 && All.begin()->second.View->Layout.Shape == abi::ImageShape::Buffer;
  }

  /// Follows the kernel.
  void finish(Stream &Target);

private:
  struct Argument {
    cu2cl_texture Texture;
    /// Null for a texture that is null or unbound.
    AllocationPtr Memory;
    bool IsWritten;
    std::shared_ptr<ImageView> View;
  };

  bool isWritten(const AllocationPtr &Memory) const;
  void requireOneWriter(const Launch &Operation, cl_uint Index) const;

  /// By parameter.
  std::map<cl_uint, Argument> All;
  std::map<cl_uint, cl_sampler> Samplers;
  std::vector<Owned<cl_sampler>> OwnSamplers;
};

} // namespace cu2cl::runtime

#endif

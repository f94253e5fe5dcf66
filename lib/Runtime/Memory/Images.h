// The OpenCL images that stand in for device memory in kernels that were built with --images.
// The memory stays the original: an image is renewed before a launch, and copied back after it.

#ifndef CU2CL_RUNTIME_MEMORY_IMAGES_H
#define CU2CL_RUNTIME_MEMORY_IMAGES_H

#include "Allocation.h"
#include "ImageFormat.h"

#include <list>
#include <optional>

namespace cu2cl::runtime {

class Stream;

struct ImageView {
  ImageLayout Layout;
  cl_context User;
  /// It is read while another with the same layout is written.
  bool IsSpare;
  /// `Texels` is the buffer that was made for an image that needs one.
  Owned<cl_mem> Texels, Image;
  /// Its buffer is the memory itself.
  bool SharesMemory = false;
  /// It has four channels for the memory's two.
  bool IsWidened = false;
  /// The state of the memory that it is known to hold.
  std::optional<uint64_t> Version;
};

/// Those of one allocation.
class Images {
public:
  static Images &of(Allocation &Memory);
  explicit Images(Allocation &Memory) : Memory(Memory) {}

  /// Up to date for the next command of `Target`. `Subject` names it in a refusal.
  std::shared_ptr<ImageView> view(Stream &Target, const ImageLayout &Layout, bool IsSpare,
                                  const std::string &Subject);
  /// Follows the launch that wrote `Written`.
  void copyBack(Stream &Target, ImageView &Written);
  /// Comes before a copy into the memory, or a fill.
  void expectWrite(Stream &Target);

  cl_sampler sampler(const Context &User, SamplerModes Modes);

  /// A kernel that follows stored pointers, or gets one to no allocation, may write anything but an
  /// array without a surface.
  static void noteBlindLaunch() { ++BlindLaunches; }
  /// From now on, commands that the runtime does not see may write plain memory.
  static void expectForeignWriters() { HasForeignWriters = true; }

private:
  std::shared_ptr<ImageView> createView(Context &User, const ImageLayout &Layout, bool IsSpare,
                                        const std::string &Subject);
  void copy(Stream &Target, ImageView &View, bool IntoImage);
  void awaitCopies(Stream &Target);
  DevicePointer placeOf(const ImageLayout &Layout);
  /// Changes whenever the memory may have. Nothing if it may at any time.
  std::optional<uint64_t> version() const;

  static inline uint64_t BlindLaunches = 0;
  static inline bool HasForeignWriters = false;

  Allocation &Memory;
  uint64_t Writes = 0;
  /// The one that was used last comes first.
  std::list<std::shared_ptr<ImageView>> Views;
  std::map<std::pair<cl_context, SamplerModes>, Owned<cl_sampler>> Samplers;
  /// Ends after all copies between the memory and the images.
  Owned<cl_event> LastCopy;
};

/// A whole image is copied back, so it must first hold what other streams have been told to write.
void awaitOtherStreams(Stream &Target);

/// One texel of zeros, for a texture that is null or unbound. A kernel may leave it unused.
std::shared_ptr<ImageView> emptyView(Stream &Target, const ImageLayout &Layout,
                                     const std::string &Subject);

Owned<cl_sampler> createSampler(const Context &User, SamplerModes Modes);

} // namespace cu2cl::runtime

#endif

// A plan of cuFFT. VkFFT transforms arrays without gaps; others are copied to and from that form.

#ifndef CU2CL_LIBRARIES_FFT_PLAN_H
#define CU2CL_LIBRARIES_FFT_PLAN_H

#include "Common/Launch.h"
#include "Kernels/Relayout.h"
#include "VkFft.h"
#include "cufft.h"

#include <memory>
#include <optional>

namespace cu2cl::libraries::fft {

/// The arguments of cufftPlanMany.
struct Description {
  struct Side {
    /// Null for the basic layout.
    const long long *Embedding = nullptr;
    Index Stride = 1, Distance = 0;
  };

  /// Fails with the status for what is wrong.
  void check() const;

  int Rank;
  const long long *Sizes;
  cufftType Type;
  Index Batches = 1;
  Side In = {}, Out = {};
};

class Plan {
public:
  /// Builds the kernels of the likeliest use, so that a program's timers do not count that.
  explicit Plan(const Description &Wanted);

  void run(cudaStream_t Stream, void *In, void *Out, bool IsInverse);

  const cufftType Type;

private:
  bool isReal() const { return Type != CUFFT_C2C && Type != CUFFT_Z2Z; }
  ArrayLayout packed(bool OfReals, bool IsPadded) const;
  ArrayLayout layoutOf(const Description &Wanted, const Description::Side &Given,
                       bool OfReals) const;
  const std::shared_ptr<cu2clFft> &transform(bool IsInverse, bool IsRealInPlace,
                                             bool HasFarOffsets);
  void copy(cudaStream_t Stream, const ArrayLayout &From, const void *In, const ArrayLayout &To,
            void *Out) const;

  cudaDataType Complex;
  /// In the order of an ArrayLayout.
  Index Sizes[Axes] = {1, 1, 1, 1};
  /// Whether a real transform goes through a complex one, since VkFFT lacks its size.
  bool IsWidened = false;
  /// Of the advanced layout.
  std::optional<ArrayLayout> GivenIn, GivenOut;
  std::shared_ptr<cu2clFft> Transforms[2][2][2];
};

} // namespace cu2cl::libraries::fft

#endif

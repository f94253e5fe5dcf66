#include "Plan.h"

#include "Common/Interop.h"
#include "Common/Operands.h"

#include <cstdio>

namespace cu2cl::libraries::fft {
namespace {

bool readsReals(cufftType Type) { return Type == CUFFT_R2C || Type == CUFFT_D2Z; }
bool writesReals(cufftType Type) { return Type == CUFFT_C2R || Type == CUFFT_Z2D; }

bool operator==(const ArrayLayout &First, const ArrayLayout &Second) {
  for (int Axis = 0; Axis < Axes; ++Axis)
    if (First.Sizes[Axis] != Second.Sizes[Axis] ||
        (First.Sizes[Axis] > 1 && First.Steps[Axis] != Second.Steps[Axis]))
      return false;
  return First.Type == Second.Type;
}

/// VkFFT has real transforms of even lengths, and of odd ones that fit in local memory.
bool hasRealTransform(Index Length) {
  constexpr Index SurelyFits = 1000;
  Index Rest = Length;
  for (int Radix : {2, 3, 5, 7, 11, 13})
    while (Rest % Radix == 0)
      Rest /= Radix;
  return Length > 2 && Rest == 1 && (Length % 2 == 0 || Length < SurelyFits);
}

/// Whether a kernel may need more than 32 bits for the offset.
bool isFar(const void *Address) { return offsetInBuffer(Address) > INT_MAX; }

} // namespace

void Description::check() const {
  require(Type == CUFFT_C2C || Type == CUFFT_Z2Z || readsReals(Type) || writesReals(Type),
          CUFFT_INVALID_TYPE);
  require(Sizes, CUFFT_INVALID_SIZE);
  require(Rank >= 1 && Rank <= 3, CUFFT_INVALID_VALUE);
  require(Batches >= 1, CUFFT_INVALID_SIZE);
  for (int Axis = 0; Axis < Rank; ++Axis)
    require(Sizes[Axis] >= 1, CUFFT_INVALID_SIZE);
  if (In.Embedding && Out.Embedding)
    require(In.Stride >= 1 && Out.Stride >= 1 && In.Distance >= 0 && Out.Distance >= 0,
            CUFFT_INVALID_SIZE);
}

Plan::Plan(const Description &Wanted)
    : Type(Wanted.Type), Complex(Type >= CUFFT_Z2Z ? CUDA_C_64F : CUDA_C_32F) {
  Wanted.check();
  for (int Axis = 0; Axis < Wanted.Rank; ++Axis)
    Sizes[Axis] = Wanted.Sizes[Wanted.Rank - 1 - Axis];
  Sizes[Axes - 1] = Wanted.Batches;
  IsWidened = isReal() && !hasRealTransform(Sizes[0]);
  if (Wanted.In.Embedding && Wanted.Out.Embedding) {
    GivenIn = layoutOf(Wanted, Wanted.In, readsReals(Type));
    GivenOut = layoutOf(Wanted, Wanted.Out, writesReals(Type));
  }
  transform(writesReals(Type), /*IsRealInPlace=*/false, /*HasFarOffsets=*/false);
}

ArrayLayout Plan::packed(bool OfReals, bool IsPadded) const {
  Index Bins = isReal() ? Sizes[0] / 2 + 1 : Sizes[0], Length = OfReals ? Sizes[0] : Bins;
  Index Row = OfReals && IsPadded ? 2 * Bins : Length;
  return {{Length, Sizes[1], Sizes[2], Sizes[3]},
          {1, Row, Row * Sizes[1], Row * Sizes[1] * Sizes[2]},
          OfReals ? realTypeOf(Complex) : Complex};
}

ArrayLayout Plan::layoutOf(const Description &Wanted, const Description::Side &Given,
                           bool OfReals) const {
  ArrayLayout Result = packed(OfReals, /*IsPadded=*/false);
  Result.Steps[0] = Given.Stride;
  for (int Axis = 1; Axis < Wanted.Rank; ++Axis)
    Result.Steps[Axis] = Result.Steps[Axis - 1] * Given.Embedding[Wanted.Rank - Axis];
  Result.Steps[Axes - 1] = Given.Distance;
  return Result;
}

/// Null if there is nothing to compute.
const std::shared_ptr<cu2clFft> &Plan::transform(bool IsInverse, bool IsRealInPlace,
                                                 bool HasFarOffsets) {
  std::shared_ptr<cu2clFft> &Known = Transforms[IsInverse][IsRealInPlace][HasFarOffsets];
  cu2clFftShape Shape = {0,
                         {},
                         Sizes[Axes - 1],
                         Complex == CUDA_C_64F,
                         isReal() && !IsWidened,
                         IsInverse,
                         IsRealInPlace,
                         HasFarOffsets};
  for (int Axis = 0; Axis < Axes - 1; ++Axis)
    if (Sizes[Axis] > 1)
      Shape.Sizes[Shape.Rank++] = Sizes[Axis];
  if (Known || Shape.Rank == 0)
    return Known;
  cl_context Context = nullptr;
  cl_device_id Device = nullptr;
  require(cu2clGetContext(&Context, &Device) == cudaSuccess, CUFFT_SETUP_FAILED);
  cu2clFft *Made = nullptr;
  if (int Code = cu2clFftCreate(&Made, &Shape, Context, Device))
    std::fprintf(stderr, "cu2cl: error: VkFFT cannot make this transform: its error %d\n", Code);
  require(Made, CUFFT_INTERNAL_ERROR);
  Known.reset(Made, cu2clFftDestroy);
  return Known;
}

void Plan::copy(cudaStream_t Stream, const ArrayLayout &From, const void *In, const ArrayLayout &To,
                void *Out) const {
  CU2CL_LAUNCHER(FftRelayoutImages[Complex == CUDA_C_64F], relayout, Stream,
                 blocksFor(To.count()))(From, To, In, Out);
}

void Plan::run(cudaStream_t Stream, void *In, void *Out, bool IsInverse) {
  auto Packed = [&](bool IsPadded) {
    return std::pair(packed(readsReals(Type), IsPadded), packed(writesReals(Type), IsPadded));
  };
  auto [BasicIn, BasicOut] = Packed(In == Out);
  ArrayLayout From = GivenIn.value_or(BasicIn), To = GivenOut.value_or(BasicOut);
  for (auto [Address, Of] : {std::pair(In, From.Type), std::pair(Out, To.Type)})
    require(Address && reinterpret_cast<uintptr_t>(Address) % sizeOf(Of) == 0);

  bool IsRealInPlace = isReal() && !IsWidened && In == Out && From == BasicIn && To == BasicOut;
  auto [WantedIn, WantedOut] = Packed(IsRealInPlace);
  if (IsWidened)
    WantedIn = WantedOut = {{Sizes[0], Sizes[1], Sizes[2], Sizes[3]},
                            {1, Sizes[0], Sizes[0] * Sizes[1], Sizes[0] * Sizes[1] * Sizes[2]},
                            Complex};
  Scratch RoomIn(Stream), RoomOut(Stream);
  void *Source = In, *Target = Out;
  if (!(From == WantedIn) || (isReal() && In == Out && !IsRealInPlace)) {
    Source = RoomIn.allocate(WantedIn.count() * sizeOf(WantedIn.Type));
    copy(Stream, From, In, WantedIn, Source);
  }
  if (!(To == WantedOut))
    Target = Source != In && WantedIn == WantedOut
                 ? Source
                 : RoomOut.allocate(WantedOut.count() * sizeOf(WantedOut.Type));

  if (auto Kernels = transform(IsInverse, IsRealInPlace, isFar(Source) || isFar(Target)))
    enqueue(Stream, {Source, Target}, [Kernels](cl_command_queue Queue, const cu2clPlace *Places) {
      return cu2clFftEnqueue(Kernels.get(), Queue, Places[0], Places[1]) ? CL_OUT_OF_RESOURCES
                                                                         : CL_SUCCESS;
    });
  else
    copy(Stream, WantedIn, Source, WantedOut, Target);
  if (Target != Out)
    copy(Stream, WantedOut, Target, To, Out);
}

} // namespace cu2cl::libraries::fft

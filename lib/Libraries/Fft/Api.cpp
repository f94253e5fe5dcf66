// cuFFT's functions.

#include "Common/Operands.h"
#include "Plan.h"
#include "cufftXt.h"

#include <algorithm>
#include <array>
#include <map>
#include <mutex>

using namespace cu2cl::libraries;
using fft::Description;

namespace {

constexpr StatusCodes Codes = {CUFFT_INVALID_VALUE, CUFFT_NOT_SUPPORTED, CUFFT_ALLOC_FAILED,
                               CUFFT_EXEC_FAILED};

template <class Function> cufftResult api(const Function &Body) {
  return guard<cufftResult>(Codes, Body);
}

struct Slot {
  cudaStream_t Stream = nullptr;
  std::unique_ptr<fft::Plan> Made;
};

struct Registry {
  std::mutex Lock;
  std::map<cufftHandle, Slot> Slots;
  cufftHandle Last = 0;
};

/// It is never destroyed, since the driver may be gone by then.
Registry &registry() {
  static auto *All = new Registry;
  return *All;
}

Slot &find(cufftHandle Handle) {
  std::lock_guard Guard(registry().Lock);
  auto Found = registry().Slots.find(Handle);
  require(Found != registry().Slots.end(), CUFFT_INVALID_PLAN);
  return Found->second;
}

/// Calls `Function` with the description, whose arrays have become wide.
template <class Function>
cufftResult describeMany(int Rank, const int *Sizes, const int *InEmbedding, int InStride,
                         int InDistance, const int *OutEmbedding, int OutStride, int OutDistance,
                         cufftType Type, int Batches, const Function &Use) {
  long long Wide[3][3];
  auto Widen = [&](const int *Narrow, long long *Into) -> const long long * {
    return Narrow ? (std::copy_n(Narrow, std::clamp(Rank, 0, 3), Into), Into) : nullptr;
  };
  return Use(Description{Rank,
                         Widen(Sizes, Wide[0]),
                         Type,
                         Batches,
                         {Widen(InEmbedding, Wide[1]), InStride, InDistance},
                         {Widen(OutEmbedding, Wide[2]), OutStride, OutDistance}});
}

cufftResult make(cufftHandle Handle, const Description &Wanted, size_t *WorkSize) {
  return api([&] {
    Slot &Target = find(Handle);
    require(!Target.Made, CUFFT_INVALID_PLAN);
    Target.Made = std::make_unique<fft::Plan>(Wanted);
    if (WorkSize)
      *WorkSize = 0;
  });
}

cufftResult createAndMake(cufftHandle *Handle, const Description &Wanted) {
  if (cufftResult Status = cufftCreate(Handle))
    return Status;
  cufftResult Status = make(*Handle, Wanted, nullptr);
  if (Status != CUFFT_SUCCESS)
    cufftDestroy(*Handle);
  return Status;
}

cufftResult estimate(const Description &Wanted, size_t *WorkSize) {
  return api([&] {
    Wanted.check();
    required(WorkSize) = 0;
  });
}

cufftResult estimateFor(cufftHandle Handle, const Description &Wanted, size_t *WorkSize) {
  cufftResult Status = api([&] { find(Handle); });
  return Status == CUFFT_SUCCESS ? estimate(Wanted, WorkSize) : Status;
}

/// Without a `Type`, the plan's counts.
cufftResult execute(cufftHandle Handle, std::optional<cufftType> Type, void *In, void *Out,
                    int Direction = 0) {
  return api([&] {
    Slot &Target = find(Handle);
    require(Target.Made != nullptr, CUFFT_INVALID_PLAN);
    cufftType Planned = Target.Made->Type;
    require(Type.value_or(Planned) == Planned, CUFFT_EXEC_FAILED);
    if (Planned != CUFFT_C2C && Planned != CUFFT_Z2Z)
      Direction = Planned == CUFFT_C2R || Planned == CUFFT_Z2D ? CUFFT_INVERSE : CUFFT_FORWARD;
    require(Direction == CUFFT_FORWARD || Direction == CUFFT_INVERSE);
    Target.Made->run(Target.Stream, In, Out, Direction == CUFFT_INVERSE);
  });
}

} // namespace

/// Each form of a plan has four functions, with the same parameters in their middle.
#define CU2CL_PLANS(Form, Describe, ...)                                                           \
  cufftResult cufftPlan##Form(cufftHandle *Handle, __VA_ARGS__) {                                  \
    return Describe([&](const Description &Wanted) { return createAndMake(Handle, Wanted); });     \
  }                                                                                                \
  cufftResult cufftMakePlan##Form(cufftHandle Handle, __VA_ARGS__, size_t *Work) {                 \
    return Describe([&](const Description &Wanted) { return make(Handle, Wanted, Work); });        \
  }                                                                                                \
  cufftResult cufftGetSize##Form(cufftHandle Handle, __VA_ARGS__, size_t *Work) {                  \
    return Describe([&](const Description &Wanted) { return estimateFor(Handle, Wanted, Work); }); \
  }                                                                                                \
  cufftResult cufftEstimate##Form(__VA_ARGS__, size_t *Work) {                                     \
    return Describe([&](const Description &Wanted) { return estimate(Wanted, Work); });            \
  }

using Sizes = std::array<long long, 3>;
#define CU2CL_1D(Use) Use({1, Sizes{X}.data(), Type, Batches})
#define CU2CL_2D(Use) Use({2, Sizes{X, Y}.data(), Type})
#define CU2CL_3D(Use) Use({3, Sizes{X, Y, Z}.data(), Type})
#define CU2CL_MANY(Use)                                                                            \
  describeMany(Rank, Lengths, InEmbedding, InStride, InDistance, OutEmbedding, OutStride,          \
               OutDistance, Type, Batches, Use)
CU2CL_PLANS(1d, CU2CL_1D, int X, cufftType Type, int Batches)
CU2CL_PLANS(2d, CU2CL_2D, int X, int Y, cufftType Type)
CU2CL_PLANS(3d, CU2CL_3D, int X, int Y, int Z, cufftType Type)
CU2CL_PLANS(Many, CU2CL_MANY, int Rank, int *Lengths, int *InEmbedding, int InStride,
            int InDistance, int *OutEmbedding, int OutStride, int OutDistance, cufftType Type,
            int Batches)

cufftResult cufftMakePlanMany64(cufftHandle Handle, int Rank, long long *Lengths,
                                long long *InEmbedding, long long InStride, long long InDistance,
                                long long *OutEmbedding, long long OutStride, long long OutDistance,
                                cufftType Type, long long Batches, size_t *WorkSize) {
  return make(Handle,
              {Rank,
               Lengths,
               Type,
               Batches,
               {InEmbedding, InStride, InDistance},
               {OutEmbedding, OutStride, OutDistance}},
              WorkSize);
}

cufftResult cufftXtMakePlanMany(cufftHandle Handle, int Rank, long long *Lengths,
                                long long *InEmbedding, long long InStride, long long InDistance,
                                cudaDataType InType, long long *OutEmbedding, long long OutStride,
                                long long OutDistance, cudaDataType OutType, long long Batches,
                                size_t *WorkSize, cudaDataType Execution) {
  cudaDataType Real = realTypeOf(Execution);
  if ((Real != CUDA_R_32F && Real != CUDA_R_64F) || realTypeOf(InType) != Real ||
      realTypeOf(OutType) != Real || (InType == Real && OutType == Real))
    return CUFFT_NOT_SUPPORTED;
  int Single = InType == Real ? CUFFT_R2C : OutType == Real ? CUFFT_C2R : CUFFT_C2C;
  auto Type = cufftType(Single + (Real == CUDA_R_64F ? CUFFT_Z2Z - CUFFT_C2C : 0));
  return cufftMakePlanMany64(Handle, Rank, Lengths, InEmbedding, InStride, InDistance, OutEmbedding,
                             OutStride, OutDistance, Type, Batches, WorkSize);
}

cufftResult cufftCreate(cufftHandle *Handle) {
  return api([&] {
    require(Handle);
    std::lock_guard Guard(registry().Lock);
    registry().Slots.try_emplace(*Handle = ++registry().Last);
  });
}

cufftResult cufftDestroy(cufftHandle Handle) {
  std::lock_guard Guard(registry().Lock);
  return registry().Slots.erase(Handle) ? CUFFT_SUCCESS : CUFFT_INVALID_PLAN;
}

cufftResult cufftSetStream(cufftHandle Handle, cudaStream_t Stream) {
  return api([&] { find(Handle).Stream = Stream; });
}

cufftResult cufftSetAutoAllocation(cufftHandle Handle, int) {
  return api([&] { find(Handle); });
}
cufftResult cufftSetWorkArea(cufftHandle Handle, void *) {
  return api([&] { find(Handle); });
}

cufftResult cufftGetSize(cufftHandle Handle, size_t *WorkSize) {
  return api([&] {
    find(Handle);
    required(WorkSize) = 0;
  });
}

cufftResult cufftGetVersion(int *Version) {
  return api([&] { required(Version) = CUFFT_VERSION; });
}

cufftResult cufftGetProperty(libraryPropertyType Type, int *Value) {
  return api([&] {
    required(Value) = versionPart(Type, CUFFT_VER_MAJOR, CUFFT_VER_MINOR, CUFFT_VER_PATCH);
  });
}

cufftResult cufftExecC2C(cufftHandle Handle, cufftComplex *In, cufftComplex *Out, int Direction) {
  return execute(Handle, CUFFT_C2C, In, Out, Direction);
}

cufftResult cufftExecR2C(cufftHandle Handle, cufftReal *In, cufftComplex *Out) {
  return execute(Handle, CUFFT_R2C, In, Out);
}

cufftResult cufftExecC2R(cufftHandle Handle, cufftComplex *In, cufftReal *Out) {
  return execute(Handle, CUFFT_C2R, In, Out);
}

cufftResult cufftExecZ2Z(cufftHandle Handle, cufftDoubleComplex *In, cufftDoubleComplex *Out,
                         int Direction) {
  return execute(Handle, CUFFT_Z2Z, In, Out, Direction);
}

cufftResult cufftExecD2Z(cufftHandle Handle, cufftDoubleReal *In, cufftDoubleComplex *Out) {
  return execute(Handle, CUFFT_D2Z, In, Out);
}

cufftResult cufftExecZ2D(cufftHandle Handle, cufftDoubleComplex *In, cufftDoubleReal *Out) {
  return execute(Handle, CUFFT_Z2D, In, Out);
}

cufftResult cufftXtExec(cufftHandle Handle, void *In, void *Out, int Direction) {
  return execute(Handle, std::nullopt, In, Out, Direction);
}

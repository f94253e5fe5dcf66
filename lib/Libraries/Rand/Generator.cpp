// cuRAND's host API.

#include "Common/Launch.h"
#include "Kernels/Fill.h"

#include <cstring>
#include <vector>

using namespace cu2cl::libraries;

struct curandGenerator_st {
  curandGenerator_st(Engine Source, bool OnHost) : Source(Source), OnHost(OnHost) {}

  void seed();
  template <class Real> void generate(const Request &Wanted, void *Out);

  Engine Source;
  bool OnHost;
  cudaStream_t Stream = nullptr;
  curandOrdering_t Ordering = CURAND_ORDERING_PSEUDO_DEFAULT;
  unsigned long long Seed = 0, Offset = 0;
  /// Whether `Position` and the states follow from the options above.
  bool IsSeeded = false;

private:
  Sequence Position = {};
  void *States = nullptr;
  DeviceArray DeviceStates;
  std::vector<StateOf<Philox>> HostStates;
};

void curandGenerator_st::seed() {
  bool IsWide = Source == Mrg && Ordering != CURAND_ORDERING_PSEUDO_LEGACY;
  int Lanes = Source == Philox ? 65536 : IsWide ? 81920 : 4096;
  Position = {Seed, Offset, Lanes, Ordering == CURAND_ORDERING_PSEUDO_SEEDED};
  // Philox's state is the largest.
  if (OnHost) {
    constexpr decltype(&seedLane<Xorwow>) Seeders[] = {seedLane<Xorwow>, seedLane<Mrg>,
                                                       seedLane<Philox>};
    HostStates.resize(Lanes);
    States = HostStates.data();
    for (int Lane = 0; Lane < Lanes; ++Lane)
      Seeders[Source](Position, Lane, States);
  } else {
    States = DeviceStates.resize(Lanes * sizeof(StateOf<Philox>));
    CU2CL_LAUNCHER(RandFillImages[2 * Source], seedLanes, Stream, blocksFor(Lanes))(Position,
                                                                                    States);
  }
  IsSeeded = true;
}

template <class Real> void curandGenerator_st::generate(const Request &Wanted, void *Out) {
  require(Wanted.turns(Source) == Wanted.Count || Wanted.Count % 2 == 0,
          CURAND_STATUS_LENGTH_NOT_MULTIPLE);
  if (Wanted.Count == 0)
    return;
  require(Out, CURAND_STATUS_LAUNCH_FAILURE);
  if (!IsSeeded)
    seed();
  int Busy = Wanted.Count < Position.Lanes ? Wanted.Count : Position.Lanes;
  if (OnHost) {
    constexpr decltype(&fillLane<Xorwow, Real>) Fillers[] = {
        fillLane<Xorwow, Real>, fillLane<Mrg, Real>, fillLane<Philox, Real>};
    for (int Slot = 0; Slot < Busy; ++Slot)
      Fillers[Source](Position, Wanted, Slot, States, Out);
  } else {
    const char *Image = RandFillImages[2 * Source + (sizeof(Real) == sizeof(double))];
    CU2CL_LAUNCHER(Image, fillArray, Stream, blocksFor(Busy))(Position, Wanted, States, Out);
  }
  Position.Turn += Wanted.turns(Source);
}

namespace {

constexpr StatusCodes Codes = {CURAND_STATUS_OUT_OF_RANGE, CURAND_STATUS_TYPE_ERROR,
                               CURAND_STATUS_ALLOCATION_FAILED, CURAND_STATUS_LAUNCH_FAILURE};

template <class Function> curandStatus_t api(curandGenerator_t Generator, const Function &Body) {
  return Generator ? guard<curandStatus_t>(Codes, Body) : CURAND_STATUS_NOT_INITIALIZED;
}

curandStatus_t create(curandGenerator_t *Generator, curandRngType_t Type, bool OnHost) {
  return guard<curandStatus_t>(Codes, [&] {
    require(Generator, CURAND_STATUS_NOT_INITIALIZED);
    Engine Source = Type == CURAND_RNG_PSEUDO_MRG32K3A        ? Mrg
                    : Type == CURAND_RNG_PSEUDO_PHILOX4_32_10 ? Philox
                                                              : Xorwow;
    requireSupport(Source != Xorwow || Type == CURAND_RNG_PSEUDO_XORWOW ||
                   Type == CURAND_RNG_PSEUDO_DEFAULT);
    if (!OnHost)
      startDevice(CURAND_STATUS_INITIALIZATION_FAILED);
    *Generator = new curandGenerator_st(Source, OnHost);
  });
}

template <class T>
curandStatus_t setOption(curandGenerator_t Generator, T curandGenerator_st::*Option, T Value) {
  return api(Generator, [&] {
    Generator->*Option = Value;
    Generator->IsSeeded = false;
  });
}

template <class Real>
curandStatus_t generate(curandGenerator_t Generator, Distribution Kind, void *Out, size_t Count,
                        Real Mean = 0, Real Deviation = 0) {
  Request Wanted = {Index(Count), 0, 0, Kind};
  std::memcpy(&Wanted.Mean, &Mean, sizeof Mean);
  std::memcpy(&Wanted.Deviation, &Deviation, sizeof Deviation);
  return api(Generator, [&] {
    require(Kind != Poisson || (Mean > 0 && Mean <= 400000));
    Generator->generate<Real>(Wanted, Out);
  });
}

} // namespace

curandStatus_t curandCreateGenerator(curandGenerator_t *Generator, curandRngType_t Type) {
  return create(Generator, Type, /*OnHost=*/false);
}

curandStatus_t curandCreateGeneratorHost(curandGenerator_t *Generator, curandRngType_t Type) {
  return create(Generator, Type, /*OnHost=*/true);
}

curandStatus_t curandDestroyGenerator(curandGenerator_t Generator) {
  return api(Generator, [&] { delete Generator; });
}

curandStatus_t curandSetStream(curandGenerator_t Generator, cudaStream_t Stream) {
  return api(Generator, [&] { Generator->Stream = Stream; });
}

curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t Generator,
                                                  unsigned long long Seed) {
  return setOption(Generator, &curandGenerator_st::Seed, Seed);
}

curandStatus_t curandSetGeneratorOffset(curandGenerator_t Generator, unsigned long long Offset) {
  return setOption(Generator, &curandGenerator_st::Offset, Offset);
}

curandStatus_t curandSetGeneratorOrdering(curandGenerator_t Generator, curandOrdering_t Order) {
  if (Generator && (Order < CURAND_ORDERING_PSEUDO_BEST || Order > CURAND_ORDERING_PSEUDO_DYNAMIC ||
                    (Order == CURAND_ORDERING_PSEUDO_SEEDED && Generator->Source != Xorwow) ||
                    (Order == CURAND_ORDERING_PSEUDO_DYNAMIC && Generator->OnHost)))
    return CURAND_STATUS_OUT_OF_RANGE;
  return setOption(Generator, &curandGenerator_st::Ordering, Order);
}

curandStatus_t curandGenerateSeeds(curandGenerator_t Generator) {
  return api(Generator, [&] {
    if (!Generator->IsSeeded)
      Generator->seed();
  });
}

curandStatus_t curandGetVersion(int *Version) {
  return guard<curandStatus_t>(Codes, [&] { required(Version) = CURAND_VERSION; });
}

curandStatus_t curandGetProperty(libraryPropertyType Type, int *Value) {
  return guard<curandStatus_t>(Codes, [&] {
    required(Value) = versionPart(Type, CURAND_VER_MAJOR, CURAND_VER_MINOR, CURAND_VER_PATCH);
  });
}

curandStatus_t curandGenerate(curandGenerator_t Generator, unsigned *Out, size_t Count) {
  return generate<float>(Generator, Bits, Out, Count);
}

curandStatus_t curandGenerateUniform(curandGenerator_t Generator, float *Out, size_t Count) {
  return generate<float>(Generator, Uniform, Out, Count);
}

curandStatus_t curandGenerateUniformDouble(curandGenerator_t Generator, double *Out, size_t Count) {
  return generate<double>(Generator, Uniform, Out, Count);
}

curandStatus_t curandGenerateNormal(curandGenerator_t Generator, float *Out, size_t Count,
                                    float Mean, float Deviation) {
  return generate(Generator, Normal, Out, Count, Mean, Deviation);
}

curandStatus_t curandGenerateNormalDouble(curandGenerator_t Generator, double *Out, size_t Count,
                                          double Mean, double Deviation) {
  return generate(Generator, Normal, Out, Count, Mean, Deviation);
}

curandStatus_t curandGenerateLogNormal(curandGenerator_t Generator, float *Out, size_t Count,
                                       float Mean, float Deviation) {
  return generate(Generator, LogNormal, Out, Count, Mean, Deviation);
}

curandStatus_t curandGenerateLogNormalDouble(curandGenerator_t Generator, double *Out, size_t Count,
                                             double Mean, double Deviation) {
  return generate(Generator, LogNormal, Out, Count, Mean, Deviation);
}

curandStatus_t curandGeneratePoisson(curandGenerator_t Generator, unsigned *Out, size_t Count,
                                     double Mean) {
  return generate(Generator, Poisson, Out, Count, Mean);
}

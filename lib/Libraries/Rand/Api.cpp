// cuRAND's host API.

#include "Generator.h"

#include <cstring>
#include <memory>

using namespace cu2cl::libraries;

namespace {

constexpr StatusCodes Codes = {CURAND_STATUS_OUT_OF_RANGE, CURAND_STATUS_TYPE_ERROR,
                               CURAND_STATUS_ALLOCATION_FAILED, CURAND_STATUS_LAUNCH_FAILURE};

template <class Function> curandStatus_t api(curandGenerator_t Generator, const Function &Body) {
  return Generator ? guard<curandStatus_t>(Codes, Body) : CURAND_STATUS_NOT_INITIALIZED;
}

curandStatus_t create(curandGenerator_t *Generator, curandRngType_t Type, bool OnHost) {
  return guard<curandStatus_t>(Codes, [&] {
    require(Generator, CURAND_STATUS_NOT_INITIALIZED);
    std::unique_ptr<curandGenerator_st> Made(Type < CURAND_RNG_QUASI_DEFAULT
                                                 ? newPseudoRandomGenerator(Type, OnHost)
                                                 : newQuasiRandomGenerator(Type, OnHost));
    requireSupport(Made != nullptr);
    if (!OnHost)
      startDevice(CURAND_STATUS_INITIALIZATION_FAILED);
    *Generator = Made.release();
  });
}

template <class Word, size_t Width>
curandStatus_t getDirections(Word (**Vectors)[Width], bool IsRightSet) {
  return guard<curandStatus_t>(Codes, [&] {
    require(IsRightSet);
    required(Vectors) = reinterpret_cast<Word(*)[Width]>(sobolDirections<Word>());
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
    require(Out || Count == 0, CURAND_STATUS_LAUNCH_FAILURE);
    Generator->generate(Wanted, sizeof(Real) == sizeof(double), Out);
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
  return api(Generator, [&] { Generator->setSeed(Seed); });
}

curandStatus_t curandSetGeneratorOffset(curandGenerator_t Generator, unsigned long long Offset) {
  return api(Generator, [&] { Generator->setOffset(Offset); });
}

curandStatus_t curandSetGeneratorOrdering(curandGenerator_t Generator, curandOrdering_t Order) {
  return api(Generator, [&] { Generator->setOrdering(Order); });
}

curandStatus_t curandSetQuasiRandomGeneratorDimensions(curandGenerator_t Generator,
                                                       unsigned Count) {
  return api(Generator, [&] { Generator->setDimensions(Count); });
}

curandStatus_t curandGetDirectionVectors32(curandDirectionVectors32_t *Vectors[],
                                           curandDirectionVectorSet_t Set) {
  return getDirections(Vectors, Set == CURAND_DIRECTION_VECTORS_32_JOEKUO6);
}

curandStatus_t curandGetDirectionVectors64(curandDirectionVectors64_t *Vectors[],
                                           curandDirectionVectorSet_t Set) {
  return getDirections(Vectors, Set == CURAND_DIRECTION_VECTORS_64_JOEKUO6);
}

curandStatus_t curandGenerateSeeds(curandGenerator_t Generator) {
  return api(Generator, [&] { Generator->prepare(); });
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

curandStatus_t curandGenerateLongLong(curandGenerator_t Generator, unsigned long long *Out,
                                      size_t Count) {
  return generate<float>(Generator, LongBits, Out, Count);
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

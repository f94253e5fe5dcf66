// The quasi-random generators: Sobol's sequence in words of 32 and 64 bits.

#include "Generator.h"
#include "Kernels/Sobol.h"

#include <boost/random/sobol.hpp>
#include <cstdio>
#include <limits>
#include <sys/mman.h>

namespace cu2cl::libraries {

constexpr unsigned KnownDimensions = boost::random::default_sobol_table::max_dimension;
constexpr unsigned CudaDimensions = 20000;

/// The rows that cuRAND has and Boost lacks cannot be read, so nothing passes for them.
template <class Word> static Word *computeDirections() {
  constexpr size_t Width = 8 * sizeof(Word), Row = Width * sizeof(Word);
  constexpr size_t Readable = size_t(1) << 21;
  static_assert(KnownDimensions * Row <= Readable);
  auto *Pages = static_cast<char *>(mmap(nullptr, Readable + CudaDimensions * Row, PROT_NONE,
                                         MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  require(Pages != MAP_FAILED && mprotect(Pages, Readable, PROT_READ | PROT_WRITE) == 0,
          CURAND_STATUS_ALLOCATION_FAILED);
  auto *Table = reinterpret_cast<Word *>(Pages + Readable - KnownDimensions * Row);
  boost::random::sobol_engine<Word, Width> Points(KnownDimensions);
  for (size_t Bit = 0; Bit < Width; ++Bit) {
    // The point whose Gray code has only this bit. Boost leaves out the first point.
    Points.seed((Word(2) << Bit) - 2);
    for (size_t Dimension = 0; Dimension < KnownDimensions; ++Dimension)
      Table[Dimension * Width + Bit] = Points();
  }
  return Table;
}

template <class Word> Word *sobolDirections() {
  static Word *Table = computeDirections<Word>();
  return Table;
}
template unsigned *sobolDirections();
template unsigned long long *sobolDirections();

namespace {

template <class Word> class SobolGenerator final : public curandGenerator_st {
public:
  using curandGenerator_st::curandGenerator_st;

  void setOffset(unsigned long long Offset) override { NextPoint = Offset; }
  void setOrdering(curandOrdering_t Order) override {
    require(Order == CURAND_ORDERING_QUASI_DEFAULT);
  }

  void setDimensions(unsigned Count) override {
    if (Count > KnownDimensions && Count <= CudaDimensions)
      std::fprintf(stderr, "cu2cl: Sobol sequences have at most %u dimensions, not %u\n",
                   KnownDimensions, Count);
    require(Count > 0 && Count <= KnownDimensions);
    Dimensions = Count;
  }

  void prepare() override {
    if (OnHost || Dimensions <= DimensionsOnDevice)
      return;
    size_t Bytes = Dimensions * sizeof(Word[std::numeric_limits<Word>::digits]);
    copyAndWait(DeviceDirections.resize(Bytes), sobolDirections<Word>(), Bytes, Stream);
    DimensionsOnDevice = Dimensions;
  }

  void generate(const Request &Wanted, bool InDoubles, void *Out) override {
    requireSupport(Wanted.Kind != Poisson && Wanted.Kind != (IsLong ? Bits : LongBits));
    require(Wanted.Count % Dimensions == 0, CURAND_STATUS_LENGTH_NOT_MULTIPLE);
    Index Points = Wanted.Count / Dimensions;
    prepare();
    if (OnHost) {
      auto Fill = InDoubles ? fillSobolElement<Word, double> : fillSobolElement<Word, float>;
      for (Index At = 0; At < Wanted.Count; ++At)
        Fill(Wanted, Points, NextPoint, sobolDirections<Word>(), At, Out);
    } else if (Points > 0) {
      CU2CL_LAUNCHER(RandSobolImages[2 * IsLong + InDoubles], fillSobol, Stream,
                     blocksFor(Wanted.Count))(Wanted, Points, NextPoint, DeviceDirections.get(),
                                              Out);
    }
    NextPoint += Points;
  }

private:
  static constexpr bool IsLong = sizeof(Word) == 8;

  unsigned Dimensions = 1, DimensionsOnDevice = 0;
  unsigned long long NextPoint = 0;
  DeviceArray DeviceDirections;
};

} // namespace

curandGenerator_t newQuasiRandomGenerator(curandRngType_t Type, bool OnHost) {
  if (Type == CURAND_RNG_QUASI_DEFAULT || Type == CURAND_RNG_QUASI_SOBOL32)
    return new SobolGenerator<unsigned>(OnHost);
  if (Type == CURAND_RNG_QUASI_SOBOL64)
    return new SobolGenerator<unsigned long long>(OnHost);
  return nullptr;
}

} // namespace cu2cl::libraries

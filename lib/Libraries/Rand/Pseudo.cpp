// The pseudo-random generators: XORWOW, MRG32k3a and Philox.

#include "Generator.h"
#include "Kernels/Fill.h"

#include <vector>

namespace cu2cl::libraries {
namespace {

class PseudoRandomGenerator final : public curandGenerator_st {
public:
  PseudoRandomGenerator(Engine Source, bool OnHost) : curandGenerator_st(OnHost), Source(Source) {}

  void setSeed(unsigned long long Value) override { set(Seed, Value); }
  void setOffset(unsigned long long Value) override { set(Offset, Value); }
  void setOrdering(curandOrdering_t Order) override;
  void prepare() override;
  void generate(const Request &Wanted, bool InDoubles, void *Out) override;

private:
  template <class T> void set(T &Option, T Value) {
    Option = Value;
    IsSeeded = false;
  }

  Engine Source;
  curandOrdering_t Ordering = CURAND_ORDERING_PSEUDO_DEFAULT;
  unsigned long long Seed = 0, Offset = 0;
  /// Whether `Position` and the states follow from the options above.
  bool IsSeeded = false;

  Sequence Position = {};
  void *States = nullptr;
  DeviceArray DeviceStates;
  std::vector<StateOf<Philox>> HostStates;
};

void PseudoRandomGenerator::setOrdering(curandOrdering_t Order) {
  require(Order >= CURAND_ORDERING_PSEUDO_BEST && Order <= CURAND_ORDERING_PSEUDO_DYNAMIC);
  require(Order != CURAND_ORDERING_PSEUDO_SEEDED || Source == Xorwow);
  require(Order != CURAND_ORDERING_PSEUDO_DYNAMIC || !OnHost);
  set(Ordering, Order);
}

void PseudoRandomGenerator::prepare() {
  if (IsSeeded)
    return;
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

void PseudoRandomGenerator::generate(const Request &Wanted, bool InDoubles, void *Out) {
  requireSupport(Wanted.Kind != LongBits);
  require(turnsOf(Wanted, Source) == Wanted.Count || Wanted.Count % 2 == 0,
          CURAND_STATUS_LENGTH_NOT_MULTIPLE);
  if (Wanted.Count == 0)
    return;
  prepare();
  int Busy = Wanted.Count < Position.Lanes ? Wanted.Count : Position.Lanes;
  int Variant = 2 * Source + InDoubles;
  if (OnHost) {
    constexpr decltype(&fillLane<Xorwow, float>) Fillers[] = {
        fillLane<Xorwow, float>, fillLane<Xorwow, double>, fillLane<Mrg, float>,
        fillLane<Mrg, double>,   fillLane<Philox, float>,  fillLane<Philox, double>};
    for (int Slot = 0; Slot < Busy; ++Slot)
      Fillers[Variant](Position, Wanted, Slot, States, Out);
  } else {
    CU2CL_LAUNCHER(RandFillImages[Variant], fillArray, Stream, blocksFor(Busy))(Position, Wanted,
                                                                                States, Out);
  }
  Position.Turn += turnsOf(Wanted, Source);
}

} // namespace

curandGenerator_t newPseudoRandomGenerator(curandRngType_t Type, bool OnHost) {
  switch (Type) {
  case CURAND_RNG_PSEUDO_DEFAULT:
  case CURAND_RNG_PSEUDO_XORWOW:
    return new PseudoRandomGenerator(Xorwow, OnHost);
  case CURAND_RNG_PSEUDO_MRG32K3A:
    return new PseudoRandomGenerator(Mrg, OnHost);
  case CURAND_RNG_PSEUDO_PHILOX4_32_10:
    return new PseudoRandomGenerator(Philox, OnHost);
  default:
    return nullptr;
  }
}

} // namespace cu2cl::libraries

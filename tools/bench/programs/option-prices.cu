// European options by the Black-Scholes formula: precise math functions, in float and double.
#include "bench.h"

template <class Real>
__device__ Real callPrice(Real Spot, Real Strike, Real Years, Real Volatility) {
  const Real Rate = 0.02, HalfRoot2 = 0.7071067811865476;
  Real Spread = Volatility * sqrt(Years);
  Real High = (log(Spot / Strike) + Rate * Years) / Spread + Spread / 2;
  return (Spot * erfc(-High * HalfRoot2) -
          Strike * exp(-Rate * Years) * erfc((Spread - High) * HalfRoot2)) /
         2;
}

template <class Real> __global__ void price(const float *Spots, float *Prices, int Scenarios) {
  int Index = blockIdx.x * blockDim.x + threadIdx.x;
  Real Sum = 0;
  for (int Scenario = 1; Scenario <= Scenarios; ++Scenario)
    Sum += callPrice<Real>(20 + 20 * Spots[Index], 25 + Scenario, Scenario * 0.25f,
                           0.2f + Spots[Index] / 8);
  Prices[Index] += Sum;
}

int main() {
  int Count = scaled(1 << 22, 1 << 12);
  float *Spots = randomFloats(Count), *Prices = zeros<float>(Count);
  benchmark(Prices, Count, [=] {
    price<float><<<Count / 256, 256>>>(Spots, Prices, 16);
    price<double><<<Count / 256, 256>>>(Spots, Prices, 4);
  });
}

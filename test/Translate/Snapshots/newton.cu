// Finds roots by Newton's method, with derivatives from dual numbers.

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <limits>

#ifndef MAX_STEPS
#define MAX_STEPS 40
#endif

namespace autodiff {

// A value and its derivative.
template <class T> struct Dual {
  T value, slope;

  __device__ Dual(T value = 0, T slope = 0) : value(value), slope(slope) {}
  __device__ static Dual variable(T at) { return {at, 1}; }

  __device__ Dual &operator+=(const Dual &other) {
    value += other.value;
    slope += other.slope;
    return *this;
  }
  friend __device__ Dual operator+(Dual a, const Dual &b) { return a += b; }
  friend __device__ Dual operator-(const Dual &a, const Dual &b) {
    return {a.value - b.value, a.slope - b.slope};
  }
  friend __device__ Dual operator*(const Dual &a, const Dual &b) {
    return {a.value * b.value, a.slope * b.value + a.value * b.slope};
  }
};

template <class T> __device__ Dual<T> sin(const Dual<T> &x) {
  return {std::sin(x.value), x.slope * std::cos(x.value)};
}

} // namespace autodiff

using Real = autodiff::Dual<float>;

template <int Degree> struct Polynomial {
  float coefficients[Degree + 1]; // The highest power first.

  __device__ Real operator()(const Real &x) const {
    Real sum;
    for (float coefficient : coefficients)
      sum = sum * x + coefficient;
    return sum;
  }
};

enum class Outcome { Converged, Flat, OutOfSteps };

struct Root {
  float x;
  Outcome outcome;
};

template <class Function> __device__ Root newton(const Function &f, float x) {
  constexpr float tolerance = 8 * std::numeric_limits<float>::epsilon();
  for (int i = 0; i < MAX_STEPS; ++i) {
    Real y = f(Real::variable(x));
    if (y.slope == 0)
      return {x, Outcome::Flat};
    float change = y.value / y.slope;
    x -= change;
    if (std::abs(change) <= tolerance * std::max(1.0f, std::abs(x)))
      return {x, Outcome::Converged};
  }
  return {x, Outcome::OutOfSteps};
}

// Each thread solves f(x) = its own target.
template <class Function>
__global__ void invert(Function f, const float *targets, Root *roots, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= count)
    return;
  auto residual = [&f, target = targets[i]](const Real &x) { return f(x) - target; };
  roots[i] = newton(residual, 1.0f);
}

// Kepler's equation: the mean anomaly of an eccentric anomaly.
struct Orbit {
  float eccentricity;

  __device__ Real operator()(const Real &angle) const { return angle - sin(angle) * eccentricity; }
};

int main() {
  const int count = 50;
  float *targets;
  Root *roots;
  cudaMallocManaged(&targets, count * sizeof(float));
  cudaMallocManaged(&roots, 2 * count * sizeof(Root));
  for (int i = 0; i < count; ++i)
    targets[i] = 0.1f * i;
  invert<<<2, 32>>>(Polynomial<3>{{1, 0, 2, 0}}, targets, roots, count);
  invert<<<2, 32>>>(Orbit{0.3f}, targets, roots + count, count);
  if (cudaDeviceSynchronize() != cudaSuccess)
    return 1;

  for (int i = 0; i < 2 * count; ++i) {
    double x = roots[i].x, y = i < count ? x * x * x + 2 * x : x - 0.3 * std::sin(x);
    if (roots[i].outcome != Outcome::Converged || !(std::abs(y - targets[i % count]) < 1e-5))
      return printf("root %d is %g\n", i, x), 1;
  }
}

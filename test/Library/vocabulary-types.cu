// libcu++'s complex functions against the C library's, and types that a kernel changes.
// RUN: cu2cl-nvcc %s -o %t && %t

#include "Inputs/check.h"

#include <cuda/std/bit>
#include <cuda/std/complex>
#include <cuda/std/optional>
#include <cuda/std/span>
#include <cuda_fp16.h>

#define FUNCTIONS(F) F(exp) F(log) F(sqrt) F(sin) F(cos) F(tan) F(sinh) F(cosh) F(tanh) F(asin) F(acos) F(atan) F(asinh) F(acosh) F(atanh)

using Complex = cuda::std::complex<double>;
constexpr int Points = 64, Rows = 2 FUNCTIONS(COUNT_ROW);

// Every quadrant, and both sides of the cuts along the real axis.
__host__ __device__ Complex pointAt(int Index) {
  double Imaginary = Index / 8 % 4 * 0.7;
  return {Index % 8 * 0.9 - 3.1, Index < 32 ? Imaginary : -Imaginary};
}

__global__ void evaluate(cuda::std::span<Complex, Points * Rows> Out) {
  Complex Z = pointAt(threadIdx.x), *Next = Out.subspan(threadIdx.x * Rows).data();
#define STORE(Name) *Next++ = cuda::std::Name(Z);
  FUNCTIONS(STORE)
  *Next++ = cuda::std::pow(Z, Complex(1.5, -1));
  *Next++ = Z * 1e200 / (Complex(0.5, 2) * 1e200);
}

struct Counted {
  int *Alive;
  __device__ Counted(int *Alive) : Alive(Alive) { ++*Alive; }
  __device__ Counted(const Counted &Other) : Counted(Other.Alive) {}
  __device__ ~Counted() { --*Alive; }
};

__global__ void change(int *Out) {
  cuda::std::optional<int> Number;
  Out[0] = (Number == cuda::std::nullopt) + 2 * (Number < 0);
  Number = 7;
  Out[1] = Number.transform([](int Value) { return Value * 2; }).value();
  Number = {};
  Out[2] = Number.value_or(-1);
  cuda::std::optional<Counted> First, Second;
  First.emplace(Out + 3);
  Second = First;
  First.reset();
  Out[4] = Out[3];
  unsigned char Byte = 0x30 + Out[4];
  Out[5] = cuda::std::countl_zero(Byte) * 1000 + cuda::std::rotr(Byte, 9);
  Out[6] = (int)cuda::std::numeric_limits<__half>::lowest();
  Out[7] = 4;
  cuda::std::swap(Out[6], Out[7]);
}

int main() {
  Complex *Device = zeros<Complex>(Points * Rows);
  evaluate<<<1, Points>>>(cuda::std::span<Complex, Points * Rows>(Device, Points * Rows));
  std::vector<Complex> Results = download(Device, Points * Rows);
  for (int Index = 0, Next = 0; Index < Points; ++Index) {
    std::complex<double> Z = pointAt(Index);
    auto Check = [&](const char *What, std::complex<double> Expected) {
      expectNear(What, Index, abs(Results[Next++] - Complex(Expected)), 0, 1e-13 * std::abs(Expected));
    };
#define CHECK(Name) Check(#Name, __builtin_c##Name(Z.__rep()));
    FUNCTIONS(CHECK)
    Check("pow", std::pow(Z, std::complex<double>(1.5, -1)));
    Check("division", Z / std::complex<double>(0.5, 2));
  }
  std::vector<int> Expected = {3, 14, -1, 0, 1, 2000 + 0x98, 4, -65504};
  int *Out = zeros<int>(Expected.size());
  change<<<1, 1>>>(Out);
  std::vector<int> Changed = download(Out, Expected.size());
  for (size_t Index = 0; Index < Expected.size(); ++Index)
    expect("change", Index, Changed[Index], Expected[Index]);
  return finish();
}

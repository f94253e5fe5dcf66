// Inputs, checksums and timing by events, for the CUDA programs.
#pragma once

#include "timing.h"

#include <cmath>
#include <type_traits>

inline void check(cudaError_t Status) {
  if (Status != cudaSuccess) {
    fprintf(stderr, "%s\n", cudaGetErrorString(Status));
    exit(1);
  }
}

// For a library's call.
inline void checkStatus(int Status) {
  if (Status != 0) {
    fprintf(stderr, "status %d\n", Status);
    exit(1);
  }
}

template <class Type> Type *zeros(size_t Count) {
  Type *Device;
  check(cudaMalloc(&Device, Count * sizeof(Type)));
  check(cudaMemset(Device, 0, Count * sizeof(Type)));
  return Device;
}

template <class Type, class Maker> Type *generate(size_t Count, Maker Make) {
  std::vector<Type> Host(Count);
  for (size_t Index = 0; Index < Count; ++Index)
    Host[Index] = Make(Index);
  Type *Device = zeros<Type>(Count);
  check(cudaMemcpy(Device, Host.data(), Count * sizeof(Type), cudaMemcpyHostToDevice));
  return Device;
}

// The same for each seed on every machine. Floats lie in [0, 1), and integers in [0, Limit).
inline float *randomFloats(size_t Count, unsigned Seed = 1) {
  return generate<float>(
      Count, [=](unsigned Index) { return (scramble(Index + (Seed << 27)) >> 8) / 16777216.0f; });
}
inline unsigned *randomIntegers(size_t Count, unsigned Limit) {
  return generate<unsigned>(Count, [=](unsigned Index) { return scramble(Index + 1) % Limit; });
}

// Integers must agree exactly. Floats may differ by rounding, so a tolerance follows their sum.
template <class Type> void reportResult(const Type *Device, size_t Count) {
  std::vector<Type> Host(Count);
  check(cudaGetLastError());
  check(cudaMemcpy(Host.data(), Device, Count * sizeof(Type), cudaMemcpyDeviceToHost));
  cudaDeviceProp Properties;
  check(cudaGetDeviceProperties(&Properties, 0));
  printf("device %s\n", Properties.name);
  if constexpr (std::is_integral<Type>::value) {
    unsigned Hash = 0;
    for (Type Value : Host)
      Hash = Hash * 1000003 + Value;
    printf("checksum %u 0\n", Hash);
  } else {
    double Sum = 0, Size = 0;
    for (size_t Index = 0; Index < Count; ++Index) {
      double Term = (double)(float)Host[Index] * (1 + scramble(Index) % 16);
      Sum += Term;
      Size += std::fabs(Term);
    }
    printf("checksum %.17g %g\n", Sum, Size * 2e-5);
  }
}

// The checksum is of the first call's result, so later calls may change it.
template <class Type, class Work> void benchmark(const Type *Result, size_t Count, Work Launch) {
  Launch();
  reportResult(Result, Count);
  cudaEvent_t Start, Stop;
  check(cudaEventCreate(&Start));
  check(cudaEventCreate(&Stop));
  reportMedian([&](int Calls) {
    // With a call ahead of the first event, the device is not waiting for the host.
    Launch();
    check(cudaEventRecord(Start));
    while (Calls--)
      Launch();
    check(cudaEventRecord(Stop));
    check(cudaEventSynchronize(Stop));
    float Milliseconds;
    check(cudaEventElapsedTime(&Milliseconds, Start, Stop));
    return Milliseconds;
  });
}

// For a call that changes its input and waits for the device. Restoring the input is not timed.
template <class Type, class Preparation, class Work>
void benchmarkFromStart(const Type *Result, size_t Count, Preparation Restore, Work Call) {
  Restore();
  Call();
  reportResult(Result, Count);
  reportMedian([&](int Calls) {
    std::chrono::duration<double, std::milli> Total{};
    while (Calls--) {
      Restore();
      check(cudaDeviceSynchronize());
      auto Start = std::chrono::steady_clock::now();
      Call();
      Total += std::chrono::steady_clock::now() - Start;
    }
    return Total.count();
  });
}

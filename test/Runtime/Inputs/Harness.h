// `runtime-tests NAME...` runs the cases whose "suite.name" starts with one of the names.

#ifndef CU2CL_TEST_RUNTIME_HARNESS_H
#define CU2CL_TEST_RUNTIME_HARNESS_H

#include <cu2cl/registration.h>
#include <cuda_runtime.h>

#include <random>
#include <string>
#include <vector>

using Ints = std::vector<int>;

bool addCase(const char *Name, void (*Run)());
void expectTrue(bool Condition, const char *Text, const char *File, int Line);
void expectCode(cudaError_t Got, cudaError_t Wanted, const char *Text, const char *File, int Line);

#define CASE(Suite, Name)                                                                          \
  static void Suite##_##Name();                                                                    \
  static const bool Added_##Suite##_##Name = addCase(#Suite "." #Name, Suite##_##Name);            \
  static void Suite##_##Name()

#define EXPECT(...) expectTrue(__VA_ARGS__, #__VA_ARGS__, __FILE__, __LINE__)
#define FAILS(Code, ...) expectCode(__VA_ARGS__, Code, #__VA_ARGS__, __FILE__, __LINE__)
#define OK(...) FAILS(cudaSuccess, __VA_ARGS__)

// The module of Kernels.cpp. A kernel's handle is its name.
extern const char Add[], Gather[], Reverse[], Follow[], Count[], FailWith[], HeapSize[], Describe[],
    Say[], Peek[];
extern int Table[4], Counter, Managed[2], Fixed;
extern int *Cursor;
extern texture<float, 2> Picture;
extern surface<void, 2> Canvas;

/// All blocks in the tests have this many threads, so that PoCL compiles each kernel once.
constexpr int Threads = 4;

template <class... Arguments>
cudaError_t launchIn(cudaStream_t Stream, const char *Kernel, unsigned Blocks,
                     Arguments... Values) {
  void *Addresses[] = {static_cast<void *>(&Values)..., nullptr};
  return cudaLaunchKernel(Kernel, Blocks, Threads, Addresses, Threads * sizeof(int), Stream);
}

/// One block, in the default stream.
template <class... Arguments> cudaError_t launch(const char *Kernel, Arguments... Values) {
  return launchIn(nullptr, Kernel, 1, Values...);
}

int *toDevice(const Ints &Values);
Ints toHost(const int *Device, size_t Size = Threads);
Ints sequence(size_t Size);
inline Ints view(const int *Host, size_t Size = Threads) { return Ints(Host, Host + Size); }

inline std::mt19937 seeded(unsigned Seed) { return std::mt19937(Seed); }

/// Whether device pointers can be stored in memory.
bool hasSvm();

/// A manifest with these members besides its format and version.
std::string manifestWith(const std::string &Members);

#endif

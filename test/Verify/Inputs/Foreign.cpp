// What nvcc would make of foreign.cu and a host program, with its spelling of the symbols.

#include "StandIn.h"

#include <cstdio>
#include <utility>

#undef __managed__
#define __managed__
static float *Texels;
template <class T> static T tex1Dfetch(cudaTextureObject_t, size_t Index) { return Texels[Index]; }
static int atomicCAS(int *Word, int Old, int New) {
  return *Word == Old ? std::exchange(*Word, New) : *Word;
}
#include "foreign.cu"

template <class... Types, size_t... I>
static void call(void (*Kernel)(Types...), void **Arguments, std::index_sequence<I...>) {
  Kernel(*static_cast<Types *>(Arguments[I])...);
}

template <auto Kernel, class... Types>
static const StandInKernel *registered(void (*)(Types...), const char *Symbol) {
  static const StandInKernel Stub = {
      [](void **Arguments) { call(Kernel, Arguments, std::index_sequence_for<Types...>()); },
      {sizeof(Types)...}};
  __cudaRegisterFunction(reinterpret_cast<void **>(&Texels), &Stub, nullptr, Symbol, -1, nullptr,
                         nullptr, nullptr, nullptr, nullptr);
  return &Stub;
}

template <class T> static T *allocated(size_t Count) {
  void *Address;
  cudaMalloc(&Address, Count * sizeof(T));
  return static_cast<T *>(Address);
}

/// CUDA 12 launches by the stub, and CUDA 13 by a handle.
template <class... Types>
static void launch(int Version, const void *Stub, unsigned Threads, Types... Values) {
  void *Handle, *Arguments[] = {&Values...};
  __cudaGetKernel(&Handle, Stub);
  if (Version == 12)
    cudaLaunchKernel(Stub, 1, Threads, Arguments, 0, nullptr);
  else
    __cudaLaunchKernel(Handle, 1, Threads, Arguments, 0, nullptr);
}

int main() {
  auto *Sum = registered<sum>(sum, "__nv_static_9__12345678__Z3sum5RangePKiPi");
  auto *Claim = registered<claim>(claim, "_Z5claimPiS_Pf");
  auto *Serial = registered<serial>(serial, "_Z6serialPi");
  auto *Fetch = registered<fetch>(fetch, "_Z5fetch7SampledPf");
  auto **Module = reinterpret_cast<void **>(&Texels);
  int *Total = &total;
  __cudaRegisterVar(Module, &bias, nullptr, "_ZN13_INTERNAL_a_b15_GLOBAL__N__a_b4biasE", 0, 4, 0,
                    0);
  __cudaRegisterVar(Module, &steps, nullptr, "steps", 0, 8, 0, 0);
  __cudaRegisterVar(Module, nullptr, nullptr, "absent", 0, 4, 0, 0);
  __cudaRegisterManagedVar(Module, &Total, nullptr, "total", 0, 4, 0, 0);

  // The end of the values is the start of `Extra`, and `Extra - 1` is among the values.
  int *Values = allocated<int>(64), *Extra = allocated<int>(1), *Out = allocated<int>(40);
  for (int I = 0; I < 64; ++I)
    Values[I] = I;
  *Extra = 1000;
  bias = 20;
  launch(12, Sum, 1, Range{Values, Values + 64}, Extra - 1, Out);
  launch(13, Sum, 1, Range{Values + 60, Values + 64}, Extra - 1, Out);
  printf("sum %d, error %d\n", *Out, cudaGetLastError());

  float *Floats = allocated<float>(40);
  *Extra = -1;
  launch(13, Claim, 40, Extra, Out, Floats);
  launch(13, Claim, 2000, Extra, Out, Floats);
  printf("error %d\n", cudaGetLastError());
  launch(13, Serial, 1, Out);
  launch(13, Serial, 1, Out);

  cudaResourceDesc Resource{cudaResourceTypeLinear};
  Resource.res.linear = {Texels = Floats, {32, 0, 0, 0, cudaChannelFormatKindFloat}, 160};
  cudaTextureDesc Sampling{};
  cudaTextureObject_t Texture;
  cudaCreateTextureObject(&Texture, &Resource, &Sampling, nullptr);
  launch(13, Fetch, 1, Sampled{Texture, 1}, allocated<float>(1));

  // A warp's threads all read the count before any writes it, as if it had one thread.
  static const StandInKernel Lose = {
      [](void **Arguments) { **static_cast<int **>(Arguments[0]) = 1; }, {sizeof(int *)}};
  __cudaRegisterFunction(Module, &Lose, nullptr, "_Z4losePi", -1, nullptr, nullptr, nullptr,
                         nullptr, nullptr);
  launch(13, &Lose, 8, allocated<int>(1));

  cudaStreamBeginCapture(nullptr, cudaStreamCaptureModeGlobal);
  launch(13, Serial, 1, Out);
  cudaStreamEndCapture(nullptr, nullptr);
  cudaGraphLaunch(nullptr, nullptr);
  printf("driver %d\n", cuLaunchKernelEx(nullptr, nullptr, nullptr, nullptr));
}

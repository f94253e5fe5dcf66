// Compares a transform with sums on the host. Each argument is TYPE,BATCHES,STRIDE,SIZE... A stride
// of 0 asks for the basic layout, and a TYPE in small letters for a transform in place.
// RUN: cu2cl-nvcc -std=c++17 %s -lcufft -o %t
// RUN: %t c2c,2,0,1,17 R2C,2,3,3,34 c2r,3,0,15 | FileCheck %s --match-full-lines
// CHECK-COUNT-3: {{.*}} agrees
#include "Inputs/arrays.h"

#include <algorithm>
#include <complex>
#include <cufft.h>
#include <cufftXt.h>
#include <sstream>
#include <string>

using Complex = std::complex<double>;

struct Case {
  bool InPlace, ReadsReals, WritesReals;
  int Batches, Stride;
  std::vector<int> Sizes;
};

/// One side's places, in its elements.
struct Side {
  Side(const Case &Of, bool IsReal) : Sizes(Of.Sizes), Stride(std::max(Of.Stride, 1)), Parts(IsReal ? 1 : 2) {
    int Bins = Sizes.back() / 2 + 1;
    if (!IsReal && (Of.ReadsReals || Of.WritesReals))
      Sizes.back() = Bins;
    Embedding = Sizes;
    if (IsReal && Of.InPlace)
      Embedding.back() = 2 * Bins;
    else if (Of.Stride && !Of.InPlace)
      Embedding.back() += Parts;
    Distance = Stride;
    for (size_t Axis = 0; Axis < Sizes.size(); ++Axis)
      Count *= Sizes[Axis], Distance *= Embedding[Axis];
  }

  std::vector<int> coordinates(size_t At) const {
    std::vector<int> Result(Sizes.size());
    for (size_t Axis = Sizes.size(); Axis-- > 0; At /= Sizes[Axis])
      Result[Axis] = At % Sizes[Axis];
    return Result;
  }

  size_t place(int Batch, size_t At) const {
    size_t Place = 0, Step = Stride;
    for (size_t Axis = Sizes.size(); Axis-- > 0; At /= Sizes[Axis], Step *= Embedding[Axis])
      Place += At % Sizes[Axis] * Step;
    return (Batch * Distance + Place) * Parts;
  }

  std::vector<int> Sizes, Embedding;
  int Stride, Parts;
  size_t Count = 1, Distance;
};

/// The input is a few spikes, or their spectrum, so that the whole output is cheap to know.
template <class Real> bool agrees(const Case &Of, cufftType Type, int Direction) {
  Side In(Of, Of.ReadsReals), Out(Of, Of.WritesReals);
  const Side &Signal = Of.WritesReals ? Out : In, &Spectrum = Of.WritesReals ? In : Out;
  size_t Room = std::max(In.Distance * In.Parts, Out.Distance * Out.Parts) * Of.Batches;
  std::vector<Real> OfSignal(Room, 7), OfSpectrum(Room, 7);
  for (int Batch = 0; Batch < Of.Batches; ++Batch) {
    std::vector<Complex> Values(Signal.Count), Sums(Spectrum.Count);
    for (int Spike = 1; Spike <= 3; ++Spike) {
      size_t At = (Spike * 2654435761ull + Batch) % Signal.Count;
      Complex Height(Spike, Signal.Parts == 2 ? Batch % 3 - 1 : 0);
      Values[At] += Height;
      std::vector<int> Where = Signal.coordinates(At);
      for (size_t Bin = 0; Bin < Spectrum.Count; ++Bin) {
        double Turns = 0;
        for (size_t Axis = Where.size(), Rest = Bin; Axis-- > 0; Rest /= Spectrum.Sizes[Axis])
          Turns += double(Rest % Spectrum.Sizes[Axis] * Where[Axis] % Of.Sizes[Axis]) / Of.Sizes[Axis];
        Sums[Bin] += Height * std::polar(1.0, (Of.WritesReals ? -2 : 2 * Direction) * M_PI * Turns);
      }
    }
    for (size_t At = 0; At < Signal.Count; ++At)
      std::copy_n(reinterpret_cast<double *>(&Values[At]), Signal.Parts, &OfSignal[Signal.place(Batch, At)]);
    for (size_t At = 0; At < Spectrum.Count; ++At)
      std::copy_n(reinterpret_cast<double *>(&Sums[At]), 2, &OfSpectrum[Spectrum.place(Batch, At)]);
  }

  const std::vector<Real> &Given = Of.WritesReals ? OfSpectrum : OfSignal, &Wanted = Of.WritesReals ? OfSignal : OfSpectrum;
  Array<Real> Input(Given), Output(std::vector<Real>(Room, 7));
  std::vector<int> Sizes = Of.Sizes;
  cufftHandle Plan;
  CHECK(cufftPlanMany(&Plan, Sizes.size(), Sizes.data(), Of.Stride ? In.Embedding.data() : nullptr, In.Stride, In.Distance,
                      Of.Stride ? Out.Embedding.data() : nullptr, Out.Stride, Out.Distance, Type, Of.Batches));
  CHECK(cufftXtExec(Plan, Input, Of.InPlace ? Input : Output, Direction));
  std::vector<Real> Got = (Of.InPlace ? Input : Output).read();
  CHECK(cufftDestroy(Plan));

  double Scale = Of.WritesReals ? Signal.Count : 1, Tolerance = sizeof(Real) == 4 ? 1e-4 : 1e-12;
  bool IsRight = Of.InPlace || Of.WritesReals || Input.read() == Given;
  for (int Batch = 0; Batch < Of.Batches; ++Batch)
    for (size_t At = 0; At < Out.Count; ++At)
      for (size_t Part = 0, Place = Out.place(Batch, At); Part < Out.Parts; ++Part, ++Place) {
        IsRight &= std::fabs(Got[Place] / Scale - Wanted[Place]) < Tolerance;
        Got[Place] = 7;
      }
  // The gaps keep what they held.
  return IsRight && (Of.InPlace || std::count(Got.begin(), Got.end(), 7) == Room);
}

int main(int Count, char **Arguments) {
  for (std::string Text : std::vector<std::string>(Arguments + 1, Arguments + Count)) {
    char From = toupper(Text[0]), To = toupper(Text[2]), Comma;
    Case Of = {From != Text[0], From == 'R' || From == 'D', To == 'R' || To == 'D'};
    std::istringstream Numbers(Text.substr(4));
    Numbers >> Of.Batches >> Comma >> Of.Stride;
    for (int Size; Numbers >> Comma >> Size;)
      Of.Sizes.push_back(Size);
    bool IsRight = true, IsDouble = From == 'Z' || From == 'D';
    for (int Direction : {CUFFT_FORWARD, CUFFT_INVERSE}) {
      if (Direction == CUFFT_FORWARD ? Of.WritesReals : Of.ReadsReals)
        continue;
      IsRight &= IsDouble ? agrees<double>(Of, Of.ReadsReals ? CUFFT_D2Z : Of.WritesReals ? CUFFT_Z2D : CUFFT_Z2Z, Direction)
                          : agrees<float>(Of, Of.ReadsReals ? CUFFT_R2C : Of.WritesReals ? CUFFT_C2R : CUFFT_C2C, Direction);
    }
    printf("%s %s\n", Text.c_str(), IsRight ? "agrees" : "is wrong");
    fflush(stdout);
  }
}

// Constructs plane rotations, on the host.

#ifndef CU2CL_LIBRARIES_BLAS_ROTATIONS_H
#define CU2CL_LIBRARIES_BLAS_ROTATIONS_H

#include "cuComplex.h"

#include <cmath>
#include <type_traits>

namespace cu2cl::libraries::blas {

/// The rotation that turns (A, B) into (r, 0). A becomes r, and a real B a number that encodes it.
template <class T, class Real> void makeRotation(T &A, T &B, Real &Cosine, T &Sine) {
  if constexpr (std::is_same_v<T, Real>) {
    bool FirstLeads = std::abs(A) > std::abs(B);
    Real Length = std::copysign(std::hypot(A, B), FirstLeads ? A : B);
    Cosine = Length == 0 ? 1 : A / Length;
    Sine = Length == 0 ? 0 : B / Length;
    B = FirstLeads || Length == 0 ? Sine : Cosine != 0 ? 1 / Cosine : 1;
    A = Length;
  } else if (Real Size = std::hypot(A.x, A.y); Size == 0) {
    Cosine = 0;
    Sine = {1, 0};
    A = B;
  } else {
    Real Length = std::hypot(Size, std::hypot(B.x, B.y)), Re = A.x / Size, Im = A.y / Size;
    Cosine = Size / Length;
    Sine = {(Re * B.x + Im * B.y) / Length, (Im * B.x - Re * B.y) / Length};
    A = {Re * Length, Im * Length};
  }
}

/// Hammarling's rotation without square roots, which zeroes the second part of
/// (sqrt(D1) X, sqrt(D2) Y). `Out` gets the flag and those elements that the flag does not imply.
template <class Real>
void makeModifiedRotation(Real &D1, Real &D2, Real &X, Real Y, Real (&Out)[5]) {
  Real P1 = D1 * X, P2 = D2 * Y, Flag = -1, H11 = 0, H21 = 0, H12 = 0, H22 = 0;
  bool FirstLeads = std::abs(P1 * X) > std::abs(P2 * Y);
  if (D1 >= 0 && P2 == 0) {
    Out[0] = -2;
    return;
  }
  if (D1 >= 0 && FirstLeads && 1 + P2 / P1 * (Y / X) > 0) {
    Flag = 0, H11 = 1, H21 = -Y / X, H12 = P2 / P1, H22 = 1;
    Real Growth = 1 - H12 * H21;
    D1 /= Growth, D2 /= Growth, X *= Growth;
  } else if (D1 >= 0 && !FirstLeads && P2 * Y >= 0) {
    Flag = 1, H11 = P1 / P2, H21 = -1, H12 = 1, H22 = X / Y;
    Real Growth = 1 + H11 * H22, Old = D1;
    D1 = D2 / Growth, D2 = Old / Growth, X = Y * Growth;
  } else {
    D1 = D2 = X = 0;
  }
  // Moves powers of two from a weight that is out of range to its row. Returns their product.
  auto Rescale = [&](Real &Weight, Real &Left, Real &Right) {
    constexpr Real Step = 4096;
    Real Total = 1;
    while (std::isnormal(Weight) &&
           (std::abs(Weight) <= 1 / (Step * Step) || std::abs(Weight) >= Step * Step)) {
      Real By = std::abs(Weight) < 1 ? 1 / Step : Step;
      Flag = -1, Weight /= By * By, Left *= By, Right *= By, Total *= By;
    }
    return Total;
  };
  X *= Rescale(D1, H11, H12);
  Rescale(D2, H21, H22);
  Out[0] = Flag;
  if (Flag != 0)
    Out[1] = H11, Out[4] = H22;
  if (Flag != 1)
    Out[2] = H21, Out[3] = H12;
}

} // namespace cu2cl::libraries::blas

#endif

// The epilogues and scales of cuBLASLt.
// variants: 2

#include "Matrices.cuh"

#if CU2CL_VARIANT == 0
#include <cuda_fp8.h>
#endif

namespace cu2cl::libraries {

__device__ Real read(const Layout &Shape, const void *Data, BlockPlace At) {
  Index Place = offsetOf(inBatch(Shape, At.Batch), At.Row, At.Column);
#if CU2CL_VARIANT == 0
  if (Shape.Type == CUDA_R_8F_E4M3)
    return float(static_cast<const __nv_fp8_e4m3 *>(Data)[Place]);
  if (Shape.Type == CUDA_R_8F_E5M2)
    return float(static_cast<const __nv_fp8_e5m2 *>(Data)[Place]);
#endif
  return load(Data, Place, Shape.Type);
}

__device__ void write(const Layout &Shape, void *Data, BlockPlace At, Real X) {
  Index Place = offsetOf(inBatch(Shape, At.Batch), At.Row, At.Column);
#if CU2CL_VARIANT == 0
  if (Shape.Type == CUDA_R_8F_E4M3 || Shape.Type == CUDA_R_8F_E5M2)
    static_cast<unsigned char *>(Data)[Place] = __nv_cvt_float_to_fp8(
        X, __NV_SATFINITE, Shape.Type == CUDA_R_8F_E4M3 ? __NV_E4M3 : __NV_E5M2);
  else if (Shape.Type == CUDA_R_8I)
    static_cast<signed char *>(Data)[Place] = fminf(fmaxf(rintf(X), -128), 127);
  else
#endif
    store(Data, Place, Shape.Type, X);
}

__device__ Real scaleAt(const float *Scale) { return Scale ? *Scale : 1; }

/// GELU is approximated as x (1 + tanh(Linear x + Cubic x^3)) / 2.
constexpr Real Linear = 0.7978845608028654, Cubic = 0.7978845608028654 * 0.044715;
__device__ Real geluTanh(Real X) { return tanh(X * (Linear + Cubic * X * X)); }

__device__ Real geluSlope(Real X) {
  Real Tanh = geluTanh(X);
  return (1 + Tanh + X * (1 - Tanh * Tanh) * (Linear + 3 * Cubic * X * X)) / 2;
}

/// A thread takes the eight rows whose bits share a byte of Relu's mask, or else one.
CU2CL_KERNEL finishProduct(Epilogue Job, Index Count, const void *BetaAt, const float *AScale,
                           const float *BScale, const float *CScale, const float *DScale,
                           void *Sums, const void *C, const void *Bias, void *Aux, void *D,
                           int *Largest) {
  bool WritesMask = Aux && Job.Kind == Epilogue::Relu;
  Index Each = WritesMask ? 8 : 1, Down = (Job.D.Rows + Each - 1) / Each;
  Index Rest = threadIndex() / Down;
  BlockPlace At = {threadIndex() % Down * Each, Rest % Job.D.Columns, Rest / Job.D.Columns};
  if (At.Batch >= Count)
    return;
  Index Bit = offsetOf(inBatch(Job.Aux, At.Batch), At.Row, At.Column);
  Real Beta = valueOf(Job.Beta, BetaAt);
  unsigned Mask = 0;
  for (int Part = 0; Part < Each && At.Row < Job.D.Rows; ++Part, ++At.Row) {
    Real X = Sums ? scaleAt(AScale) * scaleAt(BScale) * read(Job.Sums, Sums, At) : 0;
    if (Beta != 0)
      X += Beta * scaleAt(CScale) * read(Job.C, C, At);
    if (Bias)
      X += read(Job.Bias, Bias, At);
    if (Job.Kind == Epilogue::Relu) {
      Mask |= (X >= 0) << Part;
      X = X < 0 ? 0 : X;
    } else if (Job.Kind == Epilogue::Gelu) {
      if (Aux)
        write(Job.Aux, Aux, At, X);
      X *= (1 + geluTanh(X)) / 2;
    } else if (Job.Kind == Epilogue::ReluGradient) {
      X = static_cast<const unsigned char *>(Aux)[Bit / 8] >> Bit % 8 & 1 ? X : 0;
    } else if (Job.Kind == Epilogue::GeluGradient) {
      X *= geluSlope(read(Job.Aux, Aux, At));
    }
    if (Job.Kind == Epilogue::ReluGradient || Job.Kind == Epilogue::GeluGradient)
      write(Job.Sums, Sums, At, X);
    // Floats without a sign are in the order of their bits.
    if (int Bits = __float_as_int(fabsf(X)); Largest && Bits > *Largest)
      atomicMax(Largest, Bits);
    write(Job.D, D, At, scaleAt(DScale) * X);
  }
  if (WritesMask)
    static_cast<unsigned char *>(Aux)[Bit / 8] = Mask;
}

} // namespace cu2cl::libraries

// One call of cuBLAS. Each routine checks its arguments, describes them as matrices, and is then
// one of the few operations here.

#ifndef CU2CL_LIBRARIES_BLAS_CALL_H
#define CU2CL_LIBRARIES_BLAS_CALL_H

#include "Common/Entry.h"
#include "Common/Launch.h"
#include "Common/Operands.h"
#include "cublas_api.h"

#include <memory>

namespace cu2cl::libraries::blas {
class Workspace;
std::shared_ptr<Workspace> makeWorkspace();
} // namespace cu2cl::libraries::blas

/// It also serves as cuBLASLt's handle, since a program may cast one to the other.
struct cublasContext {
  cudaStream_t Stream = nullptr;
  cublasPointerMode_t PointerMode = CUBLAS_POINTER_MODE_HOST;
  cublasMath_t MathMode = CUBLAS_DEFAULT_MATH;
  cublasAtomicsMode_t AtomicsMode = CUBLAS_ATOMICS_NOT_ALLOWED;
  std::shared_ptr<cu2cl::libraries::blas::Workspace> Room = cu2cl::libraries::blas::makeWorkspace();
};

namespace cu2cl::libraries::blas {

constexpr StatusCodes Codes = {CUBLAS_STATUS_INVALID_VALUE, CUBLAS_STATUS_NOT_SUPPORTED,
                               CUBLAS_STATUS_ALLOC_FAILED, CUBLAS_STATUS_EXECUTION_FAILED};

/// The flags of a triangle that stands for a whole matrix. For real numbers they are the same.
constexpr int Symmetric = Layout::Mirrored, Hermitian = Layout::Mirrored | Layout::Hermitian;

struct Call {
  Call(const cublasContext &Handle, cudaDataType Type);

  /// From the caller's pointer, in the handle's pointer mode.
  Factor factor(const void *Address) const { return factor(Address, Type); }
  Factor factor(const void *Address, cudaDataType Of) const;
  Factor constant(double Number) const { return {Kind, Number}; }

  /// These check the arguments that they take.
  Matrix general(const void *Data, Index Rows, Index Columns, Index Ld) const;
  /// `Rows` and `Columns` are those after the operation.
  Matrix operand(cublasOperation_t Operation, const void *Data, Index Rows, Index Columns,
                 Index Ld) const;
  Matrix vector(const void *Data, Index Count, Index Step) const;

  void setBatches(Index Count, bool AreListed);

  /// Room for a dense batch of matrices of `Shape`'s size, in the precision of the call.
  Matrix allocateLike(const Layout &Shape, Scratch &Memory) const;
  Matrix copyOf(const Matrix &Source, Scratch &Memory) const;

  /// C = Alpha A B + Beta C.
  void multiply(const Factor &Alpha, Matrix A, Matrix B, const Factor &Beta, Matrix C) const;
  /// C = Alpha A + Beta B. Not for listed batches.
  void add(const Factor &Alpha, const Matrix &A, const Factor &Beta, const Matrix &B,
           const Matrix &C) const;
  void copy(const Matrix &From, const Matrix &To) const;
  void multiplyElements(const Matrix &A, const Matrix &B, const Matrix &C) const;
  void scale(const Factor &Beta, const Matrix &C) const;
  /// C = Alpha A B' + Beta C, where ' is the transposition under which C is symmetric. `Twice` also
  /// adds the transpose of that product.
  void updateSymmetric(const Factor &Alpha, const Matrix &A, const Matrix &B, const Factor &Beta,
                       const Matrix &C, bool Twice) const;
  /// Overwrites B with the X of Triangle X = B.
  void solve(const Matrix &Triangle, const Matrix &B) const;

  cudaStream_t Stream;
  std::shared_ptr<Workspace> Room;
  bool ScalarsOnDevice;
  /// Of the operands, unless the routine names others.
  cudaDataType Type;
  Precision Kind;
  Index Batches = 1;
  /// Whether each matrix is an array of pointers, one for each batch.
  bool IsListed = false;
};

Matrix apply(cublasOperation_t Operation, const Matrix &Stored);

/// Only the triangle that `Fill` names, or `Diagonals` of it beside the main one.
Matrix triangleOf(Matrix Square, cublasFillMode_t Fill, Index Diagonals = Layout::Unbounded);
Matrix triangular(const Matrix &Triangle, cublasOperation_t Operation, cublasDiagType_t Diagonal);

/// Sets the precision of a product of mixed types, if cuBLAS has it. Returns its scalars' type.
cudaDataType choosePrecision(Call &Work, cublasComputeType_t Compute, cudaDataType A,
                             cudaDataType B, cudaDataType C);

/// Whether CLBlast computed the product, which it does if that is large.
bool multiplyWithClBlast(const Call &Work, const Factor &Alpha, const Matrix &A, const Matrix &B,
                         const Factor &Beta, const Matrix &C);

template <class T> struct Exactly {
  using Type = T;
};

/// Runs a routine for one of the functions of the API. It is compiled once for each signature.
template <class... Parameters>
__attribute__((noinline)) cublasStatus_t run(void (*Routine)(Call &, Parameters...),
                                             cudaDataType Type, cublasHandle_t Handle,
                                             typename Exactly<Parameters>::Type... Arguments) {
  return guard<cublasStatus_t>(Codes, [&] {
    require(Handle, CUBLAS_STATUS_NOT_INITIALIZED);
    Call Work(*Handle, Type);
    Routine(Work, Arguments...);
  });
}

} // namespace cu2cl::libraries::blas

#endif

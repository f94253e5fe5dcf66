#include "Operands.h"

#include "Status.h"
#include "cu2cl/narrow/rounding.h"

#include <cstring>
#include <utility>

namespace cu2cl::libraries {
namespace {

struct TypeFacts {
  cudaDataType Type;
  size_t Size;
  Precision ComputedIn;
};

/// The first rows are in the order of Precision.
constexpr TypeFacts Types[] = {{CUDA_R_32F, 4, Float},        {CUDA_R_64F, 8, Double},
                               {CUDA_C_32F, 8, ComplexFloat}, {CUDA_C_64F, 16, ComplexDouble},
                               {CUDA_R_32I, 4, Integer},      {CUDA_R_8I, 1, Integer},
                               {CUDA_R_16F, 2, Float},        {CUDA_R_16BF, 2, Float},
                               {CUDA_R_8F_E4M3, 1, Float},    {CUDA_R_8F_E5M2, 1, Float}};

const TypeFacts &factsOf(cudaDataType Type) {
  const TypeFacts *Found = nullptr;
  for (const TypeFacts &Row : Types)
    if (Row.Type == Type)
      Found = &Row;
  requireSupport(Found);
  return *Found;
}

template <class T> T read(const void *Address, int At) {
  T Number;
  std::memcpy(&Number, static_cast<const char *>(Address) + At * sizeof(T), sizeof(T));
  return Number;
}

double readReal(const void *Address, cudaDataType Type, int At) {
  switch (Type) {
  case CUDA_R_64F:
    return read<double>(Address, At);
  case CUDA_R_32I:
    return read<int>(Address, At);
  case CUDA_R_16F:
    return NarrowFormat<5, 10>::decode(read<unsigned short>(Address, At));
  case CUDA_R_16BF:
    return NarrowFormat<8, 7>::decode(read<unsigned short>(Address, At));
  default:
    return read<float>(Address, At);
  }
}

unsigned long long bitsOf(double Number, Precision Kind) {
  if (Kind == Integer)
    return static_cast<unsigned>(static_cast<int>(Number));
  return realTypeOf(typeOf(Kind)) == CUDA_R_32F ? bitsOfFloat(static_cast<float>(Number))
                                                : read<unsigned long long>(&Number, 0);
}

} // namespace

size_t sizeOf(cudaDataType Type) { return factsOf(Type).Size; }
bool isComplex(cudaDataType Type) { return realTypeOf(Type) != Type; }

cudaDataType realTypeOf(cudaDataType Type) {
  return Type == CUDA_C_32F ? CUDA_R_32F : Type == CUDA_C_64F ? CUDA_R_64F : Type;
}

Precision precisionOf(cudaDataType Type) { return factsOf(Type).ComputedIn; }
cudaDataType typeOf(Precision Kind) { return Types[Kind].Type; }

Factor::Factor(Precision Kind, double Re, double Im)
    : Re(Re), Im(Im), Parameter{bitsOf(Re, Kind), bitsOf(Im, Kind), typeOf(Kind), false} {}

Factor::Factor(Precision Kind, const void *Address, cudaDataType Type, bool IsOnDevice, int At) {
  require(Address);
  if (IsOnDevice) {
    Parameter.Type = Type;
    OnDevice = Address;
  } else if (cudaDataType Part = realTypeOf(Type); Part != Type) {
    *this = Factor(Kind, readReal(Address, Part, 2 * At), readReal(Address, Part, 2 * At + 1));
  } else {
    *this = Factor(Kind, readReal(Address, Type, At));
  }
}

Factor Factor::conjugate() const {
  Factor Result = *this;
  Result.Im = -Im;
  Result.Parameter.Conjugated = !Parameter.Conjugated;
  return Result;
}

Matrix Matrix::dense(const void *Data, cudaDataType Type, Index Rows, Index Columns, Index Ld) {
  return {{Rows, Columns, 1, Ld, Type}, const_cast<void *>(Data)};
}

Matrix Matrix::transposed() const {
  Matrix Result = *this;
  std::swap(Result.Rows, Result.Columns);
  std::swap(Result.RowStep, Result.ColumnStep);
  std::swap(Result.Below, Result.Above);
  return Result;
}

Matrix Matrix::with(int Toggled) const {
  Matrix Result = *this;
  Result.Flags ^= isComplex(Type) ? Toggled : Toggled & ~(Conjugated | Hermitian);
  return Result;
}

Matrix Matrix::batched(Index Step) const {
  Matrix Result = *this;
  Result.BatchStep = Step;
  return Result;
}

Matrix Matrix::inBatch(Index Batch) const {
  Matrix Result = *this;
  Result.Offset += Batch * BatchStep;
  return Result;
}

Matrix Matrix::block(Index Row, Index Column, Index RowCount, Index ColumnCount) const {
  Matrix Result = *this;
  Result.Rows = RowCount;
  Result.Columns = ColumnCount;
  Result.Offset += Row * RowStep + Column * ColumnStep;
  Result.Below -= Row - Column;
  Result.Above += Row - Column;
  if (Row != Column)
    Result.Flags &= Conjugated;
  return Result;
}

} // namespace cu2cl::libraries

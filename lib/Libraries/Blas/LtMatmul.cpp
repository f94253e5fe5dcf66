// cuBLASLt's operations: a product of cuBLAS's into scratch memory, and then the epilogue.

#include "Call.h"
#include "Kernels/Kernels.h"
#include "cublasLt.h"

using namespace cu2cl::libraries;
using namespace cu2cl::libraries::blas;

namespace {

/// The bits of cublasLtEpilogue_t that have no enumerator of their own.
enum : int { ReluGradientBit = 8, BiasGradientBit = 16, GeluGradientBit = 64, AuxBit = 128 };

bool isFp8(cudaDataType Type) { return Type == CUDA_R_8F_E4M3 || Type == CUDA_R_8F_E5M2; }

Call callWith(cublasLtHandle_t Handle, cudaStream_t Stream, uint64_t PointerMode,
              cudaDataType Type) {
  requireSupport(PointerMode <= CUBLASLT_POINTER_MODE_DEVICE);
  Call Work(*reinterpret_cast<cublasHandle_t>(Handle), Type);
  Work.Stream = Stream;
  Work.ScalarsOnDevice = PointerMode == CUBLASLT_POINTER_MODE_DEVICE;
  return Work;
}

Matrix matrixOf(const Call &Work, cublasLtMatrixLayout_t Descriptor, const void *Data,
                uint64_t Operation = CUBLAS_OP_N) {
  const uint64_t *Of = required(Descriptor).data;
  requireSupport(Of[CUBLASLT_MATRIX_LAYOUT_ORDER] <= CUBLASLT_ORDER_ROW);
  require(Operation <= CUBLAS_OP_C);
  Index Batches = int(Of[CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT]);
  require(Batches == Work.Batches || Batches == 1);
  Matrix Stored = Work.operand(Of[CUBLASLT_MATRIX_LAYOUT_ORDER] ? CUBLAS_OP_T : CUBLAS_OP_N, Data,
                               Of[CUBLASLT_MATRIX_LAYOUT_ROWS], Of[CUBLASLT_MATRIX_LAYOUT_COLS],
                               Of[CUBLASLT_MATRIX_LAYOUT_LD]);
  Stored.Type = cudaDataType(Of[CUBLASLT_MATRIX_LAYOUT_TYPE]);
  Stored.BatchStep = Batches == 1 ? 0 : Of[CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET];
  return apply(cublasOperation_t(Operation), Stored);
}

void useBatchesOf(Call &Work, cublasLtMatrixLayout_t Descriptor) {
  Work.setBatches(int(required(Descriptor).data[CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT]),
                  /*AreListed=*/false);
}

bool haveSameSize(const Layout &First, const Layout &Second) {
  return First.Rows == Second.Rows && First.Columns == Second.Columns;
}

class Matmul {
public:
  /// Fails if there is no such product.
  Matmul(cublasLtHandle_t Handle, cublasLtMatmulDesc_t Descriptor, cublasLtMatrixLayout_t OfA,
         cublasLtMatrixLayout_t OfB, cublasLtMatrixLayout_t OfC, cublasLtMatrixLayout_t OfD,
         cudaStream_t Stream)
      : Of(required(Descriptor).data),
        Work(callWith(Handle, Stream, Of[CUBLASLT_MATMUL_DESC_POINTER_MODE], CUDA_R_32F)) {
    useBatchesOf(Work, OfD);
    A = matrixOf(Work, OfA, nullptr, Of[CUBLASLT_MATMUL_DESC_TRANSA]);
    B = matrixOf(Work, OfB, nullptr, Of[CUBLASLT_MATMUL_DESC_TRANSB]);
    C = matrixOf(Work, OfC ? OfC : OfD, nullptr);
    D = matrixOf(Work, OfD, nullptr);
    require(A.Columns == B.Rows && D.Rows == A.Rows && D.Columns == B.Columns &&
            haveSameSize(C, D));
    auto Compute = cublasComputeType_t(Of[CUBLASLT_MATMUL_DESC_COMPUTE_TYPE]);
    // 8-bit floats, and results of 8 bits, are computed as floats and rounded by the epilogue.
    if (isFp8(A.Type) && isFp8(B.Type))
      requireSupport(Compute == CUBLAS_COMPUTE_32F && precisionOf(C.Type) == Float &&
                     precisionOf(D.Type) == Float);
    else
      choosePrecision(Work, Compute, A.Type, B.Type, D.Type == CUDA_R_8I ? CUDA_R_32I : D.Type);
    if (D.Type == CUDA_R_8I)
      Work.Kind = Float;
    requireSupport(precisionOf(Scalars) == Work.Kind && (C.Type == D.Type || isFp8(D.Type)) &&
                   Of[CUBLASLT_MATMUL_DESC_TRANSC] == CUBLAS_OP_N &&
                   (Work.Kind <= Double || Wanted == CUBLASLT_EPILOGUE_DEFAULT));
  }

  void run(const void *AlphaAt, const void *BetaAt) {
    Factor Alpha = Work.factor(AlphaAt, Scalars), Beta = Work.factor(BetaAt, Scalars);
    if (D.isEmpty() || Work.Batches == 0)
      return;
    require(D.Data && (C.Data || Beta.is(0) || Beta.OnDevice));
    if (Wanted == CUBLASLT_EPILOGUE_DEFAULT && sizeOf(D.Type) > 1 && !isFp8(A.Type)) {
      bool IsInPlace = Beta.is(0) || (C.Data == D.Data && C.ColumnStep == D.ColumnStep &&
                                      C.RowStep == D.RowStep && C.BatchStep == D.BatchStep);
      // An output of 16 bits must be rounded only once.
      if (IsInPlace || !C.Data || D.Type == typeOf(Work.Kind)) {
        if (!IsInPlace && C.Data)
          Work.copy(C, D);
        return Work.multiply(Alpha, A, B, Beta, D);
      }
    }
    Scratch RoomA(Work.Stream), RoomB(Work.Stream), RoomSums(Work.Stream);
    Matrix Left = widened(A, RoomA), Right = widened(B, RoomB);
    Matrix Sums = Work.allocateLike(D, RoomSums);
    Work.multiply(Alpha, Left, Right, Work.constant(0), Sums);
    finish(Sums, C.Data ? Beta : Work.constant(0));
    if (Wanted & BiasGradientBit)
      sumRowsIntoBias(Sums);
    if (Wanted & (CUBLASLT_EPILOGUE_BGRADA | CUBLASLT_EPILOGUE_BGRADB))
      sumRowsIntoBias(Wanted == CUBLASLT_EPILOGUE_BGRADA ? Left : Right.transposed());
  }

  Matrix A, B, C, D;

private:
  template <class T> T *pointer(cublasLtMatmulDescAttributes_t Which) const {
    return reinterpret_cast<T *>(Of[Which]);
  }

  /// An attribute for the type of the bias or the auxiliary matrix, which follows D unless it is
  /// set.
  cudaDataType typeBesideD(cublasLtMatmulDescAttributes_t Which) const {
    if (Of[Which] != UINT32_MAX)
      return cudaDataType(Of[Which]);
    if (isFp8(A.Type))
      return D.Type == CUDA_R_16F || C.Type == CUDA_R_16F ? CUDA_R_16F : CUDA_R_16BF;
    return D.Type == CUDA_R_8I ? CUDA_R_32F : D.Type;
  }

  /// One column, which stands for all.
  Matrix bias(Index Rows, Index Columns) const {
    return Matrix::dense(&required(pointer<char>(CUBLASLT_MATMUL_DESC_BIAS_POINTER)),
                         typeBesideD(CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE), Rows, Columns, 0)
        .batched(Of[CUBLASLT_MATMUL_DESC_BIAS_BATCH_STRIDE]);
  }

  Launcher<decltype(finishProduct)> finisher(Index Threads) const {
    return CU2CL_LAUNCHER(BlasEpilogueImages[Work.Kind], finishProduct, Work.Stream,
                          blocksFor(Threads * Work.Batches));
  }

  /// Only the epilogue's kernel reads 8-bit floats.
  Matrix widened(const Matrix &Source, Scratch &Room) const {
    if (!isFp8(Source.Type) || Source.isEmpty())
      return Source;
    require(Source.Data);
    Matrix Wide = Work.allocateLike(Source, Room);
    finisher(Wide.Rows * Wide.Columns)(
        {Epilogue::None, Wide, Source, Wide, Wide, Wide, Work.constant(1).Parameter}, Work.Batches,
        nullptr, nullptr, nullptr, nullptr, nullptr, nullptr, Source.Data, nullptr, nullptr,
        Wide.Data, nullptr);
    return Wide;
  }

  void finish(const Matrix &Sums, const Factor &Beta) const {
    Epilogue::Activation Kind = Wanted & CUBLASLT_EPILOGUE_RELU   ? Epilogue::Relu
                                : Wanted & CUBLASLT_EPILOGUE_GELU ? Epilogue::Gelu
                                : Wanted & ReluGradientBit        ? Epilogue::ReluGradient
                                : Wanted & GeluGradientBit        ? Epilogue::GeluGradient
                                                                  : Epilogue::None;
    Matrix Bias = Wanted & CUBLASLT_EPILOGUE_BIAS ? bias(D.Rows, D.Columns) : Matrix(), Aux = {};
    if (Wanted & AuxBit) {
      Aux = Work.general(&required(pointer<char>(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER)),
                         D.Rows, D.Columns, Of[CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD])
                .batched(Of[CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_BATCH_STRIDE]);
      Aux.Type = typeBesideD(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_DATA_TYPE);
      require(Kind != Epilogue::Relu || (Aux.ColumnStep % 8 == 0 && Aux.BatchStep % 8 == 0));
    }
    auto Scale = [&](cublasLtMatmulDescAttributes_t Which, const Layout &Scaled) {
      return isFp8(Scaled.Type) ? pointer<const float>(Which) : nullptr;
    };
    int *Largest = isFp8(A.Type) ? pointer<int>(CUBLASLT_MATMUL_DESC_AMAX_D_POINTER) : nullptr;
    if (Largest)
      check(cudaMemsetAsync(Largest, 0, sizeof *Largest, Work.Stream));
    finisher(D.Rows * D.Columns)({Kind, Sums, C, Bias, Aux, D, Beta.Parameter}, Work.Batches,
                                 Beta.OnDevice, Scale(CUBLASLT_MATMUL_DESC_A_SCALE_POINTER, A),
                                 Scale(CUBLASLT_MATMUL_DESC_B_SCALE_POINTER, B),
                                 Scale(CUBLASLT_MATMUL_DESC_C_SCALE_POINTER, C),
                                 Scale(CUBLASLT_MATMUL_DESC_D_SCALE_POINTER, D), Sums.Data, C.Data,
                                 Bias.Data, Aux.Data, D.Data, Largest);
  }

  void sumRowsIntoBias(const Matrix &Source) const {
    // A product with a vector of ones, which is one number with a step of zero.
    Scratch One(Work.Stream, sizeof(double));
    Matrix Ones = Matrix::dense(One.get(), typeOf(Work.Kind), 1, 1, 0);
    Call Single = Work;
    Single.Batches = 1;
    Single.copy(Ones.with(Layout::UnitDiagonal), Ones);
    Ones.Rows = Source.Columns;
    Ones.RowStep = 0;
    Work.multiply(Work.constant(1), Source, Ones, Work.constant(0), bias(Source.Rows, 1));
  }

  const uint64_t *Of;
  Call Work;
  int Wanted = Of[CUBLASLT_MATMUL_DESC_EPILOGUE];
  cudaDataType Scalars = cudaDataType(Of[CUBLASLT_MATMUL_DESC_SCALE_TYPE]);
};

template <class Function> cublasStatus_t api(cublasLtHandle_t Handle, const Function &Body) {
  return Handle ? guard<cublasStatus_t>(Codes, Body) : CUBLAS_STATUS_NOT_INITIALIZED;
}

} // namespace

cublasStatus_t
cublasLtMatmulAlgoGetHeuristic(cublasLtHandle_t Handle, cublasLtMatmulDesc_t Descriptor,
                               cublasLtMatrixLayout_t OfA, cublasLtMatrixLayout_t OfB,
                               cublasLtMatrixLayout_t OfC, cublasLtMatrixLayout_t OfD,
                               cublasLtMatmulPreference_t, int Requested,
                               cublasLtMatmulHeuristicResult_t Results[], int *Returned) {
  return api(Handle, [&] {
    required(Returned) = 0;
    require(Requested > 0);
    Matmul Checked(Handle, Descriptor, OfA, OfB, OfC, OfD, nullptr);
    required(Results) = {{}, 0, CUBLAS_STATUS_SUCCESS, 1};
    *Returned = 1;
  });
}

cublasStatus_t cublasLtMatmul(cublasLtHandle_t Handle, cublasLtMatmulDesc_t Descriptor,
                              const void *Alpha, const void *A, cublasLtMatrixLayout_t OfA,
                              const void *B, cublasLtMatrixLayout_t OfB, const void *Beta,
                              const void *C, cublasLtMatrixLayout_t OfC, void *D,
                              cublasLtMatrixLayout_t OfD, const cublasLtMatmulAlgo_t *, void *,
                              size_t, cudaStream_t Stream) {
  return api(Handle, [&] {
    Matmul Job(Handle, Descriptor, OfA, OfB, OfC, OfD, Stream);
    Job.A.Data = const_cast<void *>(A);
    Job.B.Data = const_cast<void *>(B);
    Job.C.Data = const_cast<void *>(C);
    Job.D.Data = D;
    Job.run(Alpha, Beta);
  });
}

cublasStatus_t cublasLtMatrixTransform(cublasLtHandle_t Handle,
                                       cublasLtMatrixTransformDesc_t Descriptor, const void *Alpha,
                                       const void *A, cublasLtMatrixLayout_t OfA, const void *Beta,
                                       const void *B, cublasLtMatrixLayout_t OfB, void *C,
                                       cublasLtMatrixLayout_t OfC, cudaStream_t Stream) {
  return api(Handle, [&] {
    const uint64_t *Of = required(Descriptor).data;
    Call Work = callWith(Handle, Stream, Of[CUBLASLT_MATRIX_TRANSFORM_DESC_POINTER_MODE],
                         cudaDataType(Of[CUBLASLT_MATRIX_TRANSFORM_DESC_SCALE_TYPE]));
    useBatchesOf(Work, OfC);
    Matrix Out = matrixOf(Work, OfC, C);
    Matrix Left = A ? matrixOf(Work, OfA, A, Of[CUBLASLT_MATRIX_TRANSFORM_DESC_TRANSA]) : Out;
    Matrix Right = B ? matrixOf(Work, OfB, B, Of[CUBLASLT_MATRIX_TRANSFORM_DESC_TRANSB]) : Out;
    for (const Matrix &Each : {Left, Right, Out}) {
      require(haveSameSize(Each, Out));
      requireSupport(precisionOf(Each.Type) == Work.Kind && sizeOf(Each.Type) > 1);
    }
    Work.add(A ? Work.factor(Alpha) : Work.constant(0), Left,
             B ? Work.factor(Beta) : Work.constant(0), Right, Out);
  });
}

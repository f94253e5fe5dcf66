// cuBLASLt's epilogues, orders and batches.
// RUN: cu2cl-nvcc -std=c++17 %s -lcublasLt -o %t && %run-and-compare
#include "Inputs/arrays.h"

#include <cublasLt.h>
#include <cuda_bf16.h>

constexpr int M = 128, N = 40, K = 24, Size = M * M;
cublasLtHandle_t Handle;

cublasLtMatrixLayout_t layout(cudaDataType Type, int Rows, int Columns, int Batches = 1,
                              cublasLtOrder_t Order = CUBLASLT_ORDER_COL) {
  cublasLtMatrixLayout_t Layout;
  int64_t Step = Size;
  CHECK(cublasLtMatrixLayoutCreate(&Layout, Type, Rows, Columns, M));
  CHECK(cublasLtMatrixLayoutSetAttribute(Layout, CUBLASLT_MATRIX_LAYOUT_ORDER, &Order, sizeof Order));
  CHECK(cublasLtMatrixLayoutSetAttribute(Layout, CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, &Batches, sizeof Batches));
  CHECK(cublasLtMatrixLayoutSetAttribute(Layout, CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, &Step, sizeof Step));
  return Layout;
}

/// For results that are not exact.
template <class T> void showSize(const Array<T> &Values) {
  double Sum = 0;
  int At = 0;
  for (T Value : Values.read())
    Sum += (++At % 11) * std::fabs(float(Value));
  printf(" %.5e", Sum);
}

template <class T> void products(cudaDataType Type) {
  Array<T> A(2 * Size, 1, 0.5), B(2 * Size, 2, 0.25), C(2 * Size, 3), Aux(Size, 4), Mask(Size, 5);
  Array<char> Workspace(1 << 22, 0);
  auto Run = [&](cublasLtEpilogue_t Epilogue, int Batches = 1, cublasLtOrder_t Order = CUBLASLT_ORDER_COL) {
    bool IsGelu = Epilogue & (CUBLASLT_EPILOGUE_GELU | 64), WritesBias = Epilogue & (16 | 256 | 512);
    bool Flips = Epilogue == CUBLASLT_EPILOGUE_BGRADB;
    Array<T> D(2 * Size, 6), Bias(M, 7);
    float Alpha = 1, Beta = WritesBias ? 0 : -1;
    cublasLtMatmulDesc_t Product;
    CHECK(cublasLtMatmulDescCreate(&Product, CUBLAS_COMPUTE_32F, CUDA_R_32F));
    auto Set = [&](cublasLtMatmulDescAttributes_t Name, auto Value) {
      CHECK(cublasLtMatmulDescSetAttribute(Product, Name, &Value, sizeof Value));
    };
    Set(CUBLASLT_MATMUL_DESC_EPILOGUE, Epilogue);
    Set(CUBLASLT_MATMUL_DESC_TRANSB, Flips ? CUBLAS_OP_T : CUBLAS_OP_N);
    if (WritesBias || Epilogue & CUBLASLT_EPILOGUE_BIAS)
      Set(CUBLASLT_MATMUL_DESC_BIAS_POINTER, Bias.Data);
    if (Epilogue & 128) {
      Set(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER, IsGelu ? Aux.Data : Mask.Data);
      Set(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, int64_t(M));
    }
    cublasLtMatrixLayout_t Out = layout(Type, M, N, Batches, Order);
    printf(" (%d)", cublasLtMatmul(Handle, Product, &Alpha, A, layout(Type, M, K, Batches, Order), B,
                                   layout(Type, Flips ? N : K, Flips ? K : N, Batches, Order), &Beta, C, Out, D, Out,
                                   nullptr, Workspace, Workspace.Count, nullptr));
    CHECK(cublasLtMatmulDescDestroy(Product));
    IsGelu ? showSize(D) : D.show();
    if (WritesBias)
      showSize(Bias);
  };
  line("plain, batched, by rows");
  Run(CUBLASLT_EPILOGUE_DEFAULT), Run(CUBLASLT_EPILOGUE_DEFAULT, 2), Run(CUBLASLT_EPILOGUE_DEFAULT, 1, CUBLASLT_ORDER_ROW);
  line("bias, ReLU");
  Run(CUBLASLT_EPILOGUE_BIAS, 2), Run(CUBLASLT_EPILOGUE_RELU), Run(CUBLASLT_EPILOGUE_RELU_BIAS);
  line("GELU and its gradient");
  Run(CUBLASLT_EPILOGUE_GELU), Run(CUBLASLT_EPILOGUE_GELU_AUX_BIAS), Aux.show(), Run(CUBLASLT_EPILOGUE_DGELU);
  Run(CUBLASLT_EPILOGUE_DGELU_BGRAD);
  line("ReLU and its gradient");
  Run(CUBLASLT_EPILOGUE_RELU_AUX_BIAS), Run(CUBLASLT_EPILOGUE_DRELU_BGRAD);
  line("gradients of the bias");
  Run(CUBLASLT_EPILOGUE_BGRADA), Run(CUBLASLT_EPILOGUE_BGRADB);

  line("transform");
  cublasLtMatrixTransformDesc_t Transform;
  float Alpha = 2, Beta = 1;
  Array<T> D(Size, 8);
  CHECK(cublasLtMatrixTransformDescCreate(&Transform, CUDA_R_32F));
  CHECK(cublasLtMatrixTransform(Handle, Transform, &Alpha, A, layout(Type, M, N), &Beta, B, layout(Type, M, N), D,
                                layout(Type, M, N, 1, CUBLASLT_ORDER_ROW), nullptr));
  D.show();
}

int main() {
  CHECK(cublasLtCreate(&Handle));
  products<float>(CUDA_R_32F);
  products<__nv_bfloat16>(CUDA_R_16BF);
  puts("");
  CHECK(cublasLtDestroy(Handle));
}

// Each routine of cuBLAS with each of its options, on sizes that cross the kernels' tiles. A
// fingerprint covers the whole array, so a write between the elements shows too.
// RUN: cu2cl-nvcc -std=c++17 %s -lcublas -o %t && %run-and-compare
#include "Inputs/arrays.h"

#include <cublas_v2.h>

#define ALL(Name) forType<T>(cublasS##Name, cublasD##Name, cublasC##Name, cublasZ##Name)
#define PAIR(Real, Complex) forType<T>(cublasS##Real, cublasD##Real, cublasC##Complex, cublasZ##Complex)
#define RUN(Function, ...) CHECK(Function(Handle, __VA_ARGS__))
#define EACH(Name, Values) for (auto Name : Values)

const cublasOperation_t Operations[] = {CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C};
const cublasFillMode_t Fills[] = {CUBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_UPPER};
const cublasSideMode_t Sides[] = {CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT};
const cublasDiagType_t Diagonals[] = {CUBLAS_DIAG_NON_UNIT, CUBLAS_DIAG_UNIT};
const int Steps[] = {1, -2};
constexpr int M = 70, N = 37, K = 67, Ld = 73, Size = Ld * Ld, Band = 5, Batches = 3;

cublasHandle_t Handle;

template <class T> struct Routines {
  using Real = RealOf<T>;
  T Alpha = number<T>(2, -1), Beta = number<T>(-0.5, 1), One = number<T>(1), Zero = number<T>(0);
  Real RealAlpha = 3, RealBeta = -2;
  Array<T> A{Batches * Size, 1}, B{Batches * Size, 2};

  /// Runs it on a new array, and shows that.
  template <class Function> void on(Function Routine, size_t Count = Size) {
    Array<T> Out(Count, 3);
    Routine(Out.Data);
    Out.show();
  }

  /// Its diagonal, wherever `Place` puts it, outweighs the rest.
  template <class Function> std::vector<T> dominant(Function Place, int Count = 1) {
    std::vector<T> Values = pattern<T>(Count * Size, 4, 1 / 64.0);
    for (int Batch = 0; Batch < Count; ++Batch)
      for (int At = 0; At < M; ++At)
        Values[Batch * Size + Place(At)] = number<T>(2 + At % 2, 1);
    return Values;
  }

  std::vector<T *> list(T *First) { return {First + 2 * Size, First, First + Size}; }

  void vectors() {
    constexpr int Count = 2500;
    Real Cosine = 0.5, Sine = -0.25;
    line("axpy, copy, swap, scal, rot");
    EACH(Step, Steps) {
      on([&](T *Y) { RUN(ALL(axpy), Count, &Alpha, A, 3, Y, Step); });
      on([&](T *Y) { RUN(ALL(copy), Count, A, Step, Y, 2); });
      on([&](T *Y) { RUN(ALL(swap), 999, Y + 3000, 1, Y, Step); });
      on([&](T *Y) { RUN(ALL(scal), Count, &Alpha, Y, Step); });
      on([&](T *Y) { RUN(PAIR(scal, scal), 0, &Alpha, Y, Step); });
      on([&](T *Y) { RUN(ALL(rot), 999, Y + 3000, 1, Y, Step, &Cosine, &Beta); });
      on([&](T *Y) {
        RUN(forType<T>(cublasSrot, cublasDrot, cublasCsrot, cublasZdrot), 999, Y + 3000, 1, Y, Step, &Cosine, &Sine);
      });
    }
    line("dot, asum, nrm2, amax, amin");
    EACH(Step, Steps) {
      std::vector<T> Dots(2);
      Real Sum = -1, Norm = -1;
      int Largest = -1, Smallest = -1;
      RUN(PAIR(dot, dotu), 5000, A, Step, B, 3, &Dots[0]);
      RUN(PAIR(dot, dotc), 5000, A, Step, B, 3, &Dots[1]);
      RUN(forType<T>(cublasSasum, cublasDasum, cublasScasum, cublasDzasum), 5000, A, Step, &Sum);
      RUN(forType<T>(cublasSnrm2, cublasDnrm2, cublasScnrm2, cublasDznrm2), 5000, A, Step, &Norm);
      RUN(forType<T>(cublasIsamax, cublasIdamax, cublasIcamax, cublasIzamax), 5000, A, Step, &Largest);
      RUN(forType<T>(cublasIsamin, cublasIdamin, cublasIcamin, cublasIzamin), 5000, A, Step, &Smallest);
      printf(" %u %.0f %.4f %d %d", fingerprint(Dots), Sum, Norm, Largest, Smallest);
    }
    line("rotg");
    for (double First : {3.0, -12.0}) {
      T X = number<T>(First, 1), Y = number<T>(4, -2), S;
      RUN(ALL(rotg), &X, &Y, &Cosine, &S);
      printf(" %u %.4f", fingerprint<T>({X, S}), Cosine);
    }
    if constexpr (!IsComplex<T>) {
      line("rotmg, rotm");
      for (T First : {1.0, 8.0, 1e9}) {
        T D1 = First, D2 = 2, X = 1, Y = 1, Rotation[5] = {};
        RUN(PAIR(rotmg, rotg), &D1, &D2, &X, &Y, Rotation);
        printf(" %.4e %.4e %.4e", D1, D2, X);
        EACH(Part, Rotation) printf(" %.4e", Part);
      }
      for (T Flag : {-2, -1, 0, 1}) {
        T Rotation[5] = {Flag, 2, 3, -1, 0.5};
        on([&](T *Y) { RUN(PAIR(rotm, rotg), 999, Y + 3000, 1, Y, -2, Rotation); });
      }
    }
  }

  void matricesWithVectors() {
    line("gemv, gbmv");
    EACH(Op, Operations) EACH(Step, Steps) {
      on([&](T *Y) { RUN(ALL(gemv), Op, M, N, &Alpha, A, Ld, B, Step, &Beta, Y, -Step); });
      on([&](T *Y) { RUN(ALL(gbmv), Op, M, N, Band, 2, &Alpha, A, Ld, B, Step, &Beta, Y, -Step); });
    }
    line("symv, hemv, hbmv, hpmv");
    EACH(Fill, Fills) EACH(Step, Steps) {
      on([&](T *Y) { RUN(ALL(symv), Fill, M, &Alpha, A, Ld, B, Step, &Beta, Y, 1); });
      on([&](T *Y) { RUN(PAIR(symv, hemv), Fill, M, &Alpha, A, Ld, B, Step, &Beta, Y, 1); });
      on([&](T *Y) { RUN(PAIR(sbmv, hbmv), Fill, M, Band, &Alpha, A, Ld, B, Step, &Beta, Y, 1); });
      on([&](T *Y) { RUN(PAIR(spmv, hpmv), Fill, M, &Alpha, A, B, Step, &Beta, Y, 1); });
    }
    line("ger");
    EACH(Step, Steps) {
      on([&](T *C) { RUN(PAIR(ger, geru), M, N, &Alpha, A, Step, B, 3, C, Ld); });
      on([&](T *C) { RUN(PAIR(ger, gerc), M, N, &Alpha, A, 3, B, Step, C, Ld); });
    }
    line("syr, her, hpr, their second forms, tpttr, trttp");
    EACH(Fill, Fills) {
      on([&](T *C) { RUN(ALL(syr), Fill, M, &Alpha, A, -2, C, Ld); });
      on([&](T *C) { RUN(PAIR(syr, her), Fill, M, &RealAlpha, A, -2, C, Ld); });
      on([&](T *C) { RUN(PAIR(spr, hpr), Fill, M, &RealAlpha, A, -2, C); });
      on([&](T *C) { RUN(ALL(syr2), Fill, M, &Alpha, A, -2, B, 1, C, Ld); });
      on([&](T *C) { RUN(PAIR(syr2, her2), Fill, M, &Alpha, A, -2, B, 1, C, Ld); });
      on([&](T *C) { RUN(PAIR(spr2, hpr2), Fill, M, &Alpha, A, -2, B, 1, C); });
      on([&](T *C) { RUN(ALL(tpttr), Fill, M, A, C, Ld); });
      on([&](T *C) { RUN(ALL(trttp), Fill, M, A, Ld, C); });
    }
  }

  /// Each solution undoes a product.
  void triangles() {
    Array<T> Full(dominant([](int At) { return At * (Ld + 1); }, Batches));
    EACH(Fill, Fills) {
      bool IsUpper = Fill == CUBLAS_FILL_MODE_UPPER;
      Array<T> Banded(dominant([&](int At) { return At * Ld + (IsUpper ? Band : 0); }));
      Array<T> Packed(dominant([&](int At) { return IsUpper ? At * (At + 3) / 2 : At * (2 * M - At + 1) / 2; }));
      EACH(Op, Operations) EACH(Diagonal, Diagonals) {
        Array<T> X(Size, 5);
        line("trmv, tbmv, tpmv, trmm and their solvers");
        RUN(ALL(trmv), Fill, Op, Diagonal, M, Full, Ld, X, -2), X.show();
        RUN(ALL(trsv), Fill, Op, Diagonal, M, Full, Ld, X, -2), X.show();
        RUN(ALL(tbmv), Fill, Op, Diagonal, M, Band, Banded, Ld, X, 1), X.show();
        RUN(ALL(tbsv), Fill, Op, Diagonal, M, Band, Banded, Ld, X, 1), X.show();
        RUN(ALL(tpmv), Fill, Op, Diagonal, M, Packed, X, 3), X.show();
        RUN(ALL(tpsv), Fill, Op, Diagonal, M, Packed, X, 3), X.show();
        EACH(Side, Sides) {
          RUN(ALL(trmm), Side, Fill, Op, Diagonal, M, N, &Alpha, Full, Ld, B, Ld, X, Ld), X.show();
          RUN(ALL(trsm), Side, Fill, Op, Diagonal, M, N, &Beta, Full, Ld, X, Ld), X.show();
          RUN(ALL(trmm), Side, Fill, Op, Diagonal, M, N, &One, Full, Ld, X, Ld, X, Ld), X.show();
        }
      }
    }
  }

  void matrices() {
    line("gemm, geam");
    EACH(OpA, Operations) EACH(OpB, Operations) {
      on([&](T *C) { RUN(ALL(gemm), OpA, OpB, M, M - 1, K, &Alpha, A, Ld, B, Ld, &Beta, C, Ld); });
      on([&](T *C) { RUN(ALL(geam), OpA, OpB, M, N, &Alpha, A, Ld, &Beta, B, Ld, C, Ld); });
    }
    line("gemm with one row, one column, no depth, and NaN that a zero hides");
    EACH(Op, Operations) {
      on([&](T *C) { RUN(ALL(gemm), Op, Op, 1, N, K, &Alpha, A, Ld, B, Ld, &Beta, C, Ld); });
      on([&](T *C) { RUN(ALL(gemm), Op, Op, M, 1, K, &Alpha, A, Ld, B, Ld, &Beta, C, Ld); });
      on([&](T *C) { RUN(ALL(gemm), Op, Op, M, N, 0, &Alpha, A, Ld, B, Ld, &Beta, C, Ld); });
      on([&](T *C) {
        CHECK(cudaMemset(C, 0xff, M * N * sizeof(T)));
        RUN(ALL(gemm), Op, Op, M, N, K, &Alpha, A, Ld, B, Ld, &Zero, C, M);
      });
    }
    line("symm, hemm, dgmm");
    EACH(Side, Sides) EACH(Fill, Fills) {
      on([&](T *C) { RUN(ALL(symm), Side, Fill, M, N, &Alpha, A, Ld, B, Ld, &Beta, C, Ld); });
      on([&](T *C) { RUN(PAIR(symm, hemm), Side, Fill, M, N, &Alpha, A, Ld, B, Ld, &Beta, C, Ld); });
      on([&](T *C) { RUN(ALL(dgmm), Side, M, N, A, Ld, B, Steps[Fill], C, Ld); });
    }
    EACH(Fill, Fills) for (bool Flips : {false, true}) {
      cublasOperation_t Op = Operations[Flips], Conjugating = Operations[2 * Flips];
      line("syrk, syr2k, syrkx, herk, her2k, herkx");
      on([&](T *C) { RUN(ALL(syrk), Fill, Op, M, N, &Alpha, A, Ld, &Beta, C, Ld); });
      on([&](T *C) { RUN(ALL(syr2k), Fill, Op, M, N, &Alpha, A, Ld, B, Ld, &Beta, C, Ld); });
      on([&](T *C) { RUN(ALL(syrkx), Fill, Op, M, N, &Alpha, A, Ld, A, Ld, &Beta, C, Ld); });
      on([&](T *C) { RUN(PAIR(syrk, herk), Fill, Conjugating, M, N, &RealAlpha, A, Ld, &RealBeta, C, Ld); });
      on([&](T *C) { RUN(PAIR(syr2k, her2k), Fill, Conjugating, M, N, &Alpha, A, Ld, B, Ld, &RealBeta, C, Ld); });
      on([&](T *C) { RUN(PAIR(syrkx, herkx), Fill, Conjugating, M, N, &One, A, Ld, A, Ld, &RealBeta, C, Ld); });
    }
  }

  void scalarsOnDevice() {
    Array<T> Scalars(std::vector<T>{Alpha, Beta});
    line("scalars on the device");
    CHECK(cublasSetPointerMode(Handle, CUBLAS_POINTER_MODE_DEVICE));
    on([&](T *Y) { RUN(ALL(axpy), M, Scalars, A, 1, Y, 1); });
    on([&](T *Y) { RUN(PAIR(dot, dotc), M, A, 1, B, 1, Y + 1); });
    on([&](T *Y) { RUN(ALL(gemv), CUBLAS_OP_C, M, N, Scalars, A, Ld, B, 1, Scalars + 1, Y, 1); });
    on([&](T *C) { RUN(PAIR(syr2, her2), Fills[0], M, Scalars, A, 1, B, 1, C, Ld); });
    on([&](T *C) { RUN(ALL(gemm), CUBLAS_OP_N, CUBLAS_OP_T, M, N, K, Scalars, A, Ld, B, Ld, Scalars + 1, C, Ld); });
    CHECK(cublasSetPointerMode(Handle, CUBLAS_POINTER_MODE_HOST));
  }

  void batches() {
    Array<T> C(Batches * Size, 3), Square(dominant([](int At) { return At * (Ld + 1); }, Batches));
    Array<T *> As(list(A)), Bs(list(B)), Cs(list(C)), Squares(list(Square));
    line("batches of gemm and gemv");
    EACH(Op, Operations) {
      RUN(ALL(gemmStridedBatched), Op, Op, M, N, K, &Alpha, A, Ld, Size, B, Ld, 0, &Zero, C, Ld, Size, Batches), C.show();
      RUN(ALL(gemmBatched), Op, Op, N, M, K, &Alpha, As, Ld, Bs, Ld, &One, Cs, Ld, Batches), C.show();
      RUN(ALL(gemvStridedBatched), Op, M, N, &Alpha, A, Ld, Size, B, 2, 5, &One, C, 1, Size, Batches), C.show();
      RUN(ALL(gemvBatched), Op, M, N, &Alpha, As, Ld, Bs, 2, &One, Cs, 1, Batches), C.show();
    }

    // The right-hand sides are products with B, so each solution is B. Exchanged rows need pivots.
    auto MakeSides = [&](cublasOperation_t Op, int Rows, int Columns) {
      RUN(ALL(gemmBatched), Op, CUBLAS_OP_N, Rows, 5, Columns, &One, Squares, Ld, Bs, Ld, &Zero, Cs, Ld, Batches);
    };
    Array<int> Pivots(Batches * N, 1), Infos(Batches, 1);
    int Info = -1;
    line("getrf, getrs, getri, gels");
    for (int Batch = 0; Batch < Batches; ++Batch)
      RUN(ALL(swap), N, Square + Batch * Size + Batch, Ld, Square + Batch * Size + 20, Ld);
    std::vector<T> Kept = Square.read();
    auto Restore = [&] { CHECK(cudaMemcpy(Square, Kept.data(), Kept.size() * sizeof(T), cudaMemcpyHostToDevice)); };
    EACH(Op, Operations) {
      Restore();
      MakeSides(Op, N, N);
      RUN(ALL(getrfBatched), N, Squares, Ld, Pivots, Infos, Batches), Pivots.show(), Infos.show();
      RUN(ALL(getrsBatched), Op, N, 5, Squares, Ld, Pivots, Cs, Ld, &Info, Batches), C.show();
    }
    Array<T> Inverse(Batches * Size, 6);
    Array<T *> Inverses(list(Inverse));
    auto ShowIdentity = [&](int Rows) {
      RUN(ALL(gemmBatched), CUBLAS_OP_N, CUBLAS_OP_N, Rows, Rows, Rows, &One, Squares, Ld, Inverses, Ld, &Zero, Cs, Ld, Batches);
      C.show();
    };
    RUN(ALL(getriBatched), N, Squares, Ld, Pivots, Inverses, Ld, Infos, Batches), Infos.show();
    Restore(), ShowIdentity(N);
    RUN(ALL(matinvBatched), 30, Squares, Ld, Inverses, Ld, Infos, Batches), ShowIdentity(30);
    MakeSides(CUBLAS_OP_N, M, N);
    RUN(ALL(gelsBatched), CUBLAS_OP_N, M, N, 5, Squares, Ld, Cs, Ld, &Info, Infos, Batches), C.show();
    printf(" %d", Info);
  }

  Routines() {
    vectors();
    matricesWithVectors();
    triangles();
    matrices();
    scalarsOnDevice();
    batches();
  }
};

int main() {
  CHECK(cublasCreate(&Handle));
  // One source makes the kernels of every type. Doubles would only add their compile time.
  Routines<float>();
  Routines<cuComplex>();
  puts("");
  CHECK(cublasDestroy(Handle));
}

/* The routines that cuBLAS has for each type; see each_type.h. Each also takes a handle, first.
   CU2CL_N is the type of sizes. BLAS's own routines have a second name, with `_v2` at its end. */

/* Level 1 */
CU2CL_ROUTINE(CU2CL_BLAS_INDEX(amax), CU2CL_N n, const CU2CL_T *x, CU2CL_N incx, CU2CL_N *result);
CU2CL_ROUTINE(CU2CL_BLAS_INDEX(amin), CU2CL_N n, const CU2CL_T *x, CU2CL_N incx, CU2CL_N *result);
CU2CL_ROUTINE(CU2CL_BLAS_TO_REAL(asum), CU2CL_N n, const CU2CL_T *x, CU2CL_N incx, CU2CL_R *result);
CU2CL_ROUTINE(CU2CL_BLAS_TO_REAL(nrm2), CU2CL_N n, const CU2CL_T *x, CU2CL_N incx, CU2CL_R *result);
CU2CL_ROUTINE(CU2CL_BLAS(axpy), CU2CL_N n, const CU2CL_T *alpha, const CU2CL_T *x, CU2CL_N incx,
              CU2CL_T *y, CU2CL_N incy);
CU2CL_ROUTINE(CU2CL_BLAS(copy), CU2CL_N n, const CU2CL_T *x, CU2CL_N incx, CU2CL_T *y,
              CU2CL_N incy);
CU2CL_ROUTINE(CU2CL_BLAS(swap), CU2CL_N n, CU2CL_T *x, CU2CL_N incx, CU2CL_T *y, CU2CL_N incy);
CU2CL_ROUTINE(CU2CL_BLAS(scal), CU2CL_N n, const CU2CL_T *alpha, CU2CL_T *x, CU2CL_N incx);
CU2CL_ROUTINE(CU2CL_BLAS(rot), CU2CL_N n, CU2CL_T *x, CU2CL_N incx, CU2CL_T *y, CU2CL_N incy,
              const CU2CL_R *c, const CU2CL_T *s);
CU2CL_ROUTINE(CU2CL_BLAS(rotg), CU2CL_T *a, CU2CL_T *b, CU2CL_R *c, CU2CL_T *s);
#ifdef CU2CL_BLAS_BY_REAL
CU2CL_ROUTINE(CU2CL_BLAS(dotu), CU2CL_N n, const CU2CL_T *x, CU2CL_N incx, const CU2CL_T *y,
              CU2CL_N incy, CU2CL_T *result);
CU2CL_ROUTINE(CU2CL_BLAS(dotc), CU2CL_N n, const CU2CL_T *x, CU2CL_N incx, const CU2CL_T *y,
              CU2CL_N incy, CU2CL_T *result);
CU2CL_ROUTINE(CU2CL_BLAS_BY_REAL(scal), CU2CL_N n, const CU2CL_R *alpha, CU2CL_T *x, CU2CL_N incx);
CU2CL_ROUTINE(CU2CL_BLAS_BY_REAL(rot), CU2CL_N n, CU2CL_T *x, CU2CL_N incx, CU2CL_T *y,
              CU2CL_N incy, const CU2CL_R *c, const CU2CL_R *s);
#else
CU2CL_ROUTINE(CU2CL_BLAS(dot), CU2CL_N n, const CU2CL_T *x, CU2CL_N incx, const CU2CL_T *y,
              CU2CL_N incy, CU2CL_T *result);
CU2CL_ROUTINE(CU2CL_BLAS(rotm), CU2CL_N n, CU2CL_T *x, CU2CL_N incx, CU2CL_T *y, CU2CL_N incy,
              const CU2CL_T *param);
CU2CL_ROUTINE(CU2CL_BLAS(rotmg), CU2CL_T *d1, CU2CL_T *d2, CU2CL_T *x1, const CU2CL_T *y1,
              CU2CL_T *param);
#endif

/* Level 2 */
CU2CL_ROUTINE(CU2CL_BLAS(gemv), cublasOperation_t trans, CU2CL_N m, CU2CL_N n, const CU2CL_T *alpha,
              const CU2CL_T *A, CU2CL_N lda, const CU2CL_T *x, CU2CL_N incx, const CU2CL_T *beta,
              CU2CL_T *y, CU2CL_N incy);
CU2CL_ROUTINE(CU2CL_BLAS(gbmv), cublasOperation_t trans, CU2CL_N m, CU2CL_N n, CU2CL_N kl,
              CU2CL_N ku, const CU2CL_T *alpha, const CU2CL_T *A, CU2CL_N lda, const CU2CL_T *x,
              CU2CL_N incx, const CU2CL_T *beta, CU2CL_T *y, CU2CL_N incy);
CU2CL_ROUTINE(CU2CL_BLAS(trmv), cublasFillMode_t uplo, cublasOperation_t trans,
              cublasDiagType_t diag, CU2CL_N n, const CU2CL_T *A, CU2CL_N lda, CU2CL_T *x,
              CU2CL_N incx);
CU2CL_ROUTINE(CU2CL_BLAS(tbmv), cublasFillMode_t uplo, cublasOperation_t trans,
              cublasDiagType_t diag, CU2CL_N n, CU2CL_N k, const CU2CL_T *A, CU2CL_N lda,
              CU2CL_T *x, CU2CL_N incx);
CU2CL_ROUTINE(CU2CL_BLAS(tpmv), cublasFillMode_t uplo, cublasOperation_t trans,
              cublasDiagType_t diag, CU2CL_N n, const CU2CL_T *A, CU2CL_T *x, CU2CL_N incx);
CU2CL_ROUTINE(CU2CL_BLAS(trsv), cublasFillMode_t uplo, cublasOperation_t trans,
              cublasDiagType_t diag, CU2CL_N n, const CU2CL_T *A, CU2CL_N lda, CU2CL_T *x,
              CU2CL_N incx);
CU2CL_ROUTINE(CU2CL_BLAS(tbsv), cublasFillMode_t uplo, cublasOperation_t trans,
              cublasDiagType_t diag, CU2CL_N n, CU2CL_N k, const CU2CL_T *A, CU2CL_N lda,
              CU2CL_T *x, CU2CL_N incx);
CU2CL_ROUTINE(CU2CL_BLAS(tpsv), cublasFillMode_t uplo, cublasOperation_t trans,
              cublasDiagType_t diag, CU2CL_N n, const CU2CL_T *A, CU2CL_T *x, CU2CL_N incx);
CU2CL_ROUTINE(CU2CL_BLAS(symv), cublasFillMode_t uplo, CU2CL_N n, const CU2CL_T *alpha,
              const CU2CL_T *A, CU2CL_N lda, const CU2CL_T *x, CU2CL_N incx, const CU2CL_T *beta,
              CU2CL_T *y, CU2CL_N incy);
CU2CL_ROUTINE(CU2CL_BLAS(syr), cublasFillMode_t uplo, CU2CL_N n, const CU2CL_T *alpha,
              const CU2CL_T *x, CU2CL_N incx, CU2CL_T *A, CU2CL_N lda);
CU2CL_ROUTINE(CU2CL_BLAS(syr2), cublasFillMode_t uplo, CU2CL_N n, const CU2CL_T *alpha,
              const CU2CL_T *x, CU2CL_N incx, const CU2CL_T *y, CU2CL_N incy, CU2CL_T *A,
              CU2CL_N lda);
#ifdef CU2CL_BLAS_BY_REAL
CU2CL_ROUTINE(CU2CL_BLAS(hemv), cublasFillMode_t uplo, CU2CL_N n, const CU2CL_T *alpha,
              const CU2CL_T *A, CU2CL_N lda, const CU2CL_T *x, CU2CL_N incx, const CU2CL_T *beta,
              CU2CL_T *y, CU2CL_N incy);
CU2CL_ROUTINE(CU2CL_BLAS(hbmv), cublasFillMode_t uplo, CU2CL_N n, CU2CL_N k, const CU2CL_T *alpha,
              const CU2CL_T *A, CU2CL_N lda, const CU2CL_T *x, CU2CL_N incx, const CU2CL_T *beta,
              CU2CL_T *y, CU2CL_N incy);
CU2CL_ROUTINE(CU2CL_BLAS(hpmv), cublasFillMode_t uplo, CU2CL_N n, const CU2CL_T *alpha,
              const CU2CL_T *A, const CU2CL_T *x, CU2CL_N incx, const CU2CL_T *beta, CU2CL_T *y,
              CU2CL_N incy);
CU2CL_ROUTINE(CU2CL_BLAS(geru), CU2CL_N m, CU2CL_N n, const CU2CL_T *alpha, const CU2CL_T *x,
              CU2CL_N incx, const CU2CL_T *y, CU2CL_N incy, CU2CL_T *A, CU2CL_N lda);
CU2CL_ROUTINE(CU2CL_BLAS(gerc), CU2CL_N m, CU2CL_N n, const CU2CL_T *alpha, const CU2CL_T *x,
              CU2CL_N incx, const CU2CL_T *y, CU2CL_N incy, CU2CL_T *A, CU2CL_N lda);
CU2CL_ROUTINE(CU2CL_BLAS(her), cublasFillMode_t uplo, CU2CL_N n, const CU2CL_R *alpha,
              const CU2CL_T *x, CU2CL_N incx, CU2CL_T *A, CU2CL_N lda);
CU2CL_ROUTINE(CU2CL_BLAS(her2), cublasFillMode_t uplo, CU2CL_N n, const CU2CL_T *alpha,
              const CU2CL_T *x, CU2CL_N incx, const CU2CL_T *y, CU2CL_N incy, CU2CL_T *A,
              CU2CL_N lda);
CU2CL_ROUTINE(CU2CL_BLAS(hpr), cublasFillMode_t uplo, CU2CL_N n, const CU2CL_R *alpha,
              const CU2CL_T *x, CU2CL_N incx, CU2CL_T *A);
CU2CL_ROUTINE(CU2CL_BLAS(hpr2), cublasFillMode_t uplo, CU2CL_N n, const CU2CL_T *alpha,
              const CU2CL_T *x, CU2CL_N incx, const CU2CL_T *y, CU2CL_N incy, CU2CL_T *A);
#else
CU2CL_ROUTINE(CU2CL_BLAS(sbmv), cublasFillMode_t uplo, CU2CL_N n, CU2CL_N k, const CU2CL_T *alpha,
              const CU2CL_T *A, CU2CL_N lda, const CU2CL_T *x, CU2CL_N incx, const CU2CL_T *beta,
              CU2CL_T *y, CU2CL_N incy);
CU2CL_ROUTINE(CU2CL_BLAS(spmv), cublasFillMode_t uplo, CU2CL_N n, const CU2CL_T *alpha,
              const CU2CL_T *A, const CU2CL_T *x, CU2CL_N incx, const CU2CL_T *beta, CU2CL_T *y,
              CU2CL_N incy);
CU2CL_ROUTINE(CU2CL_BLAS(ger), CU2CL_N m, CU2CL_N n, const CU2CL_T *alpha, const CU2CL_T *x,
              CU2CL_N incx, const CU2CL_T *y, CU2CL_N incy, CU2CL_T *A, CU2CL_N lda);
CU2CL_ROUTINE(CU2CL_BLAS(spr), cublasFillMode_t uplo, CU2CL_N n, const CU2CL_T *alpha,
              const CU2CL_T *x, CU2CL_N incx, CU2CL_T *A);
CU2CL_ROUTINE(CU2CL_BLAS(spr2), cublasFillMode_t uplo, CU2CL_N n, const CU2CL_T *alpha,
              const CU2CL_T *x, CU2CL_N incx, const CU2CL_T *y, CU2CL_N incy, CU2CL_T *A);
#endif

/* Level 3 */
CU2CL_ROUTINE(CU2CL_BLAS(gemm), cublasOperation_t transa, cublasOperation_t transb, CU2CL_N m,
              CU2CL_N n, CU2CL_N k, const CU2CL_T *alpha, const CU2CL_T *A, CU2CL_N lda,
              const CU2CL_T *B, CU2CL_N ldb, const CU2CL_T *beta, CU2CL_T *C, CU2CL_N ldc);
CU2CL_ROUTINE(CU2CL_BLAS(symm), cublasSideMode_t side, cublasFillMode_t uplo, CU2CL_N m, CU2CL_N n,
              const CU2CL_T *alpha, const CU2CL_T *A, CU2CL_N lda, const CU2CL_T *B, CU2CL_N ldb,
              const CU2CL_T *beta, CU2CL_T *C, CU2CL_N ldc);
CU2CL_ROUTINE(CU2CL_BLAS(syrk), cublasFillMode_t uplo, cublasOperation_t trans, CU2CL_N n,
              CU2CL_N k, const CU2CL_T *alpha, const CU2CL_T *A, CU2CL_N lda, const CU2CL_T *beta,
              CU2CL_T *C, CU2CL_N ldc);
CU2CL_ROUTINE(CU2CL_BLAS(syr2k), cublasFillMode_t uplo, cublasOperation_t trans, CU2CL_N n,
              CU2CL_N k, const CU2CL_T *alpha, const CU2CL_T *A, CU2CL_N lda, const CU2CL_T *B,
              CU2CL_N ldb, const CU2CL_T *beta, CU2CL_T *C, CU2CL_N ldc);
CU2CL_ROUTINE(CU2CL_BLAS(trmm), cublasSideMode_t side, cublasFillMode_t uplo,
              cublasOperation_t trans, cublasDiagType_t diag, CU2CL_N m, CU2CL_N n,
              const CU2CL_T *alpha, const CU2CL_T *A, CU2CL_N lda, const CU2CL_T *B, CU2CL_N ldb,
              CU2CL_T *C, CU2CL_N ldc);
CU2CL_ROUTINE(CU2CL_BLAS(trsm), cublasSideMode_t side, cublasFillMode_t uplo,
              cublasOperation_t trans, cublasDiagType_t diag, CU2CL_N m, CU2CL_N n,
              const CU2CL_T *alpha, const CU2CL_T *A, CU2CL_N lda, CU2CL_T *B, CU2CL_N ldb);
#ifdef CU2CL_BLAS_BY_REAL
CU2CL_ROUTINE(CU2CL_BLAS(hemm), cublasSideMode_t side, cublasFillMode_t uplo, CU2CL_N m, CU2CL_N n,
              const CU2CL_T *alpha, const CU2CL_T *A, CU2CL_N lda, const CU2CL_T *B, CU2CL_N ldb,
              const CU2CL_T *beta, CU2CL_T *C, CU2CL_N ldc);
CU2CL_ROUTINE(CU2CL_BLAS(herk), cublasFillMode_t uplo, cublasOperation_t trans, CU2CL_N n,
              CU2CL_N k, const CU2CL_R *alpha, const CU2CL_T *A, CU2CL_N lda, const CU2CL_R *beta,
              CU2CL_T *C, CU2CL_N ldc);
CU2CL_ROUTINE(CU2CL_BLAS(her2k), cublasFillMode_t uplo, cublasOperation_t trans, CU2CL_N n,
              CU2CL_N k, const CU2CL_T *alpha, const CU2CL_T *A, CU2CL_N lda, const CU2CL_T *B,
              CU2CL_N ldb, const CU2CL_R *beta, CU2CL_T *C, CU2CL_N ldc);
#endif

/* Extensions and batches */
CU2CL_EXTENSION(CU2CL_BLAS(geam), cublasOperation_t transa, cublasOperation_t transb, CU2CL_N m,
                CU2CL_N n, const CU2CL_T *alpha, const CU2CL_T *A, CU2CL_N lda, const CU2CL_T *beta,
                const CU2CL_T *B, CU2CL_N ldb, CU2CL_T *C, CU2CL_N ldc);
CU2CL_EXTENSION(CU2CL_BLAS(dgmm), cublasSideMode_t side, CU2CL_N m, CU2CL_N n, const CU2CL_T *A,
                CU2CL_N lda, const CU2CL_T *x, CU2CL_N incx, CU2CL_T *C, CU2CL_N ldc);
CU2CL_EXTENSION(CU2CL_BLAS(syrkx), cublasFillMode_t uplo, cublasOperation_t trans, CU2CL_N n,
                CU2CL_N k, const CU2CL_T *alpha, const CU2CL_T *A, CU2CL_N lda, const CU2CL_T *B,
                CU2CL_N ldb, const CU2CL_T *beta, CU2CL_T *C, CU2CL_N ldc);
CU2CL_EXTENSION(CU2CL_BLAS(tpttr), cublasFillMode_t uplo, CU2CL_N n, const CU2CL_T *AP, CU2CL_T *A,
                CU2CL_N lda);
CU2CL_EXTENSION(CU2CL_BLAS(trttp), cublasFillMode_t uplo, CU2CL_N n, const CU2CL_T *A, CU2CL_N lda,
                CU2CL_T *AP);
CU2CL_EXTENSION(CU2CL_BLAS(gemvBatched), cublasOperation_t trans, CU2CL_N m, CU2CL_N n,
                const CU2CL_T *alpha, const CU2CL_T *const A[], CU2CL_N lda,
                const CU2CL_T *const x[], CU2CL_N incx, const CU2CL_T *beta, CU2CL_T *const y[],
                CU2CL_N incy, CU2CL_N batchCount);
CU2CL_EXTENSION(CU2CL_BLAS(gemvStridedBatched), cublasOperation_t trans, CU2CL_N m, CU2CL_N n,
                const CU2CL_T *alpha, const CU2CL_T *A, CU2CL_N lda, long long strideA,
                const CU2CL_T *x, CU2CL_N incx, long long strideX, const CU2CL_T *beta, CU2CL_T *y,
                CU2CL_N incy, long long strideY, CU2CL_N batchCount);
CU2CL_EXTENSION(CU2CL_BLAS(gemmBatched), cublasOperation_t transa, cublasOperation_t transb,
                CU2CL_N m, CU2CL_N n, CU2CL_N k, const CU2CL_T *alpha, const CU2CL_T *const A[],
                CU2CL_N lda, const CU2CL_T *const B[], CU2CL_N ldb, const CU2CL_T *beta,
                CU2CL_T *const C[], CU2CL_N ldc, CU2CL_N batchCount);
CU2CL_EXTENSION(CU2CL_BLAS(gemmStridedBatched), cublasOperation_t transa, cublasOperation_t transb,
                CU2CL_N m, CU2CL_N n, CU2CL_N k, const CU2CL_T *alpha, const CU2CL_T *A,
                CU2CL_N lda, long long strideA, const CU2CL_T *B, CU2CL_N ldb, long long strideB,
                const CU2CL_T *beta, CU2CL_T *C, CU2CL_N ldc, long long strideC,
                CU2CL_N batchCount);
CU2CL_EXTENSION(CU2CL_BLAS(trsmBatched), cublasSideMode_t side, cublasFillMode_t uplo,
                cublasOperation_t trans, cublasDiagType_t diag, CU2CL_N m, CU2CL_N n,
                const CU2CL_T *alpha, const CU2CL_T *const A[], CU2CL_N lda, CU2CL_T *const B[],
                CU2CL_N ldb, CU2CL_N batchCount);
CU2CL_EXTENSION(CU2CL_BLAS(getrfBatched), CU2CL_N n, CU2CL_T *const A[], CU2CL_N lda, int *pivots,
                int *infoArray, CU2CL_N batchCount);
CU2CL_EXTENSION(CU2CL_BLAS(getrsBatched), cublasOperation_t trans, CU2CL_N n, CU2CL_N nrhs,
                const CU2CL_T *const A[], CU2CL_N lda, const int *pivots, CU2CL_T *const B[],
                CU2CL_N ldb, int *info, CU2CL_N batchCount);
CU2CL_EXTENSION(CU2CL_BLAS(getriBatched), CU2CL_N n, const CU2CL_T *const A[], CU2CL_N lda,
                const int *pivots, CU2CL_T *const C[], CU2CL_N ldc, int *infoArray,
                CU2CL_N batchCount);
CU2CL_EXTENSION(CU2CL_BLAS(matinvBatched), CU2CL_N n, const CU2CL_T *const A[], CU2CL_N lda,
                CU2CL_T *const C[], CU2CL_N ldc, int *infoArray, CU2CL_N batchCount);
CU2CL_EXTENSION(CU2CL_BLAS(geqrfBatched), CU2CL_N m, CU2CL_N n, CU2CL_T *const A[], CU2CL_N lda,
                CU2CL_T *const tau[], int *info, CU2CL_N batchCount);
CU2CL_EXTENSION(CU2CL_BLAS(gelsBatched), cublasOperation_t trans, CU2CL_N m, CU2CL_N n,
                CU2CL_N nrhs, CU2CL_T *const A[], CU2CL_N lda, CU2CL_T *const C[], CU2CL_N ldc,
                int *info, int *infoArray, CU2CL_N batchCount);
#ifdef CU2CL_BLAS_BY_REAL
CU2CL_EXTENSION(CU2CL_BLAS(herkx), cublasFillMode_t uplo, cublasOperation_t trans, CU2CL_N n,
                CU2CL_N k, const CU2CL_T *alpha, const CU2CL_T *A, CU2CL_N lda, const CU2CL_T *B,
                CU2CL_N ldb, const CU2CL_R *beta, CU2CL_T *C, CU2CL_N ldc);
CU2CL_EXTENSION(CU2CL_BLAS(gemm3m), cublasOperation_t transa, cublasOperation_t transb, CU2CL_N m,
                CU2CL_N n, CU2CL_N k, const CU2CL_T *alpha, const CU2CL_T *A, CU2CL_N lda,
                const CU2CL_T *B, CU2CL_N ldb, const CU2CL_T *beta, CU2CL_T *C, CU2CL_N ldc);
#endif

/* The routines of cublas.h for each type; see each_type.h. */

/* Level 1 */
int CU2CL_BLAS_INDEX(amax)(int n, const CU2CL_T *x, int incx);
int CU2CL_BLAS_INDEX(amin)(int n, const CU2CL_T *x, int incx);
CU2CL_R CU2CL_BLAS_TO_REAL(asum)(int n, const CU2CL_T *x, int incx);
CU2CL_R CU2CL_BLAS_TO_REAL(nrm2)(int n, const CU2CL_T *x, int incx);
void CU2CL_BLAS(axpy)(int n, CU2CL_T alpha, const CU2CL_T *x, int incx, CU2CL_T *y, int incy);
void CU2CL_BLAS(copy)(int n, const CU2CL_T *x, int incx, CU2CL_T *y, int incy);
void CU2CL_BLAS(swap)(int n, CU2CL_T *x, int incx, CU2CL_T *y, int incy);
void CU2CL_BLAS(scal)(int n, CU2CL_T alpha, CU2CL_T *x, int incx);
void CU2CL_BLAS(rot)(int n, CU2CL_T *x, int incx, CU2CL_T *y, int incy, CU2CL_R c, CU2CL_T s);
#ifdef CU2CL_BLAS_BY_REAL
CU2CL_T CU2CL_BLAS(dotu)(int n, const CU2CL_T *x, int incx, const CU2CL_T *y, int incy);
CU2CL_T CU2CL_BLAS(dotc)(int n, const CU2CL_T *x, int incx, const CU2CL_T *y, int incy);
void CU2CL_BLAS_BY_REAL(scal)(int n, CU2CL_R alpha, CU2CL_T *x, int incx);
void CU2CL_BLAS_BY_REAL(rot)(int n, CU2CL_T *x, int incx, CU2CL_T *y, int incy, CU2CL_R c,
                             CU2CL_R s);
void CU2CL_BLAS(rotg)(CU2CL_T *a, CU2CL_T b, CU2CL_R *c, CU2CL_T *s);
#else
void CU2CL_BLAS(rotg)(CU2CL_T *a, CU2CL_T *b, CU2CL_R *c, CU2CL_T *s);
CU2CL_T CU2CL_BLAS(dot)(int n, const CU2CL_T *x, int incx, const CU2CL_T *y, int incy);
void CU2CL_BLAS(rotm)(int n, CU2CL_T *x, int incx, CU2CL_T *y, int incy, const CU2CL_T *param);
void CU2CL_BLAS(rotmg)(CU2CL_T *d1, CU2CL_T *d2, CU2CL_T *x1, const CU2CL_T *y1, CU2CL_T *param);
#endif

/* Level 2 */
void CU2CL_BLAS(gemv)(char trans, int m, int n, CU2CL_T alpha, const CU2CL_T *A, int lda,
                      const CU2CL_T *x, int incx, CU2CL_T beta, CU2CL_T *y, int incy);
void CU2CL_BLAS(gbmv)(char trans, int m, int n, int kl, int ku, CU2CL_T alpha, const CU2CL_T *A,
                      int lda, const CU2CL_T *x, int incx, CU2CL_T beta, CU2CL_T *y, int incy);
void CU2CL_BLAS(trmv)(char uplo, char trans, char diag, int n, const CU2CL_T *A, int lda,
                      CU2CL_T *x, int incx);
void CU2CL_BLAS(tbmv)(char uplo, char trans, char diag, int n, int k, const CU2CL_T *A, int lda,
                      CU2CL_T *x, int incx);
void CU2CL_BLAS(tpmv)(char uplo, char trans, char diag, int n, const CU2CL_T *A, CU2CL_T *x,
                      int incx);
void CU2CL_BLAS(trsv)(char uplo, char trans, char diag, int n, const CU2CL_T *A, int lda,
                      CU2CL_T *x, int incx);
void CU2CL_BLAS(tbsv)(char uplo, char trans, char diag, int n, int k, const CU2CL_T *A, int lda,
                      CU2CL_T *x, int incx);
void CU2CL_BLAS(tpsv)(char uplo, char trans, char diag, int n, const CU2CL_T *A, CU2CL_T *x,
                      int incx);
#ifdef CU2CL_BLAS_BY_REAL
void CU2CL_BLAS(hemv)(char uplo, int n, CU2CL_T alpha, const CU2CL_T *A, int lda, const CU2CL_T *x,
                      int incx, CU2CL_T beta, CU2CL_T *y, int incy);
void CU2CL_BLAS(hbmv)(char uplo, int n, int k, CU2CL_T alpha, const CU2CL_T *A, int lda,
                      const CU2CL_T *x, int incx, CU2CL_T beta, CU2CL_T *y, int incy);
void CU2CL_BLAS(hpmv)(char uplo, int n, CU2CL_T alpha, const CU2CL_T *A, const CU2CL_T *x, int incx,
                      CU2CL_T beta, CU2CL_T *y, int incy);
void CU2CL_BLAS(geru)(int m, int n, CU2CL_T alpha, const CU2CL_T *x, int incx, const CU2CL_T *y,
                      int incy, CU2CL_T *A, int lda);
void CU2CL_BLAS(gerc)(int m, int n, CU2CL_T alpha, const CU2CL_T *x, int incx, const CU2CL_T *y,
                      int incy, CU2CL_T *A, int lda);
void CU2CL_BLAS(her)(char uplo, int n, CU2CL_R alpha, const CU2CL_T *x, int incx, CU2CL_T *A,
                     int lda);
void CU2CL_BLAS(her2)(char uplo, int n, CU2CL_T alpha, const CU2CL_T *x, int incx, const CU2CL_T *y,
                      int incy, CU2CL_T *A, int lda);
void CU2CL_BLAS(hpr)(char uplo, int n, CU2CL_R alpha, const CU2CL_T *x, int incx, CU2CL_T *A);
void CU2CL_BLAS(hpr2)(char uplo, int n, CU2CL_T alpha, const CU2CL_T *x, int incx, const CU2CL_T *y,
                      int incy, CU2CL_T *A);
#else
void CU2CL_BLAS(symv)(char uplo, int n, CU2CL_T alpha, const CU2CL_T *A, int lda, const CU2CL_T *x,
                      int incx, CU2CL_T beta, CU2CL_T *y, int incy);
void CU2CL_BLAS(syr)(char uplo, int n, CU2CL_T alpha, const CU2CL_T *x, int incx, CU2CL_T *A,
                     int lda);
void CU2CL_BLAS(syr2)(char uplo, int n, CU2CL_T alpha, const CU2CL_T *x, int incx, const CU2CL_T *y,
                      int incy, CU2CL_T *A, int lda);
void CU2CL_BLAS(sbmv)(char uplo, int n, int k, CU2CL_T alpha, const CU2CL_T *A, int lda,
                      const CU2CL_T *x, int incx, CU2CL_T beta, CU2CL_T *y, int incy);
void CU2CL_BLAS(spmv)(char uplo, int n, CU2CL_T alpha, const CU2CL_T *A, const CU2CL_T *x, int incx,
                      CU2CL_T beta, CU2CL_T *y, int incy);
void CU2CL_BLAS(ger)(int m, int n, CU2CL_T alpha, const CU2CL_T *x, int incx, const CU2CL_T *y,
                     int incy, CU2CL_T *A, int lda);
void CU2CL_BLAS(spr)(char uplo, int n, CU2CL_T alpha, const CU2CL_T *x, int incx, CU2CL_T *A);
void CU2CL_BLAS(spr2)(char uplo, int n, CU2CL_T alpha, const CU2CL_T *x, int incx, const CU2CL_T *y,
                      int incy, CU2CL_T *A);
#endif

/* Level 3 */
void CU2CL_BLAS(gemm)(char transa, char transb, int m, int n, int k, CU2CL_T alpha,
                      const CU2CL_T *A, int lda, const CU2CL_T *B, int ldb, CU2CL_T beta,
                      CU2CL_T *C, int ldc);
void CU2CL_BLAS(symm)(char side, char uplo, int m, int n, CU2CL_T alpha, const CU2CL_T *A, int lda,
                      const CU2CL_T *B, int ldb, CU2CL_T beta, CU2CL_T *C, int ldc);
void CU2CL_BLAS(syrk)(char uplo, char trans, int n, int k, CU2CL_T alpha, const CU2CL_T *A, int lda,
                      CU2CL_T beta, CU2CL_T *C, int ldc);
void CU2CL_BLAS(syr2k)(char uplo, char trans, int n, int k, CU2CL_T alpha, const CU2CL_T *A,
                       int lda, const CU2CL_T *B, int ldb, CU2CL_T beta, CU2CL_T *C, int ldc);
void CU2CL_BLAS(trmm)(char side, char uplo, char trans, char diag, int m, int n, CU2CL_T alpha,
                      const CU2CL_T *A, int lda, CU2CL_T *B, int ldb);
void CU2CL_BLAS(trsm)(char side, char uplo, char trans, char diag, int m, int n, CU2CL_T alpha,
                      const CU2CL_T *A, int lda, CU2CL_T *B, int ldb);
#ifdef CU2CL_BLAS_BY_REAL
void CU2CL_BLAS(hemm)(char side, char uplo, int m, int n, CU2CL_T alpha, const CU2CL_T *A, int lda,
                      const CU2CL_T *B, int ldb, CU2CL_T beta, CU2CL_T *C, int ldc);
void CU2CL_BLAS(herk)(char uplo, char trans, int n, int k, CU2CL_R alpha, const CU2CL_T *A, int lda,
                      CU2CL_R beta, CU2CL_T *C, int ldc);
void CU2CL_BLAS(her2k)(char uplo, char trans, int n, int k, CU2CL_T alpha, const CU2CL_T *A,
                       int lda, const CU2CL_T *B, int ldb, CU2CL_R beta, CU2CL_T *C, int ldc);
#endif

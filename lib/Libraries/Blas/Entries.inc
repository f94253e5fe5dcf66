// Defines the API's functions for the rows of CU2CL_BLAS_FILE, in each type and for both widths of
// sizes. A row has a function's name, its number of parameters and the routine that it runs.

#define CU2CL_ROW(Name, Count, ...) CU2CL_ENTRY(Name, Count, run, __VA_ARGS__, CU2CL_TYPE)

#define CU2CL_N int
#define CU2CL_ROUTINE(Name, ...) CU2CL_ROW(CU2CL_BLAS_JOIN(Name, _v2), __VA_ARGS__)
#define CU2CL_EXTENSION CU2CL_ROW
#include "cu2cl/blas/each_type.h"
#undef CU2CL_N
#undef CU2CL_ROUTINE
#undef CU2CL_EXTENSION

#define CU2CL_N int64_t
#define CU2CL_ROUTINE(Name, ...) CU2CL_ROW(CU2CL_BLAS_JOIN(Name, _64), __VA_ARGS__)
#define CU2CL_EXTENSION CU2CL_ROUTINE
#include "cu2cl/blas/each_type.h" // NOLINT(readability-duplicate-include)

/* Part of each_type.h. */

#include CU2CL_BLAS_FILE

#undef CU2CL_T
#undef CU2CL_R
#undef CU2CL_TYPE
#undef CU2CL_BLAS
#undef CU2CL_BLAS_INDEX
#undef CU2CL_BLAS_TO_REAL
#undef CU2CL_BLAS_BY_REAL

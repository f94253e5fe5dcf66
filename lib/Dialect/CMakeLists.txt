cu2cl_add_library(cu2clDialect LINK cu2clSupport ${CU2CL_CLANG_LIBRARY} PRECOMPILE Sema)
target_compile_definitions(cu2clDialect PRIVATE CU2CL_CLANG_RESOURCE_DIR="${CU2CL_CLANG_RESOURCE_DIR}")

cu2cl_add_library(cu2clHostRewrite LINK cu2clDialect PRECOMPILE Ast)
target_compile_definitions(cu2clHostRewrite PRIVATE CU2CL_CLANG_RESOURCE_DIR="${CU2CL_CLANG_RESOURCE_DIR}")

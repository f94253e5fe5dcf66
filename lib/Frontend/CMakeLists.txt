cu2cl_add_library(cu2clDialect Dialect.cpp LINK cu2clSupport)
target_compile_definitions(cu2clDialect PRIVATE
  CU2CL_CLANG_RESOURCE_DIR="${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}")

cu2cl_add_library(cu2clHostRewrite
  Analysis.cpp
  DeviceCode.cpp
  KernelStubs.cpp
  Lambdas.cpp
  Launches.cpp
  Names.cpp
  OriginalText.cpp
  Parse.cpp
  Places.cpp
  Rewrite.cpp
  Symbols.cpp
  Tokens.cpp
  LINK cu2clDialect "${CU2CL_CLANG_LIBRARY}")
target_compile_definitions(cu2clHostRewrite PRIVATE
  CU2CL_CLANG_RESOURCE_DIR="${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}")
target_precompile_headers(cu2clHostRewrite REUSE_FROM cu2clFrontend)

file(GLOB catalogues CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/include/cu2cl/Support/Diagnostics/*.def")
list(TRANSFORM catalogues REPLACE "^.*/([^/]+)$" "#include \"cu2cl/Support/Diagnostics/\\1\"\n")
list(JOIN catalogues "" includes)
file(CONFIGURE OUTPUT Catalogue.inc CONTENT "${includes}")

cu2cl_add_library(cu2clSupport
  CText.cpp
  Cache.cpp
  Catalogue.cpp
  CodeOptions.cpp
  Crash.cpp
  Diagnostics.cpp
  Encoding.cpp
  Files.cpp
  IncludeSearch.cpp
  MakeRule.cpp
  Process.cpp
  Resources.cpp
  Source.cpp
  SourceText.cpp)
target_include_directories(cu2clSupport PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_compile_definitions(cu2clSupport PRIVATE
  CU2CL_CLANG_HEADERS_DIR="${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/include"
  CU2CL_MULTIARCH="${CMAKE_LIBRARY_ARCHITECTURE}")

find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(PkgConfig REQUIRED)
pkg_check_modules(UCHARDET REQUIRED IMPORTED_TARGET uchardet)
target_link_libraries(cu2clSupport PRIVATE ICU::i18n ICU::uc PkgConfig::UCHARDET)

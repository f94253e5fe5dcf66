# The runtime compiles this folder too, so it links no LLVM.
add_library(cu2clAbi STATIC Compilation.cpp Image.cpp LoadableModule.cpp Manifest.cpp
  ManifestChecks.cpp)
target_include_directories(cu2clAbi PUBLIC "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(cu2clAbi PRIVATE nlohmann_json::nlohmann_json)
set_target_properties(cu2clAbi PROPERTIES POSITION_INDEPENDENT_CODE ON)

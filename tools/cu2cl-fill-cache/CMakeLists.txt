# This runs drivers, so it must not link LLVM.
add_executable(cu2cl-fill-cache Main.cpp)
target_include_directories(cu2cl-fill-cache PRIVATE "${PROJECT_SOURCE_DIR}/lib/Runtime" "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(cu2cl-fill-cache PRIVATE cu2clRuntime)

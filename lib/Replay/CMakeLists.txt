# This runs drivers, so it must not link LLVM.
add_library(cu2clReplay STATIC Judge.cpp Orders.cpp Placement.cpp Replay.cpp TypedMemory.cpp Values.cpp)
target_include_directories(cu2clReplay PUBLIC . PRIVATE "${PROJECT_SOURCE_DIR}/lib/Runtime")
target_link_libraries(cu2clReplay PRIVATE cu2clRecording cu2clRuntime)
set_target_properties(cu2clReplay PROPERTIES POSITION_INDEPENDENT_CODE ON)
cu2cl_precompile(cu2clReplay Standard)
